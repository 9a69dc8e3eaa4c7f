// What learners write runs, each run starts afresh, and none gets past its limits or out of its sandbox.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { BOARD, example, openSite } from "./grade-support.js";

const page = await openSite();
const run = (language, code, timeLimit = 120) =>
  page.evaluate((args) => grader.run(...args), [code, BOARD, { language, timeLimit }]);
const kinds = (language, code, timeLimit = 120) =>
  page.evaluate(
    async (args) => (await grader.grade(...args)).data().mistakes.map(({ kind }) => kind),
    [code, { language, timeLimit }],
  );

const SUM = BOARD.trim()
  .split(/\s+/)
  .reduce((sum, cell) => sum + Number(cell), 0);
const TOTAL = "const total = (text) => text.trim().split(/\\s+/).reduce((sum, cell) => sum + +cell, 0);\n";
const LINES =
  'const rl = require("readline").createInterface({ input: process.stdin, output: process.stdout });\n';

/** Each prints the sum of the board's numbers. */
const READERS = {
  python: [
    "print(sum(sum(map(int, input().split())) for _ in range(19)))",
    "import sys\ninput = sys.stdin.readline\nprint(sum(int(x) for _ in range(19) for x in input().split()))",
    "from sys import stdin, stdout\nstdout.write(str(sum(map(int, stdin.buffer.read().split()))))",
    "print(sum(map(int, open(0).read().split())))\nexit(0)\nprint(1)",
    "print(sum(map(int, open('/dev/stdin').read().split())))\nquit()",
    "import io, os\nprint(sum(map(int, io.BytesIO(os.read(0, os.fstat(0).st_size)).read().split())))",
    "import sys\nsys.stdin = open('input.txt')\nsys.stdout = open('output.txt', 'w')\nprint(sum(map(int, sys.stdin.read().split())))",
    "import sys, threading\nsys.setrecursionlimit(10**6)\nthreading.stack_size(1 << 26)\ndef main():\n  print(sum(map(int, sys.stdin.read().split())))\nthreading.Thread(target=main).start()",
    "# -*- coding: cp949 -*-\r\nif __name__ == '__main__':\r\n\u00a0\u00a0합 = sum(map(int, open(0).read().split()))\r\n\u00a0\u00a0print(합)",
  ],
  javascript: [
    'console.log(total(require("fs").readFileSync("/dev/stdin").toString()))',
    'const path = process.platform === "linux" ? 0 : "./input.txt";\nconsole.log("%d", total(require("node:fs").readFileSync(path, "utf-8")))',
    'process.stdout.write(String(total(require("fs").readFileSync(__dirname + "/input.txt", { encoding: "utf8" }))))',
    `${LINES}let sum = 0;\nrl.on("line", (line) => { sum += total(line); }).on("close", () => { console.log(sum); process.exit(); console.log(1); });`,
    `${LINES}const all = [];\nrl.on("line", (line) => { if (all.push(line) === 19) rl.close(); });\nrl.on("close", () => console.log(total(all.join(" "))));`,
    `${LINES}(async () => { let sum = 0; for await (const line of rl) sum += total(line); console.log(sum); })();`,
    'let text = "";\nprocess.stdin.setEncoding("utf8").on("data", (chunk) => { text += chunk; }).on("end", () => console.log(total(text)));',
    'const { count } = require("console"); console.time("t"); console.assert(true); let text = "";\nprocess.openStdin().on("data", (chunk) => { text += chunk; }).on("end", () => console.log(total(text)));',
    'const fs = require("fs"), assert = require("assert"), bytes = Buffer.alloc(999);\nconst size = fs.readSync(fs.openSync("/dev/stdin", "r"), bytes);\nassert.strictEqual(size, 722); assert.deepStrictEqual([[1]], [[1]]); assert.notEqual(1, 2);\nconsole.log(total(bytes.toString("utf8", 0, size)));',
    'import { readFileSync } from "fs";\ntry { console.log(total(await readFileSync(0, "utf8"))); process.exit(0); } catch { console.log(1); }',
  ].map((code) => TOTAL + code),
  java: [
    "import java.sql.Array;\nimport javax.swing.*;\nimport java.util.*;\nclass Main { public static void main(String[] a) { System.out.print(new Scanner(System.in).tokens().mapToInt(Integer::parseInt).sum()); } }",
  ],
  c: [
    '#include <stdio.h>\nint main() { int x, sum = 0; while (scanf("%d", &x) == 1) sum += x; printf("%d", sum); }',
    '#include <stdio.h>\nint x, big[1 << 23] = {0, 1};\nint main() { while (scanf("%d", &x) == 1) big[0] += x * big[1]; printf("%d", big[0]); }',
    'x, sum;\nmain() { while (~scanf("%d", &x)) sum += x; printf("%d", sum); exit(0); }',
    "#include <stdio.h>\n#include <time.h>\nvoid main() { int big[1 << 20] = {0}, c; clock(); while ((c = getchar()) != EOF) if (c > '0') big[9] += c - '0'; printf(\"%d\", big[9]); }",
  ],
  cpp: [
    `#include <bits/stdc++.h>
    using namespace std;
    int main() {
      ios::sync_with_stdio(false); cin.tie(NULL);
      mt19937 random(1);
      vector<int> cells(361);
      for (auto &cell : cells) cin >> cell;
      shuffle(cells.begin(), cells.end(), random);
      cout << accumulate(cells.begin(), cells.end(), 0) << endl;
    }`,
    `#include <bits/stdc++.h>
    using namespace std;
    struct P { int x; bool operator<(P &o) { return x < o.x; } };
main() {
      int n = 19; long sum = __gcd(4, 6) - 2L;
      int v[n][n] = {0}, seen[n] = {0,};
      for (int k = 0; k < 361; k++) { sum += v[k / n][k % n] + seen[k % n]; cin >> v[k / n][k % n]; sum += v[k / n][k % n]; }
      P p[] = {{2}, {1}}; sort(p, p + 2);
      cout << sum * p[0].x;
      system("pause");
    }`,
    // GCC's <iostream> leaves these names free.
    `#include <iostream>
    using namespace std;
    int map[361], visit[361], stack[9], queue[9], array[9], count, index, y1;
    int main() {
      for (index = 0; index < 361; index++) { cin >> map[index]; /* 합 */ count = count + map[index]; }
      cout << count + visit[0] + stack[0] + queue[0] + array[0] + y1;
    }`,
  ],
};

