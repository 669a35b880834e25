// Uses the page in headless Chromium. .ci/web builds what this needs, and runs it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const { CHROMIUM, PAGE_SERVER, NATIVE_BITS, WASM_BITS } = process.env;
let server, browser, address;

before(async () => {
  server = spawn(PAGE_SERVER, ["--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  address = new URL(String(line).trim()).href;
  // Draws with the processor, since there may be no graphics card.
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  browser = await chromium.launch({ executablePath: CHROMIUM, args });
});

after(async () => {
  await browser?.close();
  server.kill();
});

async function openPage(context) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  context.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(address);
  await page.waitForFunction(() => window.playground?.length() > 0);
  return page;
}

const length = (page) => page.evaluate(() => playground.length());
const goal = (page) => page.evaluate(() => [...playground.goal()]);
const frames = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
  });

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(([name, text]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], name));
    return transfer;
  }, [name, text]);
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
  await frames(page);
}

test("dragging the goal changes the path", async (context) => {
  const page = await openPage(context);
  const [before, [x, y]] = [await length(page), await goal(page)];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + 350, { steps: 5 });
  await page.mouse.up();
  await page.waitForFunction((y) => Math.abs(playground.goal()[1] - y) < 1, y + 350);
  await page.waitForFunction((before) => playground.length() < 0.95 * before, before);
});

test("a map waits for the image that it names, and is downloaded again", async (context) => {
  const page = await openPage(context);
  const before = await length(page);
  const yaml = "image: hall.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\n";
  await drop(page, "hall.yaml", yaml + "occupied_thresh: 0.65\nfree_thresh: 0.2\n");
  assert.equal(await length(page), before);
  await drop(page, "hall.pgm", "P2 4 1 255\n0 255 255 255\n");
  await page.waitForFunction(() => playground.length() === 1);

  const download = page.waitForEvent("download");
  await page.keyboard.press("Control+s");
  await frames(page);
  await page.keyboard.press("Enter");
  const { grid } = JSON.parse(readFileSync(await (await download).path(), "utf8"));
  assert.deepEqual([grid.rows, grid.scale.cell_size], [["#..."], 0.5]);
});

test("WebAssembly gives the same bits as native code", async (context) => {
  const page = await openPage(context);
  const inBrowser = await page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const { exports } = (await WebAssembly.instantiate(bytes)).instance;
    const start = exports.taut_answers();
    const text = new Uint8Array(exports.memory.buffer, start);
    return new TextDecoder().decode(text.subarray(0, text.indexOf(0)));
  }, readFileSync(WASM_BITS, "base64"));
  const native = execFileSync(NATIVE_BITS, { encoding: "utf8", maxBuffer: 1 << 26 }).split("\n");

  const plain = ["path Ok", "cast Some", "sight Ok", "steps Ok", "any-angle Ok"];
  for (const kind of [...plain, "prepared path Ok", "prepared steps Ok"]) {
    assert.ok(native.filter((line) => line.startsWith(kind)).length > 20, `too few of ${kind}`);
  }
  const lines = inBrowser.split("\n");
  native.forEach((line, index) => assert.equal(lines[index], line));
  assert.equal(lines.length, native.length);
});
