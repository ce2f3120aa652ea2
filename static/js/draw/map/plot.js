// The cells in and round a box, laid out in arrays so that outlines can be traced through them.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Cell, Ground, Painted, Point, Rings} from "../../core/types.js" */
import { grown, meet } from "../../core/boxes.js";
import { cellAt, centre, corners } from "../../core/grid.js";
import { state } from "../../core/state.js";

/** @typedef {(Ground | undefined)[]} Grounds By a cell's index in its plot. */

// In cells: how far along an outline one cell can bend it.
export const BEND = 7;
// In cells: how far past its edge anything that is drawn for one cell reaches.
const SPILL = 1;
// And how far its patch does, which may be carried on for a cell.
const CLOSE = 2.3;

/** The steps across and down to a cell's neighbours, clockwise: in even rows or columns, then in odd ones. @type {Record<string, number[][][]>} */
// biome-ignore format: a table
const NEIGHBOURS = {
  square: [[[1, 0, -1, 0], [0, 1, 0, -1]]],
  hex_pointy: [[[1, 0, -1, -1, -1, 0], [0, 1, 1, 0, -1, -1]], [[1, 1, 0, -1, 0, 1], [0, 1, 1, 0, -1, -1]]],
  hex_flat: [[[1, 0, -1, -1, 0, 1], [0, 1, 0, -1, -1, -1]], [[1, 0, -1, -1, 0, 1], [1, 1, 1, 0, -1, 0]]],
};

export class Plot {
  /** @type {{xs: Float64Array, ys: Float64Array} | undefined} */
  #centres;

  /** @param {Box} box Only what is drawn in this need be right. @param {Painted[]} painted @param {number} density Pixels to a cell. */
  constructor(box, painted, density, scene = state.view.scene) {
    const [low, high] = grown(box, BEND).map(cellAt);
    this.box = box;
    this.density = density;
    this.scene = scene;
    /** @type {number} */
    this.left = low[0];
    /** @type {number} */
    this.top = low[1];
    /** @type {number} */
    this.columns = high[0] - low[0] + 1;
    /** @type {number} */
    this.rows = high[1] - low[1] + 1;
    this.steps = NEIGHBOURS[scene.grid].map(([across, down]) =>
      across.map((dx, side) => dx + down[side] * this.columns),
    );
    this.sides = this.steps[0].length;
    /** As it is painted. @type {Grounds} */
    this.own = new Array(this.columns * this.rows).fill(undefined);
    /** Cells of which this seat knows nothing. @type {Set<number>} */
    this.unknown = new Set();
    /** Hexes that a wall runs through, for a seat that may have seen only one side. @type {Cell[]} */
    this.cut = [];
    /** Those that can show in the box, as with the heights. @type {Set<string>} */
    this.features = new Set();
    /** @type {Set<number>} */
    this.heights = new Set();
    const [[west, north], [east, south]] = grown(box, CLOSE).map(cellAt);
    for (const ground of painted) {
      let close = false;
      for (const cell of ground.cells) {
        const index = this.indexOf(cell);
        if (index < 0) continue;
        this.own[index] = ground;
        close ||= cell[0] >= west && cell[0] <= east && cell[1] >= north && cell[1] <= south;
      }
      if (!close) continue;
      for (const feature of ground.features) this.features.add(feature);
      if (ground.height_ft) this.heights.add(ground.height_ft);
    }
  }

  /** The cells of the map that come within some distance of the box. @param {number} margin */
  within(margin) {
    // A row or column of hexes is staggered.
    const [from, to] = grown(this.box, margin + (this.sides === 6 ? 0.5 : 0)).map(cellAt);
    const cells = [];
    for (let y = Math.max(0, from[1]); y <= Math.min(this.scene.height - 1, to[1]); y++)
      for (let x = Math.max(0, from[0]); x <= Math.min(this.scene.width - 1, to[0]); x++)
        cells.push((y - this.top) * this.columns + x - this.left);
    return cells;
  }

