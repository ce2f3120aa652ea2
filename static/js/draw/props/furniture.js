// What stands in a house.
/** @import {Point} from "../../core/types.js" */
/** @import {Drawing, Painter} from "./painter.js" */
import { line, pathOf, TAU } from "../pen.js";
import {
  BRASS,
  DARK_WOOD,
  IRON,
  LAYERS,
  LINEN,
  oblong,
  oval,
  PALE_WOOD,
  polar,
  STONE,
  spaced,
  tone,
  WOOD,
} from "./painter.js";

export const CLOTHS = ["#a33d35", "#3b5a94", "#4a7448", "#7a4676"];
export const STEEL = "#c3c9d1";

/** @param {Painter} paint @param {Point} at */
export function candle(paint, at, radius = 0.055) {
  paint.disc(at, radius, "#f3ead0");
  paint.glow(at, radius * 2.4, "#ffc04d", "90");
  paint.flat(oval(at, radius * 0.42), "#ff9d24", "#ff9d24", paint.ink ? 0.012 : 0);
}

/** @param {Painter} paint @param {Point} at */
function mug(paint, at) {
  paint.rod([[at, polar(paint.random(0, TAU), 0.095, at)]], "#8b9098", 0.02);
  paint.disc(at, 0.065, "#8b9098");
  paint.wash(oval(at, 0.04), "#f0d59a");
}

/** @param {Painter} paint @param {Point} at */
function plate(paint, at) {
  paint.disc(at, 0.125, "#e4dfd2");
  paint.dome(at, 0.06, paint.pick(["#b5662e", "#d3a253", "#7f9e45"]));
}

/** @param {Painter} paint @param {Point} at @param {number} turn */
export function openBook(paint, at, turn) {
  paint.placed(at, turn, () => {
    paint.box([0, 0], 0.42, 0.3, "#7a2f2a");
    for (const x of [-0.092, 0.092]) {
      paint.flat(oblong([x, 0], 0.18, 0.25), "#f3ead0", undefined, 0.012);
      const rows = spaced(0.19, 0.045).map((y) => line(x - 0.055, y, x + 0.055, y));
      paint.lines(rows, "#6b5f4a", 0.009);
    }
  });
}

/** A blanket over a pillow, with its head to the left. @param {Painter} paint @param {number} long @param {number} wide */
export function bedding(paint, long, wide) {
  const [colour, head] = [paint.own(CLOTHS), Math.min(0.46, long * 0.26)];
  paint.box([0, 0], long, wide, LINEN, wide * 0.12);
  for (const y of spaced(wide, 0.9)) {
    const at = /** @type {Point} */ ([(head - long) / 2 + 0.02, y]);
    paint.dome(at, 0.4, "#f3eddc", oblong(at, head * 0.7, Math.min(0.6, wide * 0.72), head * 0.22));
  }
  paint.slab(oblong([head / 2, 0], long - head, wide * 1.04, 0.05), colour, () => {
    for (const x of [0.36, 0.42])
      paint.wash(oblong([long * x, 0], long * 0.025, wide * 1.1), tone(colour, 0.4));
    for (const y of spaced(wide * 0.8, 0.25)) {
      const [fold, x] = [new Path2D(), long * paint.random(-0.1, 0.05)];
      fold.moveTo(x, y);
      fold.quadraticCurveTo(x + long * 0.12, y + paint.random(-0.1, 0.1), x + long * 0.27, y);
      paint.lines(fold, tone(colour, -0.25));
    }
  });
  paint.box([head * 1.15 - long / 2, 0], head * 0.36, wide * 1.04, tone(colour, 0.45), 0.04);
}

