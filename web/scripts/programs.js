// Finds the system's browsers. Usage: node programs.js NAME   Fails if that one is missing.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const NAMES = {
  // The headless shell opens a page in half the time that the whole browser takes.
  CHROMIUM: ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome.exe"],
  FIREFOX: ["firefox-esr", "firefox", "firefox.exe"],
  WEBKIT_DRIVER: ["WebKitWebDriver"],
};

/**
 * The program that the environment names under `name`, else one on the PATH.
 * @param {keyof typeof NAMES} name
 * @returns {string | undefined}
 */
export function program(name) {
  const folders = process.env.PATH.split(delimiter);
  return (
    process.env[name] ??
    folders.flatMap((folder) => NAMES[name].map((file) => join(folder, file))).find(existsSync)
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url) && !program(process.argv[2])) process.exitCode = 1;
