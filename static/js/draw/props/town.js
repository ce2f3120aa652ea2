// What stands in a camp, a farm or a street.
/** @import {Point} from "../../core/types.js" */
/** @import {Drawing, Painter} from "./painter.js" */
import { boxOf } from "../../core/grid.js";
import { line, pathOf, TAU } from "../pen.js";
import { bedding, CLOTHS } from "./furniture.js";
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

const [ROPE, STRAW, SACKING] = ["#cdb88a", "#d9b556", "#c4a875"];

/** 0.7 across. @param {Painter} paint */
function barrel(paint) {
  paint.dome([0, 0], 0.335, "#8f6238");
  const staves = paint.around(14, 0).map((turn) => [polar(turn, 0.24), polar(turn, 0.33)]);
  paint.lines(staves, "#43291799", 0.012);
  paint.lines(oval([0, 0], 0.285), "#565a63", 0.036);
  paint.flat(oval([0, 0], 0.235), WOOD, WOOD, 0);
  paint.inside(oval([0, 0], 0.235), () => paint.boards(0.5, 0.5, "#b5854f", 0.125));
  paint.outline(oval([0, 0], 0.235), WOOD, 0.022);
  paint.dome([0.09, 0.06], 0.032, DARK_WOOD);
}

/** @param {Painter} paint */
function crate(paint, long = paint.w * 0.94, wide = paint.h * 0.94) {
  const [wood, bar] = [paint.varied("#c0935a"), Math.min(long, wide) * 0.14];
  paint.boarded([0, 0], long, wide, tone(wood, -0.16), bar * 1.3);
  const brace = Math.hypot(long, wide) - bar * 2;
  paint.placed([0, 0], Math.atan2(wide, long), () =>
    paint.flat(oblong([0, 0], brace, bar), wood, wood, 0.016),
  );
  for (const side of [-0.5, 0.5]) paint.flat(oblong([side * (long - bar), 0], bar, wide), wood, wood, 0.016);
  for (const side of [-0.5, 0.5]) paint.flat(oblong([0, side * (wide - bar)], long, bar), wood, wood, 0.016);
  const [x, y] = [(long - bar) / 2, (wide - bar) / 2];
  for (const at of boxOf([-x, -y], [x, y])) paint.wash(oval(at, bar * 0.16), IRON);
  paint.outline(oblong([0, 0], long, wide), wood);
}

/** @param {Painter} paint @param {Point} at @param {number} turn */
function sack(paint, at, turn) {
  paint.placed(at, turn, () => {
    const colour = paint.varied(SACKING, 0.12);
    paint.flat(new Path2D("M.18 0 .33-.09.3 0 .33.09Z"), colour, colour, 0.02);
    paint.dome([0, 0], 0.26, colour, new Path2D("M.23 0Q.17-.19-.05-.18T-.25 0Q-.27.18-.05.18T.23 0"));
    paint.lines(new Path2D("M.2 0 .07-.08M.2 0 .04.01M.2 0 .08.09"), tone(colour, -0.4), 0.012);
    paint.lines([line(0.225, -0.035, 0.225, 0.035)], DARK_WOOD, 0.03);
  });
}

/** A ring of dressed stones. @param {Painter} paint @param {number} inner @param {number} outer @param {number} count */
function kerb(paint, inner, outer, count) {
  for (const turn of paint.around(count, 0)) {
    const stone = new Path2D();
    stone.arc(0, 0, outer, turn, turn + TAU / count);
    stone.arc(0, 0, inner, turn + TAU / count, turn, true);
    stone.closePath();
    paint.slab(stone, paint.varied(STONE, 0.12), undefined, 0);
  }
}