/** The language, the code, the line at fault and what is said of it. */
const CRASHES = [
  ["python", "a = []\n\nprint(a[3])", 3, /IndexError/],
  ["python", "import sys\nsys.setrecursionlimit(10**6)\ndef f(): f()\nf()", 3, /RecursionError/],
  ["javascript", "const a = [];\n\na[1][2];", 3, /TypeError/],
  ["javascript", "async function main() {\n  await 0;\n  missing();\n}\nmain();", 3, /ReferenceError/],
  ["javascript", "\nconsole.write(0);", 2, /TypeError/],
  ["javascript", 'const a = 1;\nrequire("lodash");', 2, /Cannot find module 'lodash'/],
  [
    "c",
    "int a[19][19];\nint main() {\n  int i = 19;\n  return a[0][i];\n}",
    4,
    /index 19 out of bounds for type 'int\[19\]'/,
  ],
  [
    "c",
    "int main() {\n  int a[5] = {0};\n  long long i = -1;\n  return a[i];\n}",
    4,
    /index -1 out of bounds/,
  ],
  ["c", "int main() {\n  int zero = 0;\n  return 1 / zero;\n}", 3, /division by zero/],
  ["c", "#include <assert.h>\nint main() {\n  assert(1 > 2);\n}", 3, /Assertion failed: 1 > 2/],
  [
    "cpp",
    "#include <vector>\nint main() {\n  std::vector<int> v(3);\n  return v[3];\n}",
    4,
    /index out of bounds/,
  ],
];

