// Timing, and tables in Markdown.

/**
 * @typedef {import("../test/native.js").Ends} Ends
 * @typedef {import("./peers.js").Finder} Finder
 * @typedef {{ micros: number, setupMs: number, lengths: number[] }} Timing
 */

/** Passes go on for at least this long, so that V8 has optimised the code by the last. */
const LEAST_MILLISECONDS = 400;

/**
 * The best mean of some passes over the queries.
 * @param {() => Finder} setUp
 * @param {Ends[]} queries
 * @param {{ passes?: number, isFresh?: boolean }} options With `isFresh`, each pass is set up anew.
 * @returns {Timing}
 */
export function time(setUp, queries, { passes = 3, isFresh = false } = {}) {
  const began = performance.now();
  let finder = setUp();
  const setupMs = performance.now() - began;
  let [best, lengths] = [Infinity, /** @type {number[]} */ ([])];
  for (let pass = 0; pass < passes || performance.now() - began < LEAST_MILLISECONDS; pass++) {
    if (isFresh && pass > 0) finder = setUp();
    let total = 0;
    lengths = queries.map(([from, to]) => {
      finder.reset?.();
      const start = performance.now();
      const result = finder.find(from, to);
      total += performance.now() - start;
      return finder.length(result, to);
    });
    best = Math.min(best, total);
  }
  return { micros: (best * 1000) / queries.length, setupMs, lengths };
}

/**
 * Times taut, on a map whose cache is empty at the start of each pass unless `isFresh` is false.
 * @param {() => import("../dist/index.js").Searchable} makeMap
 * @param {Ends[]} queries
 * @param {import("../dist/index.js").PathOptions} [options]
 */
export function timeTaut(makeMap, queries, options, isFresh = true) {
  /** @type {import("../dist/index.js").Searchable | undefined} */
  let last;
  /** @returns {Finder} */
  const setUp = () => {
    // Nothing yields here, so each pass would otherwise pay for memory that it touches first.
    last?.dispose();
    const map = (last = makeMap());
    return { find: (from, to) => map.path(from, to, options), length: (path) => path.length };
  };
  return time(setUp, queries, { isFresh });
}

/**
 * How a peer's lengths compare with taut's.
 * @param {number[]} lengths
 * @param {number[]} shortest
 */
export function accuracy(lengths, shortest) {
  const ratios = lengths.map((length, at) => length / shortest[at]).filter(Number.isFinite);
  const excess = ratios.reduce((sum, ratio) => sum + ratio - 1, 0) / ratios.length;
  const missed = lengths.filter((length, at) => length === Infinity && shortest[at] < Infinity);
  return `${Math.abs(excess) < 1e-9 ? 0 : figure(100 * excess)}%${missed.length ? `, ${missed.length} not found` : ""}`;
}

/** @param {number} value */
export const figure = (value) => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));

/** @param {number[]} values */
export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/**
 * A ratio, which is marked if it misses its target.
 * @param {number} value
 */
export const ratio = (value, isMet = true) => `${figure(value)}×${isMet ? "" : " **missed**"}`;

/** @param {(string | number)[]} cells */
export function row(...cells) {
  console.log(`| ${cells.map((it) => (typeof it === "number" ? figure(it) : it)).join(" | ")} |`);
}

/**
 * @param {string} title
 * @param {string[]} columns
 */
export function heading(title, ...columns) {
  console.log(`\n### ${title}\n`);
  row(...columns);
  console.log(`|---${"|--:".repeat(columns.length - 1)}|`);
}
