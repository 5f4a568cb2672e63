// What wasm-bindgen generates. `web/build/site.ts` resolves these names.

declare module "#app" {
  export default function start(options: { module_or_path: Promise<Uint8Array> }): Promise<unknown>;
}

/** A second copy of `#worker`, since each can start only one module. */
declare module "#first-worker" {
  export { default, Session } from "#worker";
}

declare module "#worker" {
  export default function start(options: {
    module_or_path: Promise<Uint8Array>;
  }): Promise<{ memory: WebAssembly.Memory }>;

  export class Session {
    update(draftUpdate: string): void;
    attach(bytes: Uint8Array): void;
    detach(): Uint8Array<ArrayBuffer>;
    /** The JSON of the reply, which is provisional while `needs` names anything. */
    answer(name: string, query: string): string;
    needs(): string[];
    supply(part: string, text: string | undefined): void;
  }
}
