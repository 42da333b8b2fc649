// A small level, and settings under which nothing happens in a match unless its players do it.

export const RING = {
  name: "ring",
  size: [16, 10],
  entities: [
    { kind: "spawn", position: [-4, 2], base: 0 },
    { kind: "spawn", position: [4, 2], base: 1 },
    { kind: "wall", position: [-4, -3], size: [3, 1], angle: 20 },
  ],
};

/** A slow machine must not pass for a player who has left, or a bot would play for them. */
export function duel(kills) {
  const round = { type: "team_deathmatch", level: RING.name, seconds: 900, respawn_seconds: 0.5 };
  return {
    rounds: [{ ...round, settings: { target_kills: kills } }],
    timing: { countdown: 0, outro: 0, intermission: 0 },
    takeover_seconds: 60,
    abandon_seconds: 600,
    lobby_seconds: 600,
  };
}

export const TWO_SEATS = [{ open_seats: 1 }, { open_seats: 1 }];
