/** Reads the bit codes of the binary stream form; docs/streams.md defines them. */

const MAX_LEADING_ZEROS = 30;
const utf8 = new TextDecoder();

export class BitReader {
  private position = 0;

  constructor(private readonly bytes: Uint8Array) {}

  flag(): boolean {
    const byte = this.bytes[this.position >> 3];
    if (byte === undefined) {
      throw new Error("A frame ends too soon.");
    }
    const bit = (byte >> (7 - (this.position & 7))) & 1;
    this.position++;
    return bit === 1;
  }

  /** Appends `count` bits to `leading`. It multiplies, since a code can be 33 bits long. */
  bits(count: number, leading = 0): number {
    let value = leading;
    for (let i = 0; i < count; i++) {
      value = value * 2 + (this.flag() ? 1 : 0);
    }
    return value;
  }

  unsigned(): number {
    let zeros = 0;
    while (!this.flag()) {
      zeros++;
      if (zeros > MAX_LEADING_ZEROS) {
        throw new Error("A frame holds a number that is too large.");
      }
    }
    return this.bits(zeros + 2, 1) - 4;
  }

  signed(): number {
    const code = this.unsigned();
    return code % 2 === 0 ? code / 2 : -(code + 1) / 2;
  }

  /** A count, and then that many of whatever `read` reads. */
  list<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.unsigned(); left > 0; left--) {
      items.push(read());
    }
    return items;
  }

  text(): string {
    return utf8.decode(Uint8Array.from(this.list(() => this.bits(8))));
  }
}
