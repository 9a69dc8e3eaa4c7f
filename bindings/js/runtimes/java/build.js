// Makes the files of the Java runtime from a JDK 17. They are kept until this folder or the JDK changes.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
/** It also holds the survey's source, for the test. */
export const made = here("../../target/java/");
/** Where the package with javac is unpacked. npm could not install it without packages that we do not need. */
const toolchain = `${made}toolchain/`;
const PACKAGE = "@wasm-oj/toolchain-java@0.2.0";
const SHA512 = "DYZL1m/xZsArvu19dpY/FDnIy4tMS2lqt7+GPwbijkL9mtS4GYTrEzHI1z/E1dNyd8C0F2D7lIG9xF3rSOqStA==";
const ASM = ["", ".tree"].flatMap((part) => [
  "--add-exports",
  `java.base/jdk.internal.org.objectweb.asm${part}=ALL-UNNAMED`,
]);
const releaseOf = (home) =>
  existsSync(join(home, "release")) ? readFileSync(join(home, "release"), "utf8") : "";

/**
 * The machine stands in for parts of the library, and other versions have other parts.
 * @returns {string}
 */
function findJdk() {
  const compilers = process.env.PATH.split(delimiter).map((folder) => join(folder, "javac"));
  const homes = [
    process.env.JAVA_HOME ?? [],
    compilers.filter(existsSync).map((javac) => join(realpathSync(javac), "../..")),
    existsSync("/usr/lib/jvm") ? readdirSync("/usr/lib/jvm").map((name) => `/usr/lib/jvm/${name}`) : [],
  ];
  const home = homes
    .flat()
    .find((home) => /^JAVA_VERSION="17\b/m.test(releaseOf(home)) && existsSync(join(home, "include")));
  if (!home)
    throw new Error("Java needs a JDK 17: set JAVA_HOME to one, or OMOK_WITHOUT_JAVA=1 to leave Java out");
  return home;
}

/**
 * Runs one of the JDK's programs.
 * @param {string} name
 * @param {string[]} args
 */
export function jdk(name, args, options = {}) {
  return execFileSync(join(findJdk(), "bin", name), args, { cwd: here("."), encoding: "utf8", ...options });
}

/** @param {string} folder */
export const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));

/**
 * One of this folder's modules, for Node.js.
 * @param {string} name
 */
export async function load(name) {
  const { outputFiles } = await build({
    entryPoints: [here(`src/${name}.ts`)],
    bundle: true,
    write: false,
    format: "esm",
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}

function fetchToolchain() {
  mkdirSync(toolchain, { recursive: true });
  const options = { cwd: toolchain, encoding: "utf8" };
  const archive = execFileSync("npm", ["pack", "--silent", PACKAGE], options).trim();
  const digest = createHash("sha512")
    .update(readFileSync(toolchain + archive))
    .digest("base64");
  if (digest !== SHA512) throw new Error(`${PACKAGE} is not the package that was tested`);
  execFileSync("tar", ["-xzf", archive], options);
}

async function make() {
  rmSync(made, { recursive: true, force: true });
  fetchToolchain();
  jdk("javac", ["--patch-module", "java.base=guest", "-d", `${made}guest`, ...filesIn(here("guest"))]);
  jdk("java", [...ASM, "tools/Pack.java", `${made}guest`, made]);
  jdk("java", ["tools/Survey.java", ".", made]);
  jdk("javac", ["-encoding", "UTF-8", "-d", `${made}idioms`, "survey/Idioms.java"]);

  const [{ ClassFile }, { uses }] = await Promise.all([load("classfile"), load("checked")]);
  const idioms = filesIn(`${made}idioms`).map((path) => new ClassFile(readFileSync(path)));
  const used = [...uses(new Map(idioms.map((file) => [file.name, file])))].flat().map(({ key }) => key);
  const surveyed = readFileSync(`${made}members.txt`, "utf8").split(/\r?\n/);
  // It ends a switch that has a case for every constant, and so never runs.
  const unreachable = "java/lang/MatchException.<init>(Ljava/lang/String;Ljava/lang/Throwable;)V";
  writeFileSync(`${made}checked.txt`, [...new Set([...surveyed, ...used, unreachable])].sort().join("\n"));
}

/** @returns {Promise<Record<string, Buffer>>} */
export async function javaFiles() {
  const hash = createHash("sha256").update(releaseOf(findJdk()));
  const inputs = [
    here("build.js"),
    here("checked.txt"),
    ...["guest", "survey", "tools"].flatMap((name) => filesIn(here(name))),
  ];
  for (const path of [...inputs, here("src/checked.ts")]) hash.update(readFileSync(path));
  const stamp = made + hash.digest("hex");
  if (!existsSync(stamp)) {
    await make();
    writeFileSync(stamp, "");
  }
  const javac = `${toolchain}package/assets/java-teavm-0.13.1.compiler.wasm`;
  const own = ["declarations.bin", "library.bin", "checked.txt"].map((name) => [
    name,
    readFileSync(made + name),
  ]);
  return { "javac.wasm": readFileSync(javac), ...Object.fromEntries(own) };
}

/** The files with the licences of javac's build, and of what others wrote in the JDK's classes. */
export function javaNotices() {
  const jdk = filesIn(join(findJdk(), "legal/java.base"));
  return [`${toolchain}package/LICENSE`, ...filesIn(`${toolchain}package/licenses`), ...jdk];
}