const inJava = (code) => `public class Main { public static void main(String[] args) {\n${code} } }`;

const SYNTAX_ERRORS = [
  ["python", "a = 1\nif a\n  pass", 2],
  ["javascript", "let a = 1;\nlet b = ;", 2],
  ["java", `import java.utill.*;\n${inJava("")}`, 1],
  ["c", "int main() {\n  return missing;\n}", 2],
  ["c", "int f() {\nint main() { return 0; }", 2],
  ["c", "int mian() { return 0; }", null],
  ["cpp", "#include <iostrem>\nint main() {}", 1],
  ["cpp", "#include <algorithm>\nint a[21][21];\nint main() {\n  std::fill(a, a + 21, 0);\n}", 4],
];

/** Each is right on a judge, and has what the browser lacks on its second line. */
const LACKS = [
  ["python", "\nimport numpy"],
  ["python", "\nfrom cgi import test"],
  ["java", `import javax.swing.*;${inJava("JFrame frame;")}`],
  ["cpp", "#include <algorithm>\nint main() { return std::max((int64_t)0, 0L); }"],
  ["python", "import subprocess\nsubprocess.run('true')"],
  ["javascript", "\nconsole.table([]);"],
  ["javascript", "\ntry { require('fs').statSync('.'); } catch {}"],
  ["javascript", "\nrequire('child_process');"],
  ["javascript", "\nnew TextDecoder();"],
  ["c", '#include <stdlib.h>\nint main() { system("true"); }'],
  ["c", "int main() {\n  int f() { return 0; }\n  return f();\n}"],
  ["c", "int main() {\n  int n = 40; long bit = 1L << n;\n}"],
  ["c", "\n#include <setjmp.h>\nint main() {}"],
  ["cpp", "\n#include <ext/pb_ds/assoc_container.hpp>\nint main() {}"],
  ["cpp", "int main() {\n  try { throw 1; } catch (int) {}\n}"],
  ["cpp", "#include <bitset>\nint main() { return std::bitset<9>(1)._Find_first(); }"],
];

const RUNAWAYS = {
  python: {
    "timed-out": "while True:\n  try:\n    while True: pass\n  except: pass",
    flooded: "while True: print('x' * 1000)",
    "out-of-memory": "a = []\nwhile True: a.append([0] * 1000000)",
  },
  javascript: {
    "timed-out": "for (;;) try { for (;;); } catch {}",
    flooded: "for (;;) console.log('x'.repeat(1000));",
    "out-of-memory": "const a = [];\nfor (;;) a.push(new Uint8Array(1e7));",
  },
  java: {
    "timed-out": inJava("for (;;) try { for (;;); } catch (Throwable e) {} finally { continue; }"),
    flooded: inJava('for (;;) System.out.println("x".repeat(1000));'),
  },
  c: {
    "timed-out": "int main() { for (;;); }",
    flooded: '#include <stdio.h>\nint main() { for (;;) printf("%1000d", 1); }',
    "out-of-memory": "#include <stdlib.h>\nint main() { for (;;) *(char *)malloc(1 << 20) = 1; }",
  },
};

for (const [language, readers] of Object.entries(READERS)) {
  test(`${language}: each way to read and print`, async () => {
    for (const code of readers) {
      const { ending, stdout, stderr } = await run(language, code);
      assert.deepEqual([ending, stdout.trim(), stderr], ["finished", `${SUM}`, ""], code);
    }
  });
}

test("a crash names its line", async () => {
  for (const [language, code, line, message] of CRASHES) {
    const trial = await run(language, code);
    assert.deepEqual([trial.ending, trial.line], ["crashed", line], code);
    assert.match(trial.stderr, message);
  }
});

test("a compile error names its line", async () => {
  for (const [language, code, expected] of SYNTAX_ERRORS) {
    const { ending, line } = await run(language, code);
    assert.deepEqual([ending, line], ["compile-error", expected], code);
  }
});

