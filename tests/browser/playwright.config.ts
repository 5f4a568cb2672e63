import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../target/browser-tests",
  reporter: "list",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  // Generous, since nothing here measures time and a shared machine can be slow.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    // Only the offline tests want one; for the others it would fetch the whole site each time.
    serviceWorkers: "block",
    screenshot: "only-on-failure",
    // `cargo xtask test` sets this, unless Playwright keeps a browser of its own.
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
});
