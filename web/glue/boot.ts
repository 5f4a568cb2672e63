// Starts the page.

import start from "#app";

import { fetchPacked } from "./packed.js";

start({ module_or_path: fetchPacked(new URL("app.wasm.xz", import.meta.url)) }).catch((error: unknown) => {
  const loading = document.querySelector(".loading");
  if (loading !== null) {
    loading.textContent = `Morphscope could not start. Check the connection and reload. (${String(error)})`;
  }
});
