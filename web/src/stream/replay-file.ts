/** Splits a replay file into its sections; docs/replays.md gives the format. */

const MAGIC = "FRACASRP";
const FORMAT = 1;
const HEADER_BYTES = 12;
const SECTION_HEADER_BYTES = 8;
const CHECKSUM_BYTES = 8;

export interface ReplayFile {
  setup: unknown;
  /** Frames in the binary form, each after its length. */
  frames: Uint8Array;
}

const utf8 = new TextDecoder();

function readSections(file: Uint8Array, view: DataView): Map<string, Uint8Array> {
  const sections = new Map<string, Uint8Array>();
  const limit = file.length - CHECKSUM_BYTES;
  for (let offset = HEADER_BYTES; offset < limit; ) {
    const start = offset + SECTION_HEADER_BYTES;
    const end = start + view.getUint32(offset + 4, true);
    if (end > limit) {
      throw new Error("The replay is cut short.");
    }
    sections.set(utf8.decode(file.subarray(offset, offset + 4)), file.subarray(start, end));
    offset = end;
  }
  return sections;
}

export function readReplayFile(file: Uint8Array): ReplayFile {
  if (file.length < HEADER_BYTES || utf8.decode(file.subarray(0, MAGIC.length)) !== MAGIC) {
    throw new Error("This is not a Fracas replay.");
  }
  const view = new DataView(file.buffer, file.byteOffset, file.byteLength);
  const format = view.getUint32(MAGIC.length, true);
  if (format !== FORMAT) {
    throw new Error(`The replay has format ${format}, and this viewer reads format ${FORMAT}.`);
  }
  const sections = readSections(file, view);
  const setup = sections.get("SETP");
  const frames = sections.get("FRMS");
  if (!setup || !frames?.length) {
    throw new Error("The replay lacks its setup or its frames.");
  }
  return { setup: JSON.parse(utf8.decode(setup)), frames };
}