/** @param {Painter} paint */
function rug(paint) {
  const [{ w, h }, colour] = [paint, paint.own(["#8e302d", "#7d2c3f", "#34507f"])];
  const [edge, gold] = [Math.min(w, h, 2) * 0.09, "#d6b566"];
  const fringe = spaced(h - 0.06, 0.07).map((y) => line(-w / 2, y, w / 2, y));
  paint.lines(fringe, LINEN, 0.025);
  const [long, wide] = [w - edge, h];
  paint.flat(oblong([0, 0], long, wide), colour, tone(colour, -0.3));
  paint.wash(oblong([0, 0], long - edge * 3.4, wide - edge * 3.4), colour);
  for (const by of [1, 3.4]) paint.lines(oblong([0, 0], long - edge * by, wide - edge * by), gold, 0.025);
  /** @param {Point} at @param {number} far */
  const diamond = (at, far) => pathOf([[0, 1, 2, 3].map((index) => polar((index * TAU) / 4, far, at))], true);
  for (const side of [-0.5, 0.5]) {
    for (const x of spaced(long - edge * 3, edge * 1.6))
      paint.wash(diamond([x, side * (wide - edge * 2.2)], edge * 0.36), gold);
    for (const y of spaced(wide - edge * 3, edge * 1.6))
      paint.wash(diamond([side * (long - edge * 2.2), y], edge * 0.36), gold);
  }
  const room = Math.min(long, wide) - edge * 4;
  for (const x of spaced(long - edge * 4, room * 1.3))
    for (const y of spaced(wide - edge * 4, room * 1.3))
      for (const [index, share] of [0.42, 0.27, 0.11].entries()) {
        paint.wash(diamond([x, y], room * share), [tone(colour, -0.3), tone(colour, 0.15), gold][index]);
        paint.lines(diamond([x, y], room * share), gold, 0.02);
      }
}

/** @param {Painter} paint */
function bookshelf(paint) {
  const { w, h } = paint;
  paint.box([0, 0], w * 0.97, h * 0.92, DARK_WOOD);
  paint.wash(oblong([0, 0], w * 0.97 - 0.12, h * 0.7), "#2e1f15");
  for (const x of spaced(w * 0.97 - 0.14, 0.095)) {
    const [deep, colour] = [
      h * paint.random(0.5, 0.72),
      paint.varied(paint.pick([...CLOTHS, "#b58a45"]), 0.2),
    ];
    if (paint.random() < 0.08) continue;
    paint.flat(oblong([x, deep / 2 - h * 0.35], 0.085, deep, 0.01), colour, colour, 0.012);
    paint.wash(oblong([x, deep - h * 0.35 - 0.06], 0.06, 0.018, 0), BRASS);
  }
  paint.boarded([0, -h * 0.3], w, h * 0.36, "#85592f");
}

/** @param {Painter} paint */
function fireplace(paint) {
  const { w, h } = paint;
  const block = Math.min(w / 4, h * 0.38);
  paint.box([0, 0], w * 0.96, h * 0.96, "#7d7972");
  paint.flat(oblong([0, -h * 0.04], w - block * 2, h * 0.7, 0.1), "#2b2422");
  const far = Math.min(w * 0.2, h * 0.5);
  for (const y of [-0.1, 0.1])
    paint.rod([line(-far, h * (0.08 + y), far, h * (0.08 - y))], DARK_WOOD, h * 0.11);
  paint.flame([0, h * 0.08], Math.min(h * 0.33, w * 0.2));
  for (const side of [-1, 1])
    for (const y of spaced(h, block))
      paint.box([(side * (w - block)) / 2, y], block, h / spaced(h, block).length, paint.varied(STONE), 0.04);
  const row = spaced(w - block * 2, block * 1.3);
  for (const x of row)
    paint.box(
      [x, (block * 0.8 - h) / 2],
      (w - block * 2) / row.length,
      block * 0.8,
      paint.varied(STONE),
      0.04,
    );
}

