// Bundles each entry of the package into dist/. `build` has made the WebAssembly and its glue.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";

/** Gives a bundle the WebAssembly of one folder: `wasm` is the whole referee, `wasm-rules` the rules. */
function withModule(folder) {
  const file = (name) => ({ path: resolve("src", folder, name) });
  return {
    name: folder,
    setup(bundler) {
      bundler.onResolve({ filter: /\/wasm\/omok\.js$/ }, () => file("omok.js"));
      bundler.onResolve({ filter: /^omok:embedded$/ }, () => file("omok_bg.wasm"));
      // Hexadecimal keeps each byte in place, so it compresses a sixth better than base64.
      bundler.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({
        contents: readFileSync(path, "hex"),
        loader: "text",
      }));
    },
  };
}

const bundle = (folder, options) =>
  build({
    bundle: true,
    format: "esm",
    target: "es2022",
    outdir: "dist",
    plugins: [withModule(folder)],
    logLevel: "warning",
    ...options,
  });

const commonJs = { format: "cjs", outExtension: { ".js": ".cjs" } };

await bundle("wasm", { entryPoints: ["src/index.ts", "src/manual.ts"], splitting: true });
await bundle("wasm", {
  ...commonJs,
  entryPoints: ["src/manual.ts"],
  define: { "import.meta.url": "ownUrl" },
  banner: { js: '"use strict";\nconst ownUrl = require("node:url").pathToFileURL(__filename);' },
});
await bundle("wasm-rules", { entryPoints: ["src/rules.ts"] });
await bundle("wasm-rules", { ...commonJs, entryPoints: ["src/rules.ts"] });
await bundle("wasm-grade", { entryPoints: ["src/grade/index.ts"], outdir: "dist/grade" });
