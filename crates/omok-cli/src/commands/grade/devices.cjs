// Loaded before a solution on Windows, which lacks the /dev files that a judge's Linux has.
const fs = require("node:fs");
const path = require("node:path");

const INPUT = path.resolve("../.in");
const OUTPUTS = new Map([
  ["/dev/stdout", 1],
  ["/dev/stderr", 2],
]);

function redirect(module, names, target) {
  for (const name of names.split(" ")) {
    const call = module[name];
    module[name] = (file, ...rest) => call(target(file) ?? file, ...rest);
  }
}

const input = (file) => (file === "/dev/stdin" ? INPUT : undefined);
redirect(fs, "readFileSync readFile openSync open createReadStream existsSync statSync", input);
redirect(fs.promises, "readFile open", input);
redirect(fs, "writeFileSync appendFileSync", (file) => OUTPUTS.get(file));
require("node:module").syncBuiltinESMExports();
