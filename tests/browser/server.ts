// Serves the built site as a static host would: on loopback, under a sub-path, gzipped, and cacheable for a while.

import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { gzipSync } from "node:zlib";

export const DIST = process.env.MORPHSCOPE_SITE ?? path.join(import.meta.dirname, "../../dist");
const SUB_PATH = "/someone/morphscope/";
const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".xz": "application/x-xz",
};

const gzipped = new Map<string, Buffer>();

function body(file: string): Buffer {
  const bytes = gzipped.get(file) ?? gzipSync(fs.readFileSync(file));
  gzipped.set(file, bytes);
  return bytes;
}

export class Site {
  /** Setting this deploys another folder. */
  root = DIST;
  /** The folder of a packed catalogue, for a site that has one. */
  catalogue: string | undefined;
  /** Whether it accepts requests and answers none. */
  hangs = false;
  /** Every file that was sent, by its path under the site, with its gzipped size and when it was asked for. */
  readonly sent: [name: string, bytes: number, asked: number][] = [];
  private readonly server = http.createServer(this.serve.bind(this));
  url = "";

  async start(): Promise<void> {
    await new Promise<void>((resolve) => this.server.listen(0, "127.0.0.1", resolve));
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${SUB_PATH}`;
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private serve(request: http.IncomingMessage, response: http.ServerResponse): void {
    if (this.hangs) {
      return;
    }
    const { pathname } = new URL(request.url ?? "/", this.url);
    const name = pathname.slice(SUB_PATH.length) || "index.html";
    const file = name.startsWith("catalogue/") ? path.join(this.catalogue ?? "/nowhere", name.slice("catalogue/".length)) : path.join(this.root, name);
    if (!pathname.startsWith(SUB_PATH) || !fs.existsSync(file)) {
      response.writeHead(404).end();
      return;
    }
    const [asked, bytes] = [Date.now(), body(file)];
    this.sent.push([name, bytes.length, asked]);
    const type = TYPES[path.extname(file)] ?? "text/plain";
    response.writeHead(200, { "content-type": type, "content-encoding": "gzip", "cache-control": "max-age=600" });
    response.end(bytes);
  }
}
