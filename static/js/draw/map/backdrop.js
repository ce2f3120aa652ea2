// The scene's picture, from the tiles that suit the zoom, or the best to hand until they come.
/** @import {Backdrop, Pen, Point, Rings} from "../../core/types.js" */

import { bounds } from "../../core/grid.js";
import { moments, tableUrl } from "../../core/server.js";
import { changed, isGM, state } from "../../core/state.js";
import { cached } from "../pen.js";

/** @typedef {{path: string, low: Point, high: Point}} Tile */

const TILE = 512;
// Each takes 1 MiB.
const SPARE_TILES = 96;
const AT_ONCE = 4;
const GATHER_MS = 60;
const RETRY_MS = 4000;
const FINER_MS = 2000;
const BLOCK = 16;
// More than the margin that the server leaves around explored ground.
const REACH = 0.5;
// What follows a block's "x:y" in the keys of its explored ground.
const PARTS = ["", "/00", "/10", "/01", "/11"];
/** @type {Rings} */
const NONE = [];

/** The least lately wanted first. @type {Map<string, {image: ImageBitmap, version: string | null, tag: string}>} */
const kept = new Map();
/** @type {Set<string>} */
const fetching = new Set();
/** @type {Set<string>} */
const failed = new Set();
/** What an export needs, which a redraw must not drop. @type {Set<string>} */
const held = new Set();
/** @type {(Tile & {version: string})[]} */
let wanted = [];
/** @type {[Point, Point][]} */
const arrivals = [];
let gathering = 0;

/** An older version stays in use until the new one is here. @param {Tile} tile */
const imageOf = ({ path }) => kept.get(path)?.image;

/** Where tiles have come since the last call. */
export const takeArrivals = () => arrivals.splice(0);

/** Fetch these, in this order, in place of any that are still waiting. @param {Tile[]} tiles */
function want(tiles) {
  wanted = tiles.map((tile) => ({ ...tile, version: versionOf(tile) }));
  for (const { path } of wanted) {
    const entry = kept.get(path);
    if (entry && kept.delete(path)) kept.set(path, entry);
  }
  for (const [path, { image }] of kept) {
    if (kept.size <= wanted.length + SPARE_TILES) break;
    if (held.has(path)) continue;
    image.close();
    kept.delete(path);
  }
  fetchMore();
}

/** @param {number[]} numbers */
const hashOf = (numbers) => numbers.reduce((hash, n) => Math.imul(hash ^ Math.round(n * 1e4), 16777619), 1);
const hashOfRings = cached((/** @type {Rings} */ rings) => hashOf(rings.flat(2)) / 1e4);

/** Changes whenever the server's mask over this tile may have. @param {Tile} tile */
function versionOf({ low, high }) {
  const { scene, explored } = state.view;
  if (isGM() || scene.fog === "off") return "";
  const [[left, top], [right, bottom]] = [low.map((at) => at - REACH), high.map((at) => at + REACH)];
  const parts = [...low, ...high];
  for (let x = Math.floor(left / BLOCK); x * BLOCK < right; x++)
    for (let y = Math.floor(top / BLOCK); y * BLOCK < bottom; y++)
      parts.push(...PARTS.map((part) => hashOfRings(explored[`${x}:${y}${part}`] ?? NONE)));
  return (hashOf(parts) >>> 0).toString(36);
}

function fetchMore() {
  for (const tile of wanted) {
    const { path, version } = tile;
    const due = kept.get(path)?.version !== version && !fetching.has(path) && !failed.has(path);
    if (due && fetching.size < AT_ONCE) fetchTile(tile);
  }
}

/** @param {Tile & {version: string}} tile */
async function load({ path, version, low, high }) {
  const query = { ...(version && { v: version }), ...moments.get(path.split("/")[0]) };
  const response = await fetch(tableUrl(`pictures/${path}`, query));
  // This throws for a refusal too, as when the scene changed while the tile was on its way.
  const image = await createImageBitmap(await response.blob());
  const [old, tag] = [kept.get(path), response.headers.get("ETag") ?? ""];
  /** @type {NonNullable<typeof old>} */
  const entry = { image, version, tag };
  old?.image.close();
  kept.set(path, entry);
  // The server is still cutting a large picture, and has enlarged a coarse tile for now.
  if (tag.includes("coarse"))
    setTimeout(() => {
      entry.version = null;
      fetchMore();
    }, FINER_MS);
  if (tag && tag === old?.tag) return;
  arrivals.push([low, high]);
  if (!gathering) gathering = setTimeout(redraw, GATHER_MS);
}

/** @param {Tile & {version: string}} tile */
async function fetchTile(tile) {
  const { path } = tile;
  fetching.add(path);
  try {
    await load(tile);
  } catch {
    failed.add(path);
    setTimeout(() => {
      failed.delete(path);
      fetchMore();
    }, RETRY_MS);
  }
  fetching.delete(path);
  fetchMore();
}

