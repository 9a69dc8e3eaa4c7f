// Bundles the grading view into dist/grade, with the licences of the editor's packages.

import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["src/grade/start.ts"],
  alias: { "omok-referee/grade": "../bindings/js/dist/grade/index.js" },
  outdir: "dist/grade",
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: "es2022",
  charset: "utf8",
  logLevel: "warning",
});

const folders = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
);
const licenses = [...new Set(folders)]
  .sort()
  .map(
    (folder) =>
      `==== ${folder.replace("node_modules/", "")} ====\n\n${readFileSync(`${folder}/LICENSE`, "utf8")}`,
  );
writeFileSync("dist/grade/licenses.txt", licenses.join("\n\n"));
