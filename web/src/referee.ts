// What the page gets for "omok-referee". The package's default entry holds the WebAssembly as text,
// which weighs an eighth more than the file does.

import { init } from "../../bindings/js/dist/manual.js";

await init();

export * from "../../bindings/js/dist/manual.js";
