// The WebAssembly files, which the build packs with xz. That is a quarter less than a host's gzip makes of them.

import { XzReadableStream } from "xz-decompress";

/** Unpacks as the bytes arrive. */
export async function fetchPacked(address: URL): Promise<Uint8Array> {
  const response = await fetch(address);
  if (!response.ok || response.body === null) {
    throw new Error(`${address.pathname} answers with ${String(response.status)}`);
  }
  return new Uint8Array(await new Response(new XzReadableStream(response.body)).arrayBuffer());
}
