// Turns what Trunk has staged (index.html and two WebAssembly modules) into the whole site.
//
// Everything but the two pages and the service worker goes into one folder that is named after its contents. The files
// refer to each other by relative paths, so the site works under any path, and no cache can mix two deploys.

import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";

import { build, type BuildOptions } from "esbuild";
import lzma from "lzma-native";

import { causesPage } from "./causes.ts";
import { collectExamples, FACTS } from "./examples.ts";
import { collectLessons } from "./lessons.ts";

const staging = process.env.TRUNK_STAGING_DIR;
if (staging === undefined) {
  throw new Error("This is a hook of Trunk's. Run `cargo xtask dist`.");
}
const assets = path.join(staging, "assets");

function write(name: string, contents: string | Uint8Array): void {
  const file = path.join(assets, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, contents);
}

/** For `web/glue/packed.ts`. CRC32 is the one check that every xz decoder knows. */
async function writePacked(name: string, module: Uint8Array): Promise<void> {
  const packer = lzma.createCompressor({ preset: 6, check: "CHECK_CRC32" });
  write(`${name}.xz`, await buffer(packer.end(module)));
}

async function bundle(options: BuildOptions): Promise<void> {
  await build({ bundle: true, minify: true, format: "esm", target: "es2022", logLevel: "warning", ...options });
}

function filesUnder(folder: string): string[] {
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return files.map((name) => name.replaceAll(path.sep, "/")).sort();
}

function fingerprint(files: string[]): string {
  const hash = createHash("sha256");
  for (const name of files) {
    hash.update(name).update(fs.readFileSync(path.join(assets, name)));
  }
  return hash.digest("hex").slice(0, 12);
}

// wasm-bindgen's loaders become part of the two entry points.
// They are named after a package or after its library, which has `_` for `-`.
const staged = fs.readdirSync(staging);
const loaderOf = (name: string): string =>
  path.resolve(staging, staged.find((file) => file.replace("_", "-") === name) ?? name);
const moduleOf = (loader: string): string => loader.replace(/\.js$/, "_bg.wasm");
const loaders = {
  "#app": loaderOf("morphscope-app.js"),
  "#worker": loaderOf("morphscope-worker.js"),
};
await bundle({
  entryPoints: {
    boot: "web/glue/boot.ts",
    glue: "web/glue/index.ts",
    packed: "web/glue/packed.ts",
    worker: "web/glue/worker.ts",
    styles: "web/styles/index.css",
  },
  outdir: assets,
  external: ["./glue.js", "./packed.js"],
  // wasm-bindgen imports the glue once for each function.
  logOverride: { "duplicate-object-key": "silent" },
  loader: { ".svg": "dataurl" },
  alias: loaders,
});

const modules = { app: moduleOf(loaders["#app"]), worker: moduleOf(loaders["#worker"]) };
const examples = await collectExamples(loaders["#worker"], fs.readFileSync(modules.worker));
await Promise.all(Object.entries(modules).map(([name, file]) => writePacked(`${name}.wasm`, fs.readFileSync(file))));
for (const file of [...Object.values(loaders), ...Object.values(modules)]) {
  fs.rmSync(file);
}

fs.copyFileSync("web/icon.svg", path.join(assets, "icon.svg"));
fs.cpSync(FACTS, path.join(assets, "facts"), { recursive: true });
write("examples.json", JSON.stringify(examples));
write("lessons.json", JSON.stringify(collectLessons()));

const files = filesUnder(assets);
const folder = `assets-${fingerprint(files)}`;
fs.renameSync(assets, path.join(staging, folder));

fs.writeFileSync(path.join(staging, "causes.html"), causesPage(folder));
const index = path.join(staging, "index.html");
fs.writeFileSync(index, fs.readFileSync(index, "utf8").replaceAll('="assets/', `="${folder}/`));
await bundle({
  entryPoints: ["web/offline/service-worker.ts"],
  outdir: staging,
  format: "iife",
  define: { FOLDER: JSON.stringify(folder), FILES: JSON.stringify(files) },
});

// Beside the assets, since the service worker would otherwise fetch all of it for use offline.
const catalogue = process.env.MORPHSCOPE_SITE_CATALOG ?? "";
if (catalogue !== "") {
  fs.cpSync(catalogue, path.join(staging, "catalogue"), { recursive: true });
}