/** @param {Painter} paint */
function weaponRack(paint) {
  const { w, h } = paint;
  for (const x of [-0.46, 0.46]) paint.box([x * w, 0], 0.1, h * 0.8, DARK_WOOD);
  for (const y of [-0.2, 0.16]) paint.box([0, y * h], w * 0.98, 0.09, WOOD);
  const heads = [
    "M-.035.14V-.22L0-.3 .035-.22V.14Z",
    "M0-.26.13-.3Q.19-.19.13-.08L0-.15Z",
    "M0-.33.055-.2 0-.13-.055-.2Z",
  ];
  for (const [index, x] of spaced(w * 0.84, 0.28).entries()) {
    const draw = () => {
      paint.rod([line(0, -0.2, 0, 0.28)], DARK_WOOD, 0.025);
      paint.flat(new Path2D(heads[index % 3]), STEEL, STEEL, 0.018);
      if (index % 3 === 0) paint.rod([line(-0.07, 0.14, 0.07, 0.14)], BRASS, 0.02);
    };
    paint.placed([x, 0], paint.random(-0.06, 0.06), draw, h / 0.6);
  }
}

/** @type {Record<string, Drawing>} */
export const FURNITURE = {
  table: {
    long: true,
    draw(paint) {
      const [long, wide] = [paint.w - 0.08, paint.h - 0.1];
      paint.boarded([0, 0], long, wide);
      if (Math.min(long, wide) < 0.5) return;
      for (const x of spaced(long - 0.2, 0.5))
        paint.pick([plate, mug, candle, null, null])?.(paint, [x, paint.random(-0.5, 0.5) * (wide - 0.36)]);
    },
  },
  round_table: {
    frame: [1.2, 1.2],
    draw(paint) {
      paint.slab(oval([0, 0], 0.57), WOOD, () => paint.boards(1.2, 1.2, WOOD, 0.2));
      for (const turn of paint.around(3)) paint.pick([plate, mug, mug, null])?.(paint, polar(turn, 0.33));
      candle(paint, [0, 0]);
    },
  },
  chair: {
    backed: true,
    frame: [0.6, 0.6],
    layer: LAYERS.seat,
    shadow: 0.05,
    draw(paint) {
      paint.boarded([0, 0.02], 0.46, 0.46, "#96683d", 0.15);
      paint.rod(new Path2D("M-.22-.19Q0-.29 .22-.19"), DARK_WOOD, 0.06);
      for (const x of [-0.22, 0.22]) paint.dome([x, -0.19], 0.05, DARK_WOOD);
    },
  },
  stool: {
    frame: [0.45, 0.45],
    layer: LAYERS.seat,
    shadow: 0.04,
    draw(paint) {
      for (const turn of paint.around(3, 0)) paint.rod([[[0, 0], polar(turn, 0.2)]], DARK_WOOD, 0.04);
      paint.slab(oval([0, 0], 0.18), WOOD, () => paint.boards(0.4, 0.4, WOOD, 0.13));
    },
  },
  bench: {
    long: true,
    layer: LAYERS.seat,
    shadow: 0.05,
    draw(paint) {
      const { w, h } = paint;
      for (const x of [-0.38, 0.38]) paint.box([x * w, 0], 0.1, h * 0.94, DARK_WOOD);
      paint.boarded([0, 0], w * 0.96, h * 0.72, "#96683d", 0.18);
    },
  },
  counter: {
    long: true,
    draw(paint) {
      const { w, h } = paint;
      paint.box([0, 0], w, h * 0.94, DARK_WOOD);
      paint.boarded([0, -h * 0.05], w - 0.08, h * 0.74, "#8f5a30", 0.3);
      paint.rod([line(0.1 - w / 2, h * 0.42, w / 2 - 0.1, h * 0.42)], BRASS, 0.02);
      for (const x of spaced(w - 0.3, 0.42)) {
        const at = /** @type {Point} */ ([x, h * paint.random(-0.22, 0.12)]);
        const chance = paint.random();
        if (chance < 0.35) mug(paint, at);
        if (chance < 0.7) continue;
        paint.dome(at, 0.07, paint.pick(["#3f7d52", "#7a3340"]));
        paint.dome(at, 0.028, PALE_WOOD);
      }
    },
  },
  desk: {
    backed: true,
    frame: [1.6, 0.9],
    draw(paint) {
      paint.boarded([0, 0], 1.54, 0.82, "#7d5030", 0.28);
      paint.flat(oblong([0, 0.04], 0.86, 0.56), "#3f6348", undefined, 0.015);
      openBook(paint, [-0.04, 0.06], paint.random(-0.2, 0.2));
      for (const y of [0.12, 0.02])
        paint.placed([-0.57, y], paint.random(-0.4, 0.4), () => paint.box([0, 0], 0.2, 0.28, LINEN, 0));
      paint.dome([0.56, 0.16], 0.05, "#2a2c3c");
      paint.flat(new Path2D("M.56.16Q.54-.02.7-.06Q.7.08.56.16"), "#faf6ea", undefined, 0.012);
      candle(paint, [0.55, -0.24]);
    },
  },
  bed: {
    draw(paint) {
      const [long, wide] = [paint.w * 0.96, paint.h * 0.88];
      paint.box([0, 0], long, wide, DARK_WOOD);
      bedding(paint, long - 0.14, wide - 0.1);
      for (const side of [-1, 1]) {
        const x = side * (long / 2 - 0.04);
        paint.box([x, 0], 0.08, wide, "#85592f");
        for (const y of [-1, 1]) paint.dome([x, y * (wide / 2 - 0.02)], 0.06, "#85592f");
      }
    },
  },
  bookshelf: { long: true, draw: bookshelf, shadow: 0.11 },
  chest: {
    backed: true,
    frame: [0.8, 0.6],
    draw(paint) {
      paint.slab(oblong([0, 0], 0.76, 0.52, 0.04), "#8f5a30", () => {
        paint.boards(0.8, 0.52, "#8f5a30", 0.13);
        paint.wash(oblong([0, 0], 0.8, 0.2), "#fff8dc28");
      });
      for (const x of [-0.25, 0.25]) {
        paint.flat(oblong([x, 0], 0.085, 0.54), IRON, "#666a73", 0.018);
        for (const y of spaced(0.52, 0.13)) paint.wash(oval([x, y], 0.016), STEEL);
      }
      paint.box([0, 0.23], 0.14, 0.12, BRASS, 0.03);
      paint.flat(oval([0, 0.23], 0.018), "#2a2420", undefined, 0);
    },
  },
  rug: { long: true, draw: rug, layer: LAYERS.flat, shadow: 0.015 },
  fireplace: { backed: true, draw: fireplace },
  candles: {
    frame: [0.5, 0.5],
    shadow: 0.03,
    under: (paint) => paint.glow([0, 0], 0.5, "#ffc04d", "70"),
    draw(paint) {
      paint.slab(paint.lobed([0, 0], 0.23, 7, 0.3), "#d9cba4");
      for (const turn of paint.around(3)) candle(paint, polar(turn, 0.11), paint.random(0.06, 0.08));
    },
  },
  cauldron: {
    frame: [0.9, 0.9],
    draw(paint) {
      for (const x of [-0.37, 0.37]) paint.rod(oval([x, 0], 0.06, 0.09), IRON, 0.022);
      paint.dome([0, 0], 0.38, IRON);
      paint.disc([0, 0], 0.31, "#6a6e77");
      const brew = paint.pick(["#6fae3c", "#b5762e"]);
      paint.water([0, 0], 0.25, brew);
      for (const at of paint.strewn(4, 0.18)) paint.dome(at, paint.random(0.025, 0.05), tone(brew, 0.3));
    },
  },
  anvil: {
    frame: [0.9, 0.6],
    draw(paint) {
      paint.slab(paint.lobed([-0.05, 0], 0.31, 10, 0.15), WOOD);
      paint.box([-0.07, 0], 0.36, 0.36, IRON, 0.06);
      paint.slab(new Path2D("M-.4-.12H.14Q.32-.1.45 0Q.32.1.14.12H-.4Z"), "#737984");
      paint.flat(oblong([-0.13, 0], 0.5, 0.2), "#9da4ae", undefined, 0.012);
      paint.flat(oblong([-0.3, 0], 0.05, 0.05, 0), "#2a2420", undefined, 0);
    },
  },
  weapon_rack: { long: true, draw: weaponRack, shadow: 0.05 },
};
