// Fetching and keeping the tiles of map pictures.
/** @import {Point, Rings} from "../../core/types.js" */
import { moments, tableUrl } from "../../core/server.js";
import { changed, isGM, state } from "../../core/state.js";
import { cached } from "../pen.js";

/** @typedef {{path: string, low: Point, high: Point}} Tile */

export const TILE = 512;
// Each takes 1 MiB.
const SPARE_TILES = 96;
const AT_ONCE = 4;
const GATHER_MS = 60;
const RETRY_MS = 4000;
const BLOCK = 16;
// More than the margin that the server leaves around explored ground.
const REACH = 0.5;

/** The least lately wanted first. @type {Map<string, {image: ImageBitmap, version: string}>} */
const kept = new Map();
/** @type {Set<string>} */
const fetching = new Set();
/** @type {Set<string>} */
const failed = new Set();
/** @type {(Tile & {version: string})[]} */
let wanted = [];
/** @type {[Point, Point][]} */
const arrivals = [];
let gathering = 0;
/** @type {WeakMap<Rings, number>} */
const hashes = new WeakMap();

/** An older version stays in use until the new one is here. @param {Tile} tile */
export const imageOf = ({ path }) => kept.get(path)?.image;

/** Where tiles have come since the last call. */
export const takeArrivals = () => arrivals.splice(0);

/** Fetch these, in this order, in place of any that are still waiting. @param {Tile[]} tiles */
export function want(tiles) {
  wanted = tiles.map((tile) => ({ ...tile, version: versionOf(tile) }));
  for (const { path } of wanted) {
    const entry = kept.get(path);
    if (entry && kept.delete(path)) kept.set(path, entry);
  }
  for (const [path, { image }] of kept) {
    if (kept.size <= wanted.length + SPARE_TILES) break;
    image.close();
    kept.delete(path);
  }
  fetchMore();
}

/** @param {number[]} numbers */
const hashOf = (numbers) => numbers.reduce((hash, n) => Math.imul(hash ^ Math.round(n * 1e4), 16777619), 1);

/** Changes whenever the server's mask over this tile may have. @param {Tile} tile */
function versionOf({ low, high }) {
  const { scene, explored } = state.view;
  if (isGM() || scene.fog === "off") return "";
  const [[left, top], [right, bottom]] = [low.map((at) => at - REACH), high.map((at) => at + REACH)];
  const parts = [...low, ...high];
  for (let x = Math.floor(left / BLOCK); x * BLOCK < right; x++)
    for (let y = Math.floor(top / BLOCK); y * BLOCK < bottom; y++) {
      const rings = explored[`${x}:${y}`];
      if (rings) parts.push(cached(hashes, rings, () => hashOf(rings.flat(2)) / 1e4));
    }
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
async function fetchTile({ path, version, low, high }) {
  fetching.add(path);
  try {
    const query = { ...(version && { v: version }), ...moments.get(path.split("/")[0]) };
    const response = await fetch(tableUrl(`pictures/${path}`, query));
    // This throws for a refusal too, as when the scene changed while the tile was on its way.
    const image = await createImageBitmap(await response.blob());
    kept.get(path)?.image.close();
    kept.set(path, { image, version });
    arrivals.push([low, high]);
    if (!gathering) gathering = setTimeout(redraw, GATHER_MS);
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
