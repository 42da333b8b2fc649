// Lists and leaderboards for tests.

import { read } from "./matches.mjs";

/** The items of every page. The path has a query already. */
export async function readAll(service, path) {
  let page = await read(service, path);
  const items = [...page.items];
  while (page.next) {
    page = await read(service, `${path}&cursor=${page.next}`);
    items.push(...page.items);
  }
  return items;
}

/** Creates a board. Gives its `path`, and functions to `post` to it and to read its `rows`. */
export async function createBoard(service, name, rules = {}) {
  const path = `/v1/leaderboards/${name}`;
  await service.put(path, rules, { status: 201 });
  return {
    path,
    post: (player, score, more, options) =>
      service.post(`${path}/scores`, { player, score, ...more }, options),
    rows: async (query = "") => rowsOf((await read(service, `${path}/entries?${query}`)).items),
  };
}

export const rowsOf = (entries) => entries.map(({ rank, player, score }) => [rank, player, score]);
