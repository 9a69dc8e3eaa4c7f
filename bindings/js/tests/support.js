import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** A new project that holds these files and has installed the packed package. */
export function project(context, files) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "omok-")));
  context.after(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });

  // The other tests are reading dist/, so it is not built again.
  run("npm", "pack", "--ignore-scripts", root);
  const [tarball] = readdirSync(folder);
  for (const [name, text] of Object.entries({ "package.json": '{ "type": "module" }', ...files })) {
    writeFileSync(join(folder, name), text);
  }
  run("npm", "install", "--offline", "--no-audit", `./${tarball}`);
  return { folder, run };
}
