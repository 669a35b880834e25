// Uses the page in headless Chromium. .ci/web builds what this needs, and runs it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { drag, drop, example, frames, launch, press, save } from "./browser.js";

const { NATIVE_BITS, WASM_BITS } = process.env;
const MOST_GZIPPED_BYTES = 2_600_000;
const SETTINGS = "resolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n";
let browser, address, stop;

before(async () => ({ browser, address, stop } = await launch()));
after(() => stop());

const settled = (page) => page.waitForFunction(() => window.playground?.length() > 0);
const length = async (page) => (await settled(page), page.evaluate(() => playground.length()));
const ends = (page) => page.evaluate(() => [...playground.ends()]);
const map = (page) => page.evaluate(() => JSON.parse(playground.map()));

/** A page with a store of its own. */
async function openPage(context, prepare = () => {}) {
  const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
  page.setDefaultTimeout(120_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  context.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await prepare(page);
  await page.goto(address);
  await settled(page);
  return page;
}

test("the page is small, and its bar fills as it loads", async (context) => {
  const bytes = await (await fetch(`${address}playground_bg.wasm`)).arrayBuffer();
  const gzipped = gzipSync(bytes).length;
  context.diagnostic(`${gzipped} bytes gzipped`);
  assert.ok(gzipped < MOST_GZIPPED_BYTES);

  const watchBar = () => {
    window.shares = [];
    const note = ([{ target }]) => shares.push(target.position);
    new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["value"] });
  };
  const page = await openPage(context, (page) => page.addInitScript(watchBar));
  const shares = await page.evaluate(() => shares);
  assert.ok(shares[0] < 1);
  assert.equal(shares.at(-1), 1);
  assert.equal(await page.locator("progress").count(), 0);
});

test("edits outlast a reload, and a saved scene opens in another browser", async (context) => {
  const page = await openPage(context);
  const first = await length(page);
  await drag(page, (await ends(page)).slice(2), [1500, 400]);
  await press(page, "6");
  await drag(page, [1130, 500], [1130, 520]);
  const edited = [await length(page), await ends(page), await map(page)];
  assert.ok(edited[0] < 0.95 * first);
  assert.equal(edited[2].world.obstacles.length, 15);

  await page.reload();
  assert.deepEqual([await length(page), await ends(page), await map(page)], edited);

  const [scene] = await save(page, "level");
  assert.equal(scene[0], "level.taut");
  const other = await openPage(context);
  await drop(other, scene);
  assert.deepEqual([await length(other), await ends(other), await map(other)], edited);
});

test("polygons come back from each format's download", async (context) => {
  const page = await openPage(context);
  for (const [name, walls] of [["a.geojson", 0], ["a.wkt", 1]]) {
    await example(page, "Letters");
    const { obstacles } = (await map(page)).world;
    const files = await save(page, name);
    await example(page, "A wide cart");
    await drop(page, ...files);
    const { world } = await map(page);
    assert.equal(world.obstacles.length, obstacles.length + walls);
    assert.equal(world.boundary?.length ?? 0, 1 - walls);
  }
});

test("a grid comes back from each format's download", async (context) => {
  const page = await openPage(context);
  for (const [scene, name] of [
    ["A turn on hexagons", "a.taut"],
    ["A turn on hexagons", "a.csv"],
    ["A wide cart", "a.map"],
    ["A wide cart", "a.png"],
  ]) {
    await example(page, scene);
    const [{ grid }, files] = [await map(page), await save(page, name)];
    await example(page, "Letters");
    await drop(page, ...files);
    assert.deepEqual((await map(page)).grid, grid, name);
  }
});

test("a ROS map opens in any order, and after the browser has renamed it", async (context) => {
  const page = await openPage(context);
  const before = await length(page);
  await drop(page, ["hall.yaml", `image: hall.pgm\n${SETTINGS}`]);
  assert.equal(await length(page), before);
  await drop(page, ["hall.pgm", "P2 4 1 255\n0 255 255 255\n"]);
  await frames(page);
  assert.equal(await length(page), 1);

  const hall = await map(page);
  const renamed = ([name, bytes]) => [name.replace(/\.\w+$/, " (1)$&"), bytes];
  const [settings, image] = (await save(page, "hall.yaml", 2)).map(renamed).sort();
  for (const drops of [[[settings, image]], [[image], [settings]], [[settings], [image]]]) {
    await example(page, "Letters");
    for (const files of drops) await drop(page, ...files);
    assert.deepEqual(await map(page), hall);
  }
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
