// Firefox and WebKit behind one small interface, since Playwright drives only its own builds of them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { program } from "../../scripts/programs.js";

const PATIENCE_MS = 90_000;

/** Tries until `attempt` does not throw, and gives its result. */
export async function eventually(attempt) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await pause(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export async function firefox(context) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: program("FIREFOX"),
    timeout: PATIENCE_MS,
  });
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 900 });
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    run: (script, ...values) => page.evaluate(script, ...values),
    click: (selector) => page.click(selector),
    type: (selector, text) => page.type(selector, text),
    upload: async (selector, path) => (await page.$(selector)).uploadFile(path),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function webkit(context) {
  // Xvfb finds a free display, and writes its number.
  const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x1000x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [[number], port] = await Promise.all([once(display.stdout, "data"), freePort()]);
  const env = { ...process.env, DISPLAY: `:${`${number}`.trim()}` };
  const driver = spawn(program("WEBKIT_DRIVER"), [`--port=${port}`], { env, stdio: "ignore" });
  let session = "";
  const call = async (path, body = {}, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}/session${session}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  context.after(() =>
    call("", {}, "DELETE").finally(() => {
      driver.kill();
      display.kill();
    }),
  );
  await eventually(() => fetch(`http://127.0.0.1:${port}/status`));
  session = `/${(await call("", { capabilities: {} })).sessionId}`;
  await call("/window/rect", { width: 1280, height: 1000 });
  const act = async (selector, action, body) => {
    const [id] = Object.values(await call("/element", { using: "css selector", value: selector }));
    return call(`/element/${id}/${action}`, body);
  };
  return {
    goto: (url) => call("/url", { url }),
    reload: () => call("/refresh"),
    run: (script, ...args) => call("/execute/sync", { script: `return (${script})(...arguments)`, args }),
    click: (selector) => act(selector, "click"),
    type: (selector, text) => act(selector, "value", { text }),
    upload: (selector, text) => act(selector, "value", { text }),
  };
}
