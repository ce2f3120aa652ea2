// Where each part of the map lies, and so what a change to the view leaves to be drawn again.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Cell, Ground, Painted, Point, Rings, View} from "../../core/types.js" */
import { around, cellsBetween, grown, meet } from "../../core/boxes.js";
import { centre, key } from "../../core/grid.js";
import { state } from "../../core/state.js";
import { cached } from "../pen.js";
import { reachOf } from "../props/index.js";
import { hexesCut, mayBeCut, whereUnlike } from "./cut_hexes.js";
import { cellsTouched, isUnderFog } from "./known.js";
import { takeLight } from "./light.js";
import { outlinesRound } from "./patches.js";
import { BEND } from "./plot.js";

// In cells: how far a door's leaf, the hatching or the veil's rim may reach past its points.
export const OVERHANG = 1.2;
// In cells: how far from a cell's centre its own shore, hatching or shadow reaches.
const SPILL = 2;
// Past this many chunks gone and come, drawing them again is quicker than finding the cells that differ.
const MOST_COMPARED = 24;
const HEIGHT = "height";
/** @type {Box} */
export const EVERYWHERE = [
  [-Infinity, -Infinity],
  [Infinity, Infinity],
];

/**
 * A section of the view with a box round each entry.
 * @template T
 * @param {(view: View) => Record<string, T>} sectionOf
 * @param {(entry: T) => Point[]} pointsOf
 */
function boxed(sectionOf, pointsOf, overhang = OVERHANG) {
  /** @type {Map<string, {entry: T, box: Box}>} */
  const placed = new Map();
  /** @type {Record<string, T> | null} */
  let section = null;
  return {
    /** @param {Box} box */
    near(box) {
      const found = [];
      for (const each of placed.values()) if (meet(box, each.box)) found.push(each.entry);
      return found;
    },
    forget() {
      placed.clear();
      section = null;
    },
    /** Catch up with the view. @returns {{entry: T, box: Box}[][]} The entries that have gone, and those that have come. */
    update() {
      if (section === sectionOf(state.view)) return [[], []];
      section = sectionOf(state.view);
      const gone = [...placed].filter(([id, { entry }]) => section?.[id] !== entry);
      const come = [];
      for (const [id] of gone) placed.delete(id);
      for (const id of Object.keys(section)) {
        const points = placed.has(id) ? null : pointsOf(section[id]);
        if (!points?.length) continue;
        const each = { entry: section[id], box: grown(around(points), overhang) };
        placed.set(id, each);
        come.push(each);
      }
      return [gone.map(([, each]) => each), come];
    },
  };
}

export const terrain = boxed(
  (view) => view.terrain,
  (chunk) => chunk.flatMap(({ cells }) => cells.map(centre)),
);
export const walls = boxed(
  (view) => view.walls,
  ({ points, back = [] }) => [...points, ...back],
);
export const props = boxed((view) => view.props, reachOf, 0);
/** What the veil is drawn from. */
export const veiling = () => state.eyes ?? state.view;

export const explored = boxed(
  () => veiling().explored,
  (rings) => rings.flat(),
);
export const sight = boxed(
  () => veiling().sight,
  (rings) => rings.flat(),
);

/** All that is drawn of some ground, as text. */
const looksOf = cached((/** @type {Ground} */ ground) => JSON.stringify({ ...ground, cells: undefined }));

/** Names for the outlines that it lies inside, which run on through other cells. */
const shapesOf = cached((/** @type {Ground} */ ground) => [
  ...outlinesRound(ground),
  ...(ground.features.includes("carpet") ? ["carpet"] : []),
  ...(ground.bridge ? ["bridge"] : []),
  ...(ground.height_ft ? [HEIGHT] : []),
]);

const groundsOf = cached(
  (/** @type {Painted[]} */ chunk) =>
    new Map(chunk.flatMap((ground) => ground.cells.map((cell) => [key(cell), { cell, ground }]))),
);

/** Whether an outline may pass by a cell. @param {Cell} cell @param {(shape: string, name: string) => boolean} counts Of the outlines and the cells round it. */
function isByAnOutline([x, y], counts = () => true) {
  const block = cellsBetween([x - 2, y - 2], [x + 2, y + 2]).map(key);
  return terrain.near(grown([centre([x, y]), centre([x, y])], 2)).some((chunk) =>
    block.some((name) => {
      const ground = groundsOf(chunk).get(name)?.ground;
      return ground && shapesOf(ground).some((shape) => counts(shape, name));
    }),
  );
}

