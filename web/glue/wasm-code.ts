// Cutting code out of a WebAssembly module, as the build does, and putting it back, as the worker does.
//
// A cut leaves one `unreachable` in its place. What was cut is kept in the form of a module with only a code section.
// There, each function's body is a list of: the distance to its next cut, and the code.

export type Bytes = Uint8Array<ArrayBuffer>;

const HEADER = Uint8Array.of(0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
const CODE_SECTION = 10;
const UNREACHABLE = Uint8Array.of(0);

/** A range of a function's body. */
export interface Stretch {
  start: number;
  end: number;
}

class Cursor {
  constructor(
    private readonly bytes: Bytes,
    public offset = 0,
  ) {}

  get isDone(): boolean {
    return this.offset >= this.bytes.length;
  }

  /** An unsigned number in LEB128. */
  number(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.offset++];
      if (byte === undefined) {
        throw new Error("This WebAssembly module is cut off.");
      }
      value += (byte % 128) * scale;
      if (byte < 128) {
        return value;
      }
    }
  }

  /** A length, and that many bytes. */
  sized(): Bytes {
    const length = this.number();
    this.offset += length;
    return this.bytes.subarray(this.offset - length, this.offset);
  }
}

function encoded(value: number): Bytes {
  return value < 128 ? Uint8Array.of(value) : Uint8Array.of((value % 128) + 128, ...encoded(Math.floor(value / 128)));
}

export function joined(parts: Bytes[]): Bytes {
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}

function aroundCode(module: Bytes): { before: Bytes; code: Bytes; after: Bytes } {
  const cursor = new Cursor(module, HEADER.length);
  for (;;) {
    const [start, section, contents] = [cursor.offset, cursor.number(), cursor.sized()];
    if (section === CODE_SECTION) {
      return { before: module.subarray(0, start), code: contents, after: module.subarray(cursor.offset) };
    }
  }
}

function codeSection(bodies: Bytes[]): Bytes[] {
  const code = joined([encoded(bodies.length), ...bodies.flatMap((body) => [encoded(body.length), body])]);
  return [Uint8Array.of(CODE_SECTION), encoded(code.length), code];
}

export function bodiesOf(module: Bytes): Bytes[] {
  const cursor = new Cursor(aroundCode(module).code);
  return Array.from({ length: cursor.number() }, () => cursor.sized());
}

export function withBodies(module: Bytes, change: (body: Bytes, index: number) => Bytes): Bytes {
  const { before, after } = aroundCode(module);
  return joined([before, ...codeSection(bodiesOf(module).map(change)), after]);
}

/** `cuts` has, for each function, stretches that are in order and do not overlap. */
export function cut(module: Bytes, cuts: Stretch[][]): { kept: Bytes; rest: Bytes } {
  const removed: Bytes[] = [];
  const kept = withBodies(module, (body, index) => {
    const [keptParts, removedParts]: [Bytes[], Bytes[]] = [[], []];
    let copied = 0;
    for (const { start, end } of cuts[index] ?? []) {
      keptParts.push(body.subarray(copied, start), UNREACHABLE);
      removedParts.push(encoded(start - copied), encoded(end - start), body.subarray(start, end));
      copied = end;
    }
    removed.push(joined(removedParts));
    return joined([...keptParts, body.subarray(copied)]);
  });
  return { kept, rest: joined([HEADER, ...codeSection(removed)]) };
}

export function restored(kept: Bytes, rest: Bytes): Bytes {
  const removed = bodiesOf(rest);
  return withBodies(kept, (body, index) => {
    const [cursor, parts] = [new Cursor(removed[index] ?? new Uint8Array()), [] as Bytes[]];
    let copied = 0;
    while (!cursor.isDone) {
      const start = copied + cursor.number();
      parts.push(body.subarray(copied, start), cursor.sized());
      copied = start + UNREACHABLE.length;
    }
    return joined([...parts, body.subarray(copied)]);
  });
}
