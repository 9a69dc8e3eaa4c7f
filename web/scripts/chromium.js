import { chromium } from "playwright-core";
import { program } from "./programs.js";

/** @returns {Promise<import("playwright-core").Browser>} */
export function launch() {
  return chromium.launch({ executablePath: program("CHROMIUM"), args: ["--disable-gpu", "--disable-quic"] });
}
