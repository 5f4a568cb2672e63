// Trunk's entry point. It is plain JavaScript so that it can run in a fresh clone, before any package is installed.

import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules")) {
  execSync("npm ci", { stdio: "inherit" });
}
execSync("npm run --silent bundle", { stdio: "inherit" });
