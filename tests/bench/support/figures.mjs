// How figures are printed. A missed target is said, and is no failure: a wrong answer is.

export const fixed = (value, digits = 0) =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });

export const milliseconds = (seconds, digits = 2) => `${fixed(seconds * 1e3, digits)} ms`;
export const microseconds = (seconds) => `${fixed(seconds * 1e6, 1)} us`;
export const mebibytes = (bytes) => `${fixed(bytes / 2 ** 20, 1)} MiB`;
export const percent = (share, digits = 0) => `${fixed(share * 100, digits)}%`;

export const verdict = (target, isMet) => `target ${target}: ${isMet ? "met" : "MISSED"}`;

/** As "0.41 times (target 0.6: met)". */
export function ratio(ours, theirs, most) {
  const times = `${fixed(ours / theirs, 2)} times`;
  return most ? `${times} (${verdict(most, ours / theirs <= most)})` : times;
}

export function row(label, ...cells) {
  console.log(`  ${label.padEnd(44)}${cells.join(", ")}`);
}