/** @param {Painter} paint */
function tent(paint) {
  const [x, y] = [paint.w * 0.4, paint.h * 0.37];
  const cloth = paint.own(["#d6c49c", "#cdb98f", "#a9ab80"]);
  const guys = spaced(x * 2.9, x).flatMap((at) =>
    [-1, 1].map((side) => line(at, side * y, at * 1.12, side * y * 1.3)),
  );
  paint.lines(guys, "#4f4230", 0.02);
  for (const [, peg] of guys) paint.dome(peg, 0.035, DARK_WOOD);
  paint.flat(
    pathOf(
      [
        [
          [x, -y * 0.8],
          [x * 1.14, 0],
          [x, y * 0.8],
        ],
      ],
      true,
    ),
    "#33291f",
  );
  for (const side of [-1, 1]) {
    const colour = tone(cloth, paint.facing((side * Math.PI) / 2) * 0.24 - 0.06);
    const flap = pathOf(
      [
        [
          [x, 0],
          [x * 1.22, side * y * 0.55],
          [x, side * y],
        ],
      ],
      true,
    );
    paint.flat(flap, tone(colour, -0.14));
    const slope = new Path2D(
      `M${-x} 0H${x}V${side * y}Q${x / 2} ${side * y * 0.9} 0 ${side * y}Q${-x / 2} ${side * y * 0.9} ${-x} ${side * y}Z`,
    );
    paint.slab(
      slope,
      colour,
      () => {
        paint.wash(
          oblong([0, side * y * 0.78], x * 2, y * 0.1, 0),
          tone("#9c4a35", paint.facing((side * Math.PI) / 2) * 0.12),
        );
        const seams = spaced(x * 2, 0.4).map((at) => line(at, 0, at, side * y));
        paint.lines(seams, `${tone(colour, -0.4)}66`, 0.014);
      },
      0,
    );
  }
  paint.rod([line(-x * 1.06, 0, x * 1.1, 0)], DARK_WOOD, 0.035);
}

/** @param {Painter} paint */
function cart(paint) {
  for (const side of [-1, 1]) paint.rod([line(0.4, side * 0.36, 1.44, side * 0.27)], "#85592f", 0.065);
  paint.rod([line(0.85, -0.32, 0.85, 0.32)], "#85592f", 0.05);
  paint.rod([line(-0.45, -0.67, -0.45, 0.67)], IRON, 0.08);
  for (const y of [-0.6, 0.6]) {
    paint.box([-0.45, y], 0.95, 0.13, "#4f3620", 0.05);
    paint.wash(oblong([-0.45, y], 0.86, 0.04), "#80858e");
  }
  paint.boarded([-0.42, 0], 2.04, 1, "#9a6d40", 0.17);
  paint.rod(oblong([-0.42, 0], 1.98, 0.96), "#85592f", 0.06);
  paint.boarded([0.42, 0], 0.28, 1.04, PALE_WOOD, 0.6);
  paint.placed([-1, paint.random(-0.1, 0.1)], paint.random(-0.3, 0.3), () => crate(paint, 0.56, 0.56));
  paint.placed([-0.12, -0.16], 0, () => barrel(paint), 0.72);
  sack(paint, [-0.38, 0.24], paint.random(-0.4, 0.2));
}

/** @param {Painter} paint */
function boat(paint) {
  const hull = new Path2D("M-1.42-.36Q-.7-.62.2-.53Q1-.42 1.46 0Q1 .42.2.53Q-.7.62-1.42.36Z");
  paint.slab(hull, "#8a6038", () => {
    paint.boards(3, 1.2, "#8a6038", 0.15);
    paint.lines(
      spaced(2.8, 0.35).map((x) => line(x, -0.6, x, 0.6)),
      "#5a3a20",
      0.04,
    );
    for (const x of [-1.2, -0.3, 0.6]) paint.boarded([x, 0], 0.28, 1.2, PALE_WOOD, 2);
  });
  paint.rod(hull, WOOD, 0.06);
  for (const side of [-1, 1])
    paint.placed([-0.1, side * 0.2], side * 0.1, () => {
      paint.rod([line(-0.6, 0, 0.6, 0)], "#c0935a", 0.03);
      paint.box([-0.7, 0], 0.36, 0.11, "#c0935a", 0.05);
    });
}

