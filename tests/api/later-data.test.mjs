// What a later version stored, as met after going back or beside a newer replica.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createBoard, readAll } from "./support/boards.mjs";
import { assertProblem, startService } from "./support/service.mjs";
import { runSql } from "./support/sql.mjs";

const LATER = { detail: /later version/ };

async function assertListed(service, path, expected) {
  for (const limit of [1, 2, 50]) {
    const items = await readAll(service, `${path}?limit=${limit}`);
    assert.deepEqual(items.map(({ name }) => name).slice(1), expected);
  }
}

for (const rule of ["best", "keep", "reset"]) {
  test(`a board with an unknown ${rule} is neither misread nor changed`, async (t) => {
    const service = await startService(t, "match");
    const { id } = (await service.post("/v1/players", {}, { status: 201 })).body;
    const board = await createBoard(service, "later");
    await board.post(id, 5, {}, { status: 201 });
    await createBoard(service, "usual");
    const known = await runSql(service, `SELECT ${rule} FROM boards`);
    await runSql(service, `UPDATE boards SET ${rule} = 'novel' WHERE name = 'later'`);

    assertProblem(await board.post(id, 9), 503, LATER);
    assertProblem(await service.put(board.path, {}), 503, LATER);
    for (const path of [board.path, `${board.path}/entries`, `/v1/players/${id}/export`]) {
      assertProblem(await service.get(path), 503, LATER);
    }
    await assertListed(service, "/v1/leaderboards", ["usual"]);

    await runSql(service, `UPDATE boards SET ${rule} = '${known}'`);
    assert.deepEqual(await board.rows(), [[1, id, 5]]);
  });
}

test("a queue with an unknown rule is refused, and hides no other from the list", async (t) => {
  const service = await startService(t, "match");
  for (const name of ["later", "later-too", "usual"]) {
    await service.put(`/v1/queues/${name}`, {}, { status: 201 });
  }
  await runSql(service, `UPDATE queues SET document = '{"novel": 1}' WHERE name <> 'usual'`);
  assertProblem(await service.get("/v1/queues/later"), 503, LATER);
  await assertListed(service, "/v1/queues", ["usual"]);
});
