// Prints the processor's time for a frame in the browser. `.ci/web times` runs it.

import { example, frames, launch, place } from "./browser.js";

const FRAMES = 100;

/** Times frames, while the pointer goes round in a circle if it is given a point to hold. */
async function report(page, scene, doing, held) {
  if (held) {
    await page.mouse.move(...held);
    await frames(page);
    await page.mouse.down();
  }
  const times = [];
  for (let frame = 1; frame <= FRAMES; frame++) {
    const angle = (4 * Math.PI * frame) / FRAMES;
    if (held) await page.mouse.move(held[0] + 80 * Math.sin(angle), held[1] + 80 * Math.cos(angle) - 80);
    await frames(page, 1);
    times.push(await page.evaluate(() => playground.frameTime()));
  }
  await page.mouse.up();
  times.sort((a, b) => a - b);
  const figures = [0.5, 0.99].map((share) => times[Math.floor(share * (FRAMES - 1))].toFixed(1));
  console.log(`| ${scene} | ${doing} | ${figures.join(" | ")} |`);
}

const { browser, address, stop } = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
await page.goto(address);
await page.waitForFunction(() => window.playground?.length() > 0);
console.log("| Scene | While | Median, ms | p99, ms |\n|---|---|--:|--:|");
await report(page, "Letters", "a letter is dragged", await place(page, [1050, 500]));

await example(page, "2,000 in a plaza");
await report(page, "2,000 agents", "they set out");
await report(page, "2,000 agents", "they walk");
const { obstacles } = (await page.evaluate(() => JSON.parse(playground.map()))).world;
const middles = obstacles.map(({ shape: { polygon: [ring] } }) =>
  [0, 1].map((axis) => ring.reduce((sum, corner) => sum + corner[axis], 0) / ring.length),
);
const lowest = middles.reduce((one, other) => (one[1] < other[1] ? one : other));
await report(page, "2,000 agents", "an obstacle is dragged through them", await place(page, lowest));
await stop();
