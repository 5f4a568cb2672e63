// Starts the page.

import start from "#app";

start({ module_or_path: new URL("app.wasm", import.meta.url) }).catch((error: unknown) => {
  const loading = document.querySelector(".loading");
  if (loading !== null) {
    loading.textContent = `Morphscope could not start. Check the connection and reload. (${String(error)})`;
  }
});
