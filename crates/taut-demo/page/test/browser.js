// Serves the page, and uses it in headless Chromium.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";

const { CHROMIUM, PAGE_SERVER } = process.env;

/** Gives the browser, the page's address, and a function that stops both. */
export async function launch() {
  const server = spawn(PAGE_SERVER, ["--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const address = new URL(String(line).trim()).href;
  // Draws with the processor, since there may be no graphics card.
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  const browser = await chromium.launch({ executablePath: CHROMIUM, args });
  const stop = () => browser.close().finally(() => server.kill());
  return { browser, address, stop };
}

/** Waits until the playground has drawn some more frames. */
export async function frames(page, count = 4) {
  await page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

export async function press(page, key) {
  await page.keyboard.press(key);
  await frames(page);
}

export async function example(page, name) {
  if (!(await page.evaluate((name) => playground.example(name), name))) throw new Error(name);
  await press(page, "f");
}

/** Where a point of the map is on the page. */
export const place = (page, point) =>
  page.evaluate((point) => [...playground.place(...point)], point);

export async function drag(page, from, to) {
  const [start, end] = [await place(page, from), await place(page, to)];
  await page.mouse.move(...start);
  await frames(page);
  await page.mouse.down();
  await frames(page);
  await page.mouse.move(...end);
  await frames(page);
  await page.mouse.up();
  await frames(page);
}

/** Each file is a name and its content. */
export async function drop(page, ...files) {
  const plain = files.map(([name, content]) => [name, [...Buffer.from(content)]]);
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of files) transfer.items.add(new File([Uint8Array.from(bytes)], name));
    return transfer;
  }, plain);
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
  await frames(page, 8);
}

/** Saves under a name, and gives the names and the contents of as many downloads. */
export async function save(page, name, count = 1) {
  const downloads = [];
  const isLast = (download) => downloads.push(download) === count;
  const all = page.waitForEvent("download", isLast);
  await press(page, "Control+s");
  await press(page, "Control+a");
  await page.keyboard.type(name);
  await frames(page);
  await press(page, "Enter");
  await all;
  const read = async (file) => [file.suggestedFilename(), readFileSync(await file.path())];
  return Promise.all(downloads.map(read));
}