function redraw() {
  gathering = 0;
  changed();
}

// A tile may be stretched this much before a finer level is worth its four times the bytes.
const STRETCH = 1.1;

/** @param {Backdrop} backdrop */
const topLevel = ({ pixels }) => Math.max(0, Math.ceil(Math.log2(Math.max(...pixels) / TILE)));

/** Those that meet a box. @param {Backdrop} backdrop @param {number} level @param {Point} from @param {Point} to */
function tilesIn({ picture, pixels, at, size }, level, from, to) {
  const [columns, rows] = [0, 1].map((axis) => {
    const side = (TILE * 2 ** level * size[axis]) / pixels[axis];
    const count = Math.ceil(pixels[axis] / (TILE * 2 ** level));
    return Array.from({ length: count }, (_, index) => ({
      index,
      low: at[axis] + index * side,
      high: at[axis] + Math.min(size[axis], (index + 1) * side),
    })).filter(({ low, high }) => high > from[axis] + 1e-6 && low < to[axis] - 1e-6);
  });
  return rows.flatMap((row) =>
    columns.map(
      /** @returns {Tile} */
      (column) => ({
        path: `${picture}/${level}/${column.index}/${row.index}`,
        low: [column.low, row.low],
        high: [column.high, row.high],
      }),
    ),
  );
}

/** On whole pixels of the canvas, so that no seam shows. @param {DOMMatrix} matrix @param {Point} low @param {Point} high */
function snapped({ a, d, e, f }, low, high) {
  const [left, right] = [low[0], high[0]].map((x) => Math.round(x * a + e));
  const [top, bottom] = [low[1], high[1]].map((y) => Math.round(y * d + f));
  return /** @type {const} */ ([left, top, right - left, bottom - top]);
}

/** @param {Backdrop} backdrop @param {number} density The screen's pixels to a cell. */
function levelFor(backdrop, density) {
  const own = Math.min(...backdrop.pixels.map((pixels, axis) => pixels / backdrop.size[axis]));
  return Math.max(0, Math.min(topLevel(backdrop), Math.floor(Math.log2((own * STRETCH) / density))));
}

/** The coarsest tile, and then from the middle outward. @param {[Point, Point]} box @param {number} density */
export function fetchBackdrop([from, to], density) {
  const { backdrop } = state.view.scene;
  if (!backdrop) return want([]);
  const tiles = tilesIn(backdrop, levelFor(backdrop, density), from, to);
  const middle = [0, 1].map((axis) => from[axis] + to[axis]);
  /** @param {Tile} tile */
  const away = ({ low, high }) => Math.hypot(low[0] + high[0] - middle[0], low[1] + high[1] - middle[1]);
  want([...tilesIn(backdrop, topLevel(backdrop), from, to), ...tiles.sort((a, b) => away(a) - away(b))]);
}

/** Have every tile in hand, for a drawing of the whole scene that follows at once. @param {number} density */
export async function wholeBackdrop(density) {
  const { backdrop } = state.view.scene;
  if (!backdrop) return;
  const tiles = tilesIn(backdrop, levelFor(backdrop, density), ...bounds());
  for (const { path } of tiles) held.add(path);
  const loadRest = async () => {
    for (let tile = tiles.pop(); tile; tile = tiles.pop())
      if (kept.get(tile.path)?.version !== versionOf(tile)) await load({ ...tile, version: versionOf(tile) });
  };
  await Promise.all(Array.from({ length: AT_ONCE }, loadRest)).finally(() => setTimeout(() => held.clear()));
}

/** @param {Pen} pen @param {Point} from @param {Point} to */
export function drawBackdrop(pen, from, to) {
  const { backdrop } = state.view.scene;
  if (!backdrop) return;
  const matrix = pen.getTransform();
  const [top, level] = [topLevel(backdrop), levelFor(backdrop, matrix.a)];
  const tiles = tilesIn(backdrop, level, from, to);
  const standIns = [];
  if (!tiles.every(imageOf))
    for (let other = top; other >= Math.max(0, level - 1); other--)
      if (other !== level) standIns.push(...tilesIn(backdrop, other, from, to));
  pen.save();
  pen.resetTransform();
  pen.beginPath();
  pen.rect(...snapped(matrix, ...bounds()));
  pen.clip();
  // No tile is shrunk to less than half, so the costlier filters would add nothing.
  pen.imageSmoothingQuality = "low";
  for (const tile of [...standIns, ...tiles]) {
    const image = imageOf(tile);
    if (image) pen.drawImage(image, ...snapped(matrix, tile.low, tile.high));
  }
  pen.restore();
}
