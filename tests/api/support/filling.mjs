// Runs a service out of room at each point of each of its writes, and kills it in between.
//
// A step has a `write`, which gives the reply to one request, and a `look`, which gives what that
// request changes. Where docs/storage.md lets a request take effect despite a 503, `stands` is what
// the look gives then.

import assert from "node:assert/strict";
import { limitFiles, until } from "./service.mjs";
import { runSql } from "./sql.mjs";

const PAGE_BYTES = 4096;
const MOST_BYTES = 4 * 1024 * 1024;
const NO_EFFECT = /Nothing was stored|has not been made/;
const NOT_YET = /is being restored/;

/** Gives a look at one path: the status of a problem, or else what `pick` takes from the body. */
export function lookAt(service, path, pick = (body) => body) {
  return async () => {
    // A read that shares a transaction with a failing write fails with it.
    const { status, body } = await until(`an answer from ${path}`, async () => {
      const reply = await service.get(path);
      return reply.status !== 503 && reply;
    });
    return status === 200 ? pick(body) : status;
  };
}

export class Filling {
  #looks = [];
  #isLimited = false;

  constructor(service) {
    this.service = service;
  }

  /** Repeats the write with more and more room, until it is taken. Gives its last reply. */
  async step(name, { write, look, stands }) {
    const before = await look();
    this.#looks.push([name, look]);
    await this.#emptyLog();
    let reply;
    let refusals = 0;
    for (const room of this.#rooms()) {
      this.#limit(room);
      reply = await until(`${name} to reach the store`, async () => {
        const attempt = await write();
        return !NOT_YET.test(attempt.body?.detail) && attempt;
      });
      if (reply.status !== 503 || !NO_EFFECT.test(reply.body.detail)) {
        break;
      }
      assert.deepEqual(await look(), before, `${name} was refused at ${room} bytes, yet it shows.`);
      if (++refusals === this.#refusalBeforeCrash) {
        await this.#crash();
        await this.#emptyLog();
      }
    }
    if (reply.status === 503) {
      assert.notEqual(stands, undefined, `${name}: ${reply.text}`);
      this.#limit("unlimited");
      await this.service.restart();
      assert.deepEqual(await look(), stands, `${name} was said to stand.`);
    } else {
      assert.ok(reply.status < 300, `${name}: ${reply.text}`);
      assert.ok(refusals > 0, `${name} was acknowledged with no room at all.`);
      assert.notDeepEqual(await look(), before, `${name} was acknowledged, yet does not show.`);
      await this.#crash();
    }
    return reply;
  }

  #limit(room) {
    if (this.#isLimited || room !== "unlimited") {
      limitFiles(this.service, room);
    }
    this.#isLimited = room !== "unlimited";
  }

  /** It differs from step to step. */
  get #refusalBeforeCrash() {
    return 1 + (this.#looks.length % 6);
  }

  /** The bytes that SQLite's log may grow to. PostgreSQL is either full or not. */
  *#rooms() {
    yield 0;
    if (this.service.database) {
      yield "unlimited";
    }
    for (let room = PAGE_BYTES; room < MOST_BYTES; room += PAGE_BYTES + Math.floor(room / 16)) {
      yield room;
    }
  }

  /** A limit is on offsets in a file, so this makes the next write start at the same one. */
  async #emptyLog() {
    if (!this.service.database) {
      const isBusy = () => runSql(this.service, "PRAGMA wal_checkpoint(TRUNCATE)");
      await until("a checkpoint", async () => (await isBusy()) === "0");
    }
  }

  async #lookAtAll() {
    const seen = {};
    for (const [name, look] of this.#looks) {
      seen[name] = await look();
    }
    return seen;
  }

  /** All that showed before must show afterwards, and no more. It leaves the service with room. */
  async #crash() {
    const { service } = this;
    const before = await this.#lookAtAll();
    await service.kill();
    if (service.database) {
      this.#limit("unlimited");
    }
    this.#isLimited = false;
    await service.start();
    assert.deepEqual(await this.#lookAtAll(), before);
    if (!service.database) {
      assert.equal(await runSql(service, "PRAGMA integrity_check"), "ok");
      assert.equal(await runSql(service, "PRAGMA foreign_key_check"), "");
    }
  }
}
