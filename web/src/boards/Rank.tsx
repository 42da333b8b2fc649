interface Entry {
  rank: number;
}

/** An entry's rank, marked when another of `among` shares it. The first three are medals. */
export function Rank({ entry: { rank }, among }: { entry: Entry; among: readonly Entry[] }) {
  const isTied = among.filter((other) => other.rank === rank).length > 1;
  return (
    <span class="board-rank" data-rank={rank} title={isTied ? "Tied" : undefined}>
      {isTied && "="}
      {rank.toLocaleString("en")}
    </span>
  );
}
