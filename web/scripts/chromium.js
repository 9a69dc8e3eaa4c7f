// Finds and starts the system's browser. Run by itself, it fails if there is none.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find(existsSync);

/** @returns {Promise<import("playwright-core").Browser>} */
export function launch() {
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

if (process.argv[1] === fileURLToPath(import.meta.url) && !executablePath) process.exitCode = 1;
