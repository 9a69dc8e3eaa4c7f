// The worker that runs Java.

import "../../src/serve.js";
import type { JavaProgram } from "../../../src/grade/protocol.js";
import { inSlices, serve } from "../../src/serve.js";
import { Runner } from "./runner.js";

let runner: Runner;

serve({
  async start() {
    runner = new Runner(new Uint8Array(await (await fetch("library.bin")).arrayBuffer()));
  },
  load(program) {
    runner.load(program as JavaProgram);
    return null;
  },
  run: inSlices((input, setting) => runner.run(input, setting)),
});