/** @param {Painter} paint */
function bridge(paint) {
  const { w, h } = paint;
  const planks = spaced(w, 0.25);
  paint.flat(oblong([0, 0], w - 0.04, h * 0.84), "#3a2817");
  for (const x of planks)
    paint.placed([x, paint.random(-0.025, 0.025)], Math.PI / 2 + paint.random(-0.008, 0.008), () => {
      const [colour, wide] = [paint.varied("#b0814e", 0.11), w / planks.length - 0.012];
      paint.flat(oblong([0, 0], h * 0.96, wide), colour, colour, 0.014);
      paint.boards(h * 0.93, wide - 0.03, colour, 1);
      for (const side of [-1, 1]) paint.wash(oval([side * h * 0.33, 0], 0.016), "#3a2817");
    });
  const [rail, bays] = [Math.min(0.1, h / 10), spaced(w - 0.2, 1.3).length];
  for (const y of [rail - h / 2, h / 2 - rail]) {
    paint.slab(oblong([0, y], w, rail * 1.1), "#7d5430", undefined, 0.07);
    for (let post = 0; post <= bays; post++)
      paint.box([(post / bays - 0.5) * (w - 0.2), y], rail * 2, rail * 2, DARK_WOOD, 0.03);
  }
}

/** @param {Painter} paint */
function stall(paint) {
  const colour = paint.own(CLOTHS);
  paint.boarded([0, 0.6], 1.76, 0.66);
  for (const x of spaced(1.65, 0.55)) {
    const fruit = paint.pick(["#d6473c", "#e8a531", "#86b545", "#8b5ba8"]);
    paint.box([x, 0.68], 0.46, 0.38, DARK_WOOD);
    for (const [dx, dy] of paint.strewn(7, 0.14)) paint.dome([x + dx * 1.15, 0.68 + dy * 0.8], 0.06, fruit);
  }
  paint.cast(oblong([0, -0.28], 1.9, 1.3), 0.1);
  const stripes = spaced(1.9, 0.27);
  for (const [index, x] of stripes.entries())
    paint.flat(
      oblong([x, -0.24], 1.9 / 7, 1.4, [0, 0, 0.13, 0.13]),
      index % 2 ? LINEN : colour,
      undefined,
      0.016,
    );
  for (const [y, deep, turn] of [
    [-0.7, 0.48, -1],
    [0, 0.92, 1],
  ])
    paint.wash(
      oblong([0, y], 1.9, deep, 0),
      paint.facing((turn * Math.PI) / 2) > 0 ? "#fff8dc22" : "#16121a30",
    );
  paint.rod([line(-0.95, -0.46, 0.95, -0.46)], DARK_WOOD, 0.025);
}

