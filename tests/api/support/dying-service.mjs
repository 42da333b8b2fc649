// A test that support.test.mjs runs. Its first service dies, and the second has yet to be stopped.

import { test } from "node:test";
import { startService } from "./service.mjs";

test("a service dies unnoticed", async (t) => {
  const first = await startService(t, "fixture", { database: "" });
  await startService(t, "fixture", { database: "" });
  first.program.child.kill("SIGKILL");
  await first.program.ended();
});
