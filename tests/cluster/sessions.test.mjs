import { describe, test } from "node:test";
import { read } from "../api/support/matches.mjs";
import { sharedPostgres } from "../api/support/postgres.mjs";
import { until } from "../api/support/service.mjs";
import { createSession } from "../api/support/sessions.mjs";
import { freeze, startCluster, thaw, untilLogged } from "./support/cluster.mjs";

describe("trainer sessions among replicas", () => {
  const postgres = sharedPostgres();

  test("one whose replica froze and was expelled is stored when that wakes", async (t) => {
    const cluster = await startCluster(t, postgres, "trainer", { takesOver: true });
    const [owner, other] = cluster.replicas;
    await createSession(owner);
    freeze(owner);
    await untilLogged(other, "took the leases of a silent replica");
    thaw(owner);
    await until("the session's ending", async () => {
      return (await read(other, "/v1/sessions")).items[0].abort_reason === "shutdown";
    });
  });
});