/** @type {Record<string, Drawing>} */
export const TOWN = {
  campfire: {
    frame: [1, 1],
    shadow: 0.03,
    under: (paint) => paint.glow([0, 0], 0.75, "#ffd977", "70"),
    draw(paint) {
      paint.flat(oval([0, 0], 0.38), "#3a302b", undefined, 0);
      for (const turn of paint.around(11, 0.12))
        paint.rock(polar(turn, 0.39), paint.random(0.1, 0.13), "#8d857b");
      for (const turn of paint.around(5)) paint.rod([[[0, 0], polar(turn, 0.27)]], "#5a3a20", 0.06);
      paint.flame([0, 0], 0.27);
    },
  },
  tent: { draw: tent, shadow: 0.11, snowy: true },
  bedroll: {
    layer: LAYERS.flat,
    shadow: 0.03,
    draw: (paint) => bedding(paint, paint.w * 0.96, paint.h * 0.86),
  },
  cart: { frame: [3, 1.4], draw: cart, shadow: 0.1, snowy: true },
  boat: { frame: [3, 1.2], draw: boat, layer: LAYERS.deck },
  bridge: { long: true, draw: bridge, layer: LAYERS.deck, shadow: 0.13 },
  well: {
    frame: [1.2, 1.2],
    shadow: 0.09,
    draw(paint) {
      paint.water([0, 0], 0.38, "#27506b");
      kerb(paint, 0.35, 0.55, 10);
      paint.rod([line(-0.5, 0, 0.5, 0)], WOOD, 0.07);
      for (const x of spaced(0.24, 0.045)) paint.rod([line(x, -0.05, x, 0.05)], ROPE, 0.022);
      for (const x of [-0.47, 0.47]) paint.box([x, 0], 0.14, 0.2, DARK_WOOD);
      paint.placed([0.25, 0.4], 0, () => barrel(paint), 0.38);
    },
  },
  fountain: {
    frame: [2, 2],
    draw(paint) {
      paint.water([0, 0], 0.8, paint.snow ? "#b5d9e8" : undefined);
      kerb(paint, 0.77, 0.97, 14);
      paint.disc([0, 0], 0.34, tone(STONE, 0.15));
      paint.water([0, 0], 0.25, "#7fc2d6");
      for (const turn of paint.around(8, 0)) {
        paint.lines([[polar(turn, 0.12), polar(turn, 0.52)]], "#eaf8ffb0", 0.03);
        paint.wash(paint.lobed(polar(turn, 0.56), 0.07, 5), "#eaf8ffb0");
      }
      paint.dome([0, 0], 0.1, tone(STONE, 0.25));
    },
  },
  haystack: {
    frame: [1.6, 1.6],
    wild: true,
    snowy: true,
    shadow: 0.14,
    draw(paint) {
      for (const [tier, radius] of [0.76, 0.52, 0.27].entries()) {
        const colour = tone(STRAW, tier * 0.1 - 0.08);
        paint.dome([0, 0], radius, colour, paint.lobed([0, 0], radius, 15, 0.2), paint.edge / (1 + tier * 2));
        for (const by of [-0.35, 0.4]) {
          const straws = paint.around(Math.round(radius * 55), 0.5).map((turn) => {
            const far = radius * paint.random(0.78, 1.06);
            return [polar(turn + paint.random(-0.12, 0.12), far - 0.17), polar(turn, far)];
          });
          if (by < 0 || !paint.ink) paint.lines(straws, tone(colour, by), 0.013);
        }
      }
      paint.dome([0, 0], 0.05, DARK_WOOD);
    },
  },
  stall: { backed: true, frame: [2, 2], draw: stall, shadow: 0.13, snowy: true },
  signpost: {
    frame: [1, 1],
    shadow: 0.1,
    draw(paint) {
      for (const turn of [paint.random(2, 4), 0])
        paint.placed([0, 0], turn, () => {
          paint.slab(new Path2D("M-.14-.085H.36L.48 0 .36.085H-.14Z"), PALE_WOOD);
          paint.lines(new Path2D("M.13 0h.06m.04 0h.1"), DARK_WOOD, 0.025);
        });
      paint.disc([0, 0], 0.085, DARK_WOOD);
    },
  },
  lamp_post: {
    frame: [0.6, 0.6],
    shadow: 0.1,
    under: (paint) => paint.glow([0, 0], 0.64, "#ffcf6b", "b0"),
    draw(paint) {
      /** @param {number} far */
      const hexagon = (far) => paint.around(6, 0).map((turn) => polar(turn, far));
      paint.flat(pathOf([hexagon(0.25)], true), "#ffd977");
      paint.lines(
        hexagon(0.25).map((at) => [[0, 0], at]),
        IRON,
        0.03,
      );
      paint.facets(hexagon(0.15), [0, 0], IRON);
      paint.dome([0, 0], 0.04, BRASS);
    },
  },
  barrel: { frame: [0.7, 0.7], draw: barrel },
  crate: { draw: crate },
  sacks: {
    frame: [1, 1],
    shadow: 0.05,
    draw(paint) {
      sack(paint, [-0.15, -0.22], paint.random(-0.5, 0.1));
      sack(paint, [-0.17, 0.22], paint.random(2.6, 3.4));
      sack(paint, [0.2, 0.06], paint.random(0.9, 1.6));
    },
  },
};
