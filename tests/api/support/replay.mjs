// Takes a replay file apart and puts one together, from docs/replays.md alone.

const PREFIX_BYTES = 12;
const CHECKSUM_BYTES = 8;
const HASH_START = 0x9e3779b97f4a7c15n;

function hashWord(hash, word) {
  const mixed = BigInt.asUintN(64, (hash ^ word) * 0xd6e8feb86659fd93n);
  return BigInt.asUintN(64, (mixed ^ (mixed >> 32n)) + HASH_START);
}

function checksumOf(bytes) {
  const whole = bytes.length - (bytes.length % 8);
  let hash = HASH_START;
  for (let at = 0; at < whole; at += 8) {
    hash = hashWord(hash, bytes.readBigUInt64BE(at));
  }
  const rest = BigInt(`0x0${bytes.subarray(whole).toString("hex")}`);
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeBigUInt64LE(hashWord(hashWord(hash, rest), BigInt(bytes.length)));
  return checksum;
}

/** Copies of the sections, by tag. */
export function sectionsOf(file) {
  const sections = {};
  for (let at = PREFIX_BYTES; at < file.length - CHECKSUM_BYTES; ) {
    const end = at + 8 + file.readUInt32LE(at + 4);
    sections[file.toString("ascii", at, at + 4)] = Buffer.from(file.subarray(at + 8, end));
    at = end;
  }
  return sections;
}

/** The file after `change` has edited its sections, with a checksum that fits again. */
export function tamper(file, change) {
  const sections = sectionsOf(file);
  change(sections);
  const parts = Object.entries(sections).flatMap(([tag, contents]) => {
    const length = Buffer.alloc(4);
    length.writeUInt32LE(contents.length);
    return [Buffer.from(tag), length, contents];
  });
  const body = Buffer.concat([file.subarray(0, PREFIX_BYTES), ...parts]);
  return Buffer.concat([body, checksumOf(body)]);
}

export function framesOf(file) {
  const bytes = sectionsOf(file).FRMS;
  const frames = [];
  for (let at = 0; at < bytes.length; at += 3 + frames.at(-1).length) {
    frames.push(bytes.subarray(at + 3, at + 3 + bytes.readUIntLE(at, 3)));
  }
  return frames;
}