/** Those that a change to a cell redraws, or null if it may be any. @param {Ground | undefined} old @param {Ground | undefined} now */
function shapesBent(old, now) {
  // Ground is carried on into rock and air, and into what is unknown.
  const carried = state.view.scene.base !== "field" || (isUnderFog() && !(old && now));
  if (carried || old?.part || now?.part) return null;
  const [before, after] = [old, now].map((ground) => (ground ? shapesOf(ground) : []));
  const bent = [...before, ...after].filter((shape) => before.includes(shape) !== after.includes(shape));
  return (old?.height_ft ?? 0) === (now?.height_ft ?? 0) ? bent : [...bent, HEIGHT];
}

/** @param {Cell} cell @param {number} reach */
const round = (cell, reach) => grown([centre(cell), centre(cell)], reach);

/** Round the cells that differ. @param {{entry: Painted[], box: Box}[][]} chunks Gone and come. */
function repainted(chunks) {
  if (chunks.flat().length > MOST_COMPARED) return chunks.flat().map(({ box }) => grown(box, BEND));
  const [before, after] = chunks.map((each) => new Map(each.flatMap(({ entry }) => [...groundsOf(entry)])));
  /** @param {string} name @param {(ground: Ground) => string} textOf */
  const differs = (name, textOf) => {
    const [old, now] = [before, after].map((side) => side.get(name)?.ground);
    return (old ? textOf(old) : "") !== (now ? textOf(now) : "");
  };
  const changed = new Map([...before, ...after].filter(([name]) => differs(name, looksOf)));
  return [...changed].map(([name, { cell }]) => {
    const [old, now] = [before, after].map((side) => side.get(name)?.ground);
    const onlyAnObject =
      old &&
      now &&
      !differs(
        name,
        ({ features, height_ft }) => `${features.filter((each) => !each.endsWith("obstacle"))}${height_ft}`,
      );
    const bent = shapesBent(old, now);
    const bends =
      !onlyAnObject &&
      ((old && shapesOf(old).some((shape) => bent?.includes(shape) ?? true)) ||
        isByAnOutline(cell, (shape, other) => !changed.has(other) && (bent?.includes(shape) ?? true)));
    return round(cell, bends ? BEND : SPILL);
  });
}

/** Round the plain cells that have come to be known or unknown, where an outline ends at them. @param {{entry: Rings, box: Box}[][]} regions Gone and come. */
function uncovered(regions) {
  /** @param {Box} box */
  const matters = (box) =>
    terrain.near(grown(box, 1)).some((chunk) => chunk.some((ground) => shapesOf(ground).length));
  if (!isUnderFog() || !regions.flat().some(({ box }) => matters(box))) return [];
  const [before, after] = regions.map(
    (each) => new Map(each.flatMap(({ entry }) => cellsTouched(entry).map((cell) => [key(cell), cell]))),
  );
  return [...before, ...after]
    .filter(([name, cell]) => before.has(name) !== after.has(name) && isByAnOutline(cell))
    .map(([, cell]) => round(cell, BEND));
}

/** Round the hexes that walls run through, where more or less of them is seen. @param {{entry: Rings}[][]} regions Gone and come. */
function seenFurther(regions) {
  if (!mayBeCut()) return [];
  const [before, after] = regions.map((each) => each.flatMap(({ entry }) => entry));
  const box = whereUnlike(before, after);
  return box ? hexesCut(walls.near(box), box).map((cell) => round(cell, 0.6)) : [];
}

/** Where the ground has changed since the last call, and where the veil has. @param {boolean} afresh @param {boolean} otherScene */
export function takeDirty(afresh, otherScene) {
  if (afresh) for (const each of [terrain, walls, props, explored, sight]) each.forget();
  const [chunks, regions] = [terrain.update(), explored.update()];
  // A wall also changes how the cells along it are edged.
  const ground = walls.update().flatMap((each) => each.map(({ box }) => grown(box, 1)));
  ground.push(...props.update().flatMap((each) => each.map(({ box }) => box)));
  const veil = [...regions, ...sight.update()].flat().map(({ box }) => box);
  veil.push(...takeLight(veiling().light, otherScene));
  if (afresh) return { ground: [EVERYWHERE], veil: [] };
  return { ground: [...ground, ...repainted(chunks), ...uncovered(regions), ...seenFurther(regions)], veil };
}
