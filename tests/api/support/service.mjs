// Runs the real executables for a test, each on a free port with a temporary data folder.
//
//   test("a match can be created", async (t) => {
//     const service = await startService(t, "match");
//     const { body } = await service.post("/v1/matches", {}, { status: 201 });
//     const stream = await service.stream(`/v1/matches/${body.id}/stream`);
//     assert.equal((await stream.next()).type, "keyframe");
//   });
//
// Options: `args`, `env`, `key` (the operator key, which the client then sends), `data`, `port`
// and `database` (a URL, or "" for SQLite).
// Under with-postgres.mjs, each data folder has a database on that server.
// The file of tests fails when a program exits uncleanly or a sanitizer reports.

import { execFileSync } from "node:child_process";
import { after, before } from "node:test";
import { Client } from "./client.mjs";
import { Contract } from "./contract.mjs";
import { freePorts } from "./ports.mjs";
import { createDatabase, setDiskFull } from "./postgres.mjs";
import { Program, stopHook, temporaryFolder } from "./program.mjs";
import { until } from "./until.mjs";

export { assertProblem } from "./client.mjs";
export { freePorts } from "./ports.mjs";
export { runProgram, temporaryFolder } from "./program.mjs";
export { until } from "./until.mjs";

const SERVICE_NAMES = ["match", "ai", "trainer"];

const POSTGRES = process.env.FRACAS_TEST_POSTGRES;
const databases = new Map();

/** The URL of the database that goes with a data folder, or nothing when it is SQLite's file. */
function databaseOf(data) {
  if (POSTGRES && !databases.has(data)) {
    databases.set(data, createDatabase(POSTGRES));
  }
  return databases.get(data);
}

/** Something that is started, stopped and started again on one port and one folder. */
class Launcher extends Client {
  constructor(options) {
    super({});
    this.options = { data: temporaryFolder(), ...options };
    this.data = this.options.data;
  }

  async launch(command, words, changes) {
    const { args = [], env = {}, key, data, port } = Object.assign(this.options, changes);
    const allArguments = [...words, "--port", port, "--data", data, ...args];
    this.database = this.options.database ?? (await databaseOf(data));
    this.program = new Program(command, allArguments, {
      ...(key && { FRACAS_KEY: key }),
      // A loaded machine must not pass for a frozen server.
      ...(this.database && { FRACAS_DATABASE: this.database, FRACAS_DATABASE_SECONDS: "20" }),
      // Nor must it pass for a full one.
      FRACAS_MAX_TICK_PERCENT: "100",
      ...env,
    });
    this.token = key;
  }

  async stop(signal = "SIGTERM") {
    await this.program?.stop(signal);
  }

  /** As kill -9, of every process. `start` may follow. */
  async kill() {
    await this.program.kill();
  }

  /** With any changed options. */
  async restart(changes) {
    await this.stop();
    return this.start(changes);
  }
}

/** One service, and a Client of it. */
class Service extends Launcher {
  constructor(name, options) {
    super(options);
    this.name = name;
  }

  async start(changes = {}) {
    // The system could hand a port of its own choice to another test during a restart.
    this.options.port ??= await freePorts(1);
    const isFixture = this.name === "fixture";
    await this.launch(
      isFixture ? "../tests/api/fixture/fixture" : `fracas-${this.name}`,
      [],
      changes,
    );
    const { port } = await this.program.waitForLog((line) => line.message === "listening");
    this.options.port = port;
    this.url = `http://127.0.0.1:${port}`;
    this.contract = await Contract.of(this.name, this, { allowsOtherRoutes: isFixture });
    return this;
  }
}

/** `fracas up`, with a Client for each of `match`, `ai` and `trainer`. It is the first too. */
class Deployment extends Launcher {
  async start(changes = {}) {
    this.options.port ??= await freePorts(SERVICE_NAMES.length);
    await this.launch("fracas", ["up"], changes);
    for (const [index, name] of SERVICE_NAMES.entries()) {
      const url = `http://127.0.0.1:${this.options.port + index}`;
      const client = new Client({ url, token: this.options.key });
      await until(`${name} to be ready`, async () => {
        this.program.assertRunning();
        return (await client.get("/readyz").catch(() => null))?.status === 200;
      });
      client.contract = await Contract.of(name, client);
      this[name] = client;
    }
    this.url = this.match.url;
    this.contract = this.match.contract;
    return this;
  }
}

/**
 * With a limit of 0 on the size of its files, a service can write nothing, as on a full disk. On
 * PostgreSQL the server gives the error of a full disk in their place.
 */
export function limitFiles(service, bytes) {
  if (service.database) {
    setDiskFull(service.database, service.name, bytes === 0);
  } else {
    execFileSync("prlimit", [`--pid=${service.program.child.pid}`, `--fsize=${bytes}:`]);
  }
}

function forTest(t, subject) {
  t.after(stopHook(t.name, () => subject.stop()));
  return subject.start();
}

function forSuite(subject) {
  before(() => subject.start());
  after(stopHook("a suite", () => subject.stop()));
  return subject;
}

/** Starts "match", "ai", "trainer" or the server's own "fixture", until the end of the test. */
export const startService = (t, name, options = {}) => forTest(t, new Service(name, options));

/** The same for all the tests of the `describe` that calls it. */
export const sharedService = (name, options = {}) => forSuite(new Service(name, options));

/** Starts all three services with `fracas up`, until the end of the test. */
export const startAll = (t, options = {}) => forTest(t, new Deployment(options));

/** The same for all the tests of the `describe` that calls it. */
export const sharedAll = (options = {}) => forSuite(new Deployment(options));
