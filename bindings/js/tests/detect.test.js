import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { detectLanguage } from "omok-referee/grade";

const EXTENSIONS = { py: "python", js: "javascript", rs: "rust", kt: "kotlin" };

test("each example is told from its text", () => {
  const folder = new URL("../../../examples/solutions/", import.meta.url);
  const names = readdirSync(folder).filter((name) => name.includes("."));
  assert.ok(names.length > 0);
  for (const name of names) {
    const extension = name.split(".").pop();
    const code = readFileSync(new URL(name, folder), "utf8");
    for (const saved of [code, `\ufeff${code.replaceAll("\n", "\r\n").replaceAll(" ", "\u00a0")}`]) {
      assert.equal(detectLanguage(saved), EXTENSIONS[extension] ?? extension, name);
    }
  }
});

test("short code, and code that quotes another language", () => {
  for (const [language, code] of [
    ["python", "print(0)"],
    ["python", "# include the edge\n# define the board\nb=[*open(0)]\nprint(len(b) // 2)"],
    ["python", '"""\n#include <stdio.h>\nint main() {}\n"""\nimport sys\nsys.stdout.write("0")'],
    ["python", "def main():\n    val = 1\n    print(val)\nmain()"],
    ["javascript", "console.log(0)"],
    ["javascript", "// print(0) in Python\nfunction main() {\n  let input = require('fs');\n}"],
    ["c", 'main(){printf("0");}'],
    [
      "c",
      "#include <stdio.h>\n#include <stdbool.h>\n// using namespace std;\nbool print(int a) { return true; }",
    ],
    ["c", "#include <stdlib.h>\nint main() { int *row = malloc(76); }"],
    ["cpp", "#include <stdio.h>\nint main() {}"],
    ["cpp", "#include<cstdio>\nint main() {}"],
    ["cpp", "#include <bits/stdc++.h>\nint main() {}"],
    ["cpp", "#include <stdio.h>\nbool won;\nint main(void) {}"],
    ["cpp", "#include <stdio.h>\nvoid next(int &row) {}\nint main(void) {}"],
    ["cpp", "#include <stdio.h>\nstruct P { int r, c; };\nP best;\nint main(void) {}"],
    ["java", "class Main { public static void main(String[] a) { var n = 0; System.out.print(n); } }"],
    ["kotlin", "import java.io.*\nfun main() {\n    var n = 0\n    val line = readln()\n    print(n)\n}"],
    ["kotlin", "fun main() = print(0)"],
    [null, "0 0 1 2\n0 0 0 0"],
    [null, "안녕하세요"],
  ]) {
    assert.equal(detectLanguage(code), language, code);
  }
});
