// What wasm-bindgen generates. `web/build/site.ts` resolves these names.

declare module "#app" {
  export default function start(options: { module_or_path: Promise<Uint8Array> }): Promise<unknown>;
}

declare module "#worker" {
  export default function start(options: { module_or_path: Promise<Uint8Array> }): Promise<unknown>;

  export class Session {
    update(draftUpdate: string): void;
    attach(bytes: Uint8Array): void;
    detach(): Uint8Array<ArrayBuffer>;
    /** The JSON of the reply, which is provisional while `needs` names anything. */
    answer(name: string, query: string): string;
    needs(): string[];
    supply(part: string, bytes: Uint8Array | undefined): void;
  }
}
