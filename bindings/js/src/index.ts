// The default entry. It carries its WebAssembly inside, so it needs no file, no fetch and no `await`.

import embedded from "omok:embedded";
import { fromHex, start } from "./core.js";

start(fromHex(embedded));

export * from "./api.js";