test("what the browser lacks gets no verdict, and its line is named", async () => {
  for (const [language, code] of LACKS) {
    const outcome = await page.evaluate(
      (args) => grader.run(...args).catch(({ code, details }) => [code, details.line]),
      [code, BOARD, { language }],
    );
    assert.deepEqual(outcome, ["unsupported", 2], code);
  }
});

for (const [language, runaways] of Object.entries(RUNAWAYS)) {
  test(`${language}: a runaway is stopped, and the next run is sound`, async () => {
    for (const [ending, code] of Object.entries(runaways)) {
      assert.equal((await run(language, code, ending === "timed-out" ? 0.2 : 120)).ending, ending);
      assert.equal((await run(language, READERS[language][0])).stdout.trim(), `${SUM}`);
    }
    assert.deepEqual(await kinds(language, runaways["timed-out"], 0.2), ["timeout"]);
  });
}

test("a loop that the interpreter cannot interrupt costs only its worker", async () => {
  assert.equal((await run("python", "print(sum(range(10**15)))", 0.2)).ending, "timed-out");
  assert.ok((await run("python", example("correct.py"))).correct);
});

test("no board sees what an earlier one left", async () => {
  const python = `import builtins, math, os, sys
assert not (hasattr(math, "seen") or hasattr(builtins, "seen") or "seen" in globals() or "seen" in sys.path)
assert not os.listdir() and "SEEN" not in os.environ and sys.getrecursionlimit() == 1000
math.seen = builtins.seen = seen = os.environ["SEEN"] = "yes"
os.mkdir("seen"); sys.path.append("seen"); sys.setrecursionlimit(2000)
${example("correct.py")}
builtins.print = sys.stdin = None`;
  const javascript = `if (globalThis.seen || [].seen) throw 1;\nseen = Array.prototype.seen = 1;\n${example("correct.js")}`;
  const c = example("correct.c").replace(
    "main(void) {",
    "main(void) { static int seen; if (seen++) return 1;",
  );
  for (const [language, code] of Object.entries({ python, javascript, c })) {
    assert.deepEqual(await kinds(language, code), [], language);
  }
});

test("C starts with the same variables, stack and heap on every board, however the last run ended", async () => {
  // The heap would pass its limit, and the stack its end, if either carried over.
  const start = `main(void) {
    static int lives = 1;
    volatile char deep[1 << 20];
    char *heap = malloc(1 << 20);
    if (lives-- != 1 || !heap || heap[1 << 19] || deep[0]) return 1;
    heap[1 << 19] = deep[0] = 1;`;
  const code = example("correct.c").replace("main(void) {", start).replaceAll("return 0;", "exit(0);");
  assert.match(code, /exit\(0\)/);
  assert.deepEqual(await kinds("c", `#include <stdlib.h>\n${code}`), []);
});

test("a call of a function that the page lacks is not skipped", async () => {
  const code = '__attribute__((import_name("absent"))) void absent(void);\nint main(void) { absent(); }';
  await assert.rejects(run("c", code), /cannot run `absent`/);
});

test("a worker makes one memory for a C program, and not one for each board", async () => {
  await run("c", example("correct.c"));
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      self.instances = 0;
      WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
        construct(Instance, args) {
          if (args[1]?.omok) self.instances++;
          return new Instance(...args);
        },
      });
    });
  }
  assert.deepEqual(await kinds("c", example("correct.c")), []);
  const counts = await Promise.all(
    page.workers().map((worker) => worker.evaluate(() => self.instances ?? 0)),
  );
  assert.equal(Math.max(...counts), 1);
});

