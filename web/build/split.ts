// Parts the analysis into what a first verdict runs, and the rest.
//
// A rehearsal runs on a copy that notes each stretch of code that it enters. In the first file, every other stretch is
// a trap. With the second, `web/glue/worker.ts` restores the module byte for byte. So a poor rehearsal can cost time,
// but never change a result.
//
// Binaryen's wasm-split moves only whole functions, which is not enough, and its npm package leaves that tool out.

import { BinaryReader, type IOperatorInformation } from "wasmparser";

import { bodiesOf, type Bytes, cut, joined, restored, type Stretch, withBodies } from "../glue/wasm-code.ts";

/** Cutting less than this many bytes saves too little to be worth the risk of a trap. */
const SHORTEST_CUT = { function: 70, stretch: 240 };

const [BLOCK, LOOP, IF, ELSE, END, BR_IF, I32_STORE8, I32_CONST] = [0x02, 0x03, 0x04, 0x05, 0x0b, 0x0d, 0x3a, 0x41];
/** Of wasmparser's `BinaryReaderState`, which as a `const enum` cannot be imported. */
const [BEGIN_FUNCTION_BODY, CODE_OPERATOR, END_FUNCTION_BODY] = [28, 30, 31];

/** Runs a module, and gives its memory as that left it. */
export type Rehearse = (module: Bytes) => Promise<WebAssembly.Memory>;

/** `flag` is the address at which the rehearsal notes that it came here. */
type Flagged = Stretch & { flag: number };

/**
 * For each function, the stretches from its start, or from a branch or a join, to the end of their block. There is no
 * way into one but through its start.
 */
function stretchesOf(module: Bytes): Flagged[][] {
  const reader = new BinaryReader();
  reader.setData(module.slice().buffer, 0, module.length);
  const [bodies, functions] = [bodiesOf(module), [] as Flagged[][]];
  let [stretches, blocks, body, flags] = [[] as Flagged[], [] as Flagged[][], 0, 0];
  const begin = (): void => {
    const stretch = { start: reader.position - body, end: 0, flag: flags++ };
    stretches.push(stretch);
    blocks.at(-1)?.push(stretch);
  };
  for (let before = 0; reader.read(); before = reader.position) {
    const state: number = reader.state;
    const code: number = state === CODE_OPERATOR ? (reader.result as IOperatorInformation).code : -1;
    if (state === BEGIN_FUNCTION_BODY) {
      body = (bodies[functions.length]?.byteOffset ?? 0) - module.byteOffset;
      [stretches, blocks] = [[], [[]]];
      begin();
    } else if (state === END_FUNCTION_BODY) {
      const isWorthCutting = ({ start, end }: Stretch, index: number): boolean =>
        end - start >= SHORTEST_CUT[index === 0 ? "function" : "stretch"];
      functions.push(stretches.filter(isWorthCutting));
    }
    if (code === END || code === ELSE) {
      blocks.pop()?.forEach((stretch) => (stretch.end = before - body));
    }
    if ([BLOCK, LOOP, IF, ELSE].includes(code)) {
      blocks.push([]);
    }
    if ([IF, ELSE, END, BR_IF].includes(code)) {
      begin();
    }
  }
  return functions;
}

/** Memory begins with the far end of the stack, which a rehearsal never reaches. */
function noting(body: Bytes, stretches: Flagged[]): Bytes {
  const parts = stretches.flatMap(({ start, flag }, index) => {
    const address = [0x80 | (flag & 0x7f), 0x80 | ((flag >> 7) & 0x7f), flag >> 14];
    const note = Uint8Array.of(I32_CONST, ...address, I32_CONST, 1, I32_STORE8, 0, 0);
    return [note, body.subarray(start, stretches[index + 1]?.start)];
  });
  return joined([body.subarray(0, stretches[0]?.start), ...parts]);
}

function outermost(stretches: Stretch[]): Stretch[] {
  let reached = 0;
  return stretches.filter(({ start, end }) => start >= reached && (reached = end) > 0);
}

export async function split(module: Bytes, rehearse: Rehearse): Promise<{ kept: Bytes; rest: Bytes }> {
  const functions = stretchesOf(module);
  const memory = await rehearse(withBodies(module, (body, index) => noting(body, functions[index] ?? [])));
  const entered = new Uint8Array(memory.buffer);
  const parts = cut(module, functions.map((stretches) => outermost(stretches.filter(({ flag }) => entered[flag] === 0))));
  if (!WebAssembly.validate(parts.kept) || !Buffer.from(restored(parts.kept, parts.rest)).equals(module)) {
    throw new Error("The analysis does not part into a module and a rest that restores it.");
  }
  return parts;
}