  /** Or -1. The outermost cells stay empty, so that every outline closes. @param {Cell} cell */
  indexOf(cell) {
    const column = cell[0] - this.left;
    const row = cell[1] - this.top;
    const inside = column > 0 && row > 0 && column < this.columns - 1 && row < this.rows - 1;
    return inside ? row * this.columns + column : -1;
  }

  /** @param {number} index @returns {Cell} */
  cell(index) {
    return [this.left + (index % this.columns), this.top + Math.floor(index / this.columns)];
  }

  /** @param {number} index */
  centre(index) {
    return centre(this.cell(index));
  }

  /** Of every cell. The grid repeats after two cells each way, so only a few are worked out. */
  centres() {
    if (this.#centres) return this.#centres;
    const [xs, ys] = [new Float64Array(this.own.length), new Float64Array(this.own.length)];
    const firsts = [0, 1, 2, 3].map((at) => centre([at & 1, at >> 1]));
    const [across, down] = [0, 1].map((axis) => centre([2, 2])[axis] - firsts[0][axis]);
    for (let y = this.top, index = 0; y < this.top + this.rows; y++)
      for (let x = this.left; x < this.left + this.columns; x++, index++) {
        const first = firsts[(x & 1) + 2 * (y & 1)];
        xs[index] = first[0] + (x >> 1) * across;
        ys[index] = first[1] + (y >> 1) * down;
      }
    this.#centres = { xs, ys };
    return this.#centres;
  }

  /** @param {number} index @param {number} side Counted clockwise, and round again. */
  beside(index, side) {
    if (this.sides === 4) return index + this.steps[0][side & 3];
    const flat = this.scene.grid === "hex_flat";
    const line = flat ? this.left + (index % this.columns) : this.top + Math.floor(index / this.columns);
    return index + this.steps[line & 1][side % 6];
  }

  /** The edge that a cell shares with its neighbour on that side, clockwise. @param {number} index @param {number} side @returns {[Point, Point]} */
  edge(index, side) {
    const all = corners(this.cell(index));
    const end = this.scene.grid === "hex_flat" ? side + 1 : side;
    return [all[(end + this.sides - 1) % this.sides], all[end % this.sides]];
  }

  /** A cell, or the part of it that its floor covers. @param {number} index @returns {Rings} */
  rings(index) {
    const [x, y] = this.centre(index);
    const part = this.own[index]?.part;
    return part?.map((ring) => ring.map(([dx, dy]) => [x + dx, y + dy])) ?? [corners(this.cell(index))];
  }

  /** The near cells of some kind. @param {(ground: Ground) => unknown} test */
  where(test, margin = SPILL) {
    return this.within(margin).filter((index) => this.own[index] && test(this.own[index]));
  }

  /** @param {Point} point @param {number} margin */
  reaches(point, margin) {
    return meet(grown(this.box, margin), [point, point]);
  }

  /**
   * The ground to trace outlines through. It carries on past the map's edge, and one cell into what is
   * unknown or has no ground, so that no shore or cliff is made up there.
   * @param {(ground: Ground | undefined) => boolean} [isVoid] @returns {Grounds}
   */
  carriedOn(isVoid) {
    const { own, columns, rows, scene, sides } = this;
    const grounds = [...own];
    /** @param {number} index */
    const blank = (index) => this.unknown.has(index) || isVoid?.(own[index]);
    /** @param {number} index */
    const nearest = (index) => {
      for (let side = 0; side < sides; side++)
        if (!blank(this.beside(index, side))) return this.beside(index, side);
      const diagonals = sides === 4 ? [columns + 1, columns - 1, -columns - 1, 1 - columns] : [];
      return index + (diagonals.find((step) => !blank(index + step)) ?? 0);
    };
    const guessing = isVoid || this.unknown.size;
    for (let row = 1; row < rows - 1; row++)
      for (let column = 1; column < columns - 1; column++) {
        const x = Math.max(0, Math.min(scene.width - 1, this.left + column));
        const y = Math.max(0, Math.min(scene.height - 1, this.top + row));
        const source = (y - this.top) * columns + x - this.left;
        grounds[row * columns + column] = own[guessing && blank(source) ? nearest(source) : source];
      }
    return grounds;
  }
}