test("what cannot be graded is refused with its reason", async () => {
  const refusal = (code, board) =>
    page.evaluate(
      ([code, board]) => (board ? grader.run(code, board) : grader.grade(code)).catch((error) => error.code),
      [code, board],
    );
  assert.equal(await refusal(" \n"), "empty");
  assert.equal(await refusal(`print(0) #${"가".repeat(400_000)}`), "too-long");
  assert.equal(await refusal("안녕하세요"), "language");
  assert.equal(await refusal(example("correct.kt")), "unavailable");
  for (const board of [
    "hello",
    BOARD.replace("0", "3"),
    "0 0 0 0 0\n".repeat(5),
    BOARD.replace("0 0 0 0 0", "2 2 2 2 2"),
  ]) {
    assert.equal(await refusal("print(0)", board), "board");
  }
});

/** Runs in a worker. Tries each way to a server and to storage, and names the stores that opened. */
function reachOut(url) {
  self.onmessage = async ({ ports: [port] }) => {
    const settled = (source, ...events) =>
      new Promise((resolve, reject) => {
        source.addEventListener(events[0], resolve);
        source.addEventListener(events[1], reject);
      });
    const ways = {
      fetch: () => fetch(`${url}/fetch`, { mode: "no-cors" }),
      script: () => importScripts(`${url}/script`),
      module: () => import(`${url}/module`),
      socket: () => settled(new WebSocket(`${url.replace("http", "ws")}/socket`), "open", "error"),
      request() {
        const request = new XMLHttpRequest();
        request.open("GET", `${url}/request`, false);
        request.send();
      },
      database: () => settled(indexedDB.open("probe"), "success", "error"),
      cache: () => caches.open("probe"),
      files: () => navigator.storage.getDirectory(),
    };
    const results = await Promise.allSettled(Object.values(ways).map(async (way) => way()));
    port.postMessage(Object.keys(ways).filter((_, index) => results[index].status === "fulfilled"));
  };
}

test("the sandbox reaches neither a server nor storage", async (context) => {
  const heard = new Set();
  const listener = createServer((request, response) => response.end(void heard.add(request.url)));
  await once(listener.listen(0, "127.0.0.1"), "listening");
  context.after(() => listener.close().closeAllConnections());
  const url = `http://127.0.0.1:${listener.address().port}`;

  const attempts = [
    ["python", `import urllib.request\nurllib.request.urlopen("${url}/urllib", timeout=1)`],
    ["python", `from pyodide.code import run_js\nrun_js('fetch("${url}/bridge")')`],
    ["python", "import js\nprint(js.indexedDB)"],
    ["javascript", `fetch("${url}/guest")`],
    ["javascript", "localStorage.clear()"],
  ];
  for (const [language, code] of attempts) {
    assert.match(await run(language, code).then(({ ending }) => ending, String), /^crashed|cannot run/, code);
  }

  // Even code that had the whole worker to itself would get nowhere.
  const probe = (isSandboxed) =>
    page.evaluate(
      ([script, isSandboxed]) =>
        new Promise((resolve) => {
          const [{ port1, port2 }, control] = [new MessageChannel(), new MessageChannel()];
          port1.onmessage = ({ data }) => resolve(data);
          if (isSandboxed) frames[0].postMessage(script, "*", [port2, control.port2]);
          else new Worker(URL.createObjectURL(new Blob([script]))).postMessage(null, [port2]);
        }),
      [`(${reachOut})("${url}")`, isSandboxed],
    );
  assert.deepEqual([await probe(true), [...heard]], [[], []]);
  // The same probe, outside, shows that it would have been noticed.
  assert.deepEqual((await probe(false)).slice(-3), ["database", "cache", "files"]);
  assert.deepEqual([...heard].sort(), ["/fetch", "/module", "/request", "/script", "/socket"]);
});

test("the frame starts no worker unless it is sandboxed", async () => {
  const handler = await page.evaluate(async () => {
    const frame = Object.assign(document.createElement("iframe"), { src: "runtimes/sandbox.html" });
    await new Promise((resolve) => document.body.appendChild(frame).addEventListener("load", resolve));
    return [frame.contentDocument.title, frame.contentWindow.onmessage];
  });
  assert.deepEqual(handler, ["omok's sandbox", null]);
});
