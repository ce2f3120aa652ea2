// What grows or lies outdoors and in caves.
/** @import {Point} from "../../core/types.js" */
/** @import {Drawing, Painter} from "./painter.js" */
import { line, pathOf, TAU } from "../pen.js";
import { DARK_WOOD, LAYERS, oblong, oval, PALE_WOOD, polar, SNOW, spaced, tone } from "./painter.js";

const LEAVES = ["#427f39", "#38763f", "#558a35"];
const BONE = "#e8dfc6";

/** @param {number} side @param {number} shadow @param {Drawing["draw"]} draw @param {Partial<Drawing>} more @returns {Drawing} */
const wild = (side, shadow, draw, more = {}) => ({ frame: [side, side], wild: true, shadow, draw, ...more });

/** @param {Drawing["draw"]} draw */
const canopy = (draw, shadow = 0.2) => wild(2, shadow, draw, { layer: LAYERS.canopy });

/** Clumps of leaves, lighter towards the top and the sun. @param {Painter} paint @param {number} radius @param {number} clumps @param {string} green */
function foliage(paint, radius, clumps, green) {
  const leaf = paint.snow ? "#48695a" : green;
  paint.flat(paint.lobed([0, 0], radius, clumps > 9 ? 13 : 9), leaf, tone(leaf, -0.42), paint.edge * 1.2);
  for (const at of paint.strewn(clumps, radius * 0.64)) {
    const out = Math.hypot(...at) / radius;
    const lit = paint.facing(Math.atan2(at[1], at[0])) * out * 0.36 + (0.42 - out) * 0.36;
    const size = radius * paint.random(0.3, 0.38) * (clumps > 9 ? 1 : 1.25);
    const [clump, colour] = [paint.lobed(at, size, 8), tone(leaf, Math.min(lit, lit / 2))];
    paint.cast(clump, size * 0.2);
    paint.flat(clump, colour, colour, paint.ink ? paint.edge / 2 : 0);
    const bright = paint.snow ? SNOW : tone("#8fbf4d", lit - 0.12);
    const top = polar(paint.sun, size * 0.25, at);
    paint.wash(paint.lobed(top, size * (paint.snow ? 0.75 : 0.66), 7), bright + (paint.snow ? "f0" : "66"));
    for (const speck of paint.ring(top, size * 0.5, 3, 0.8))
      paint.wash(oval(speck, size * 0.13, size * 0.08, paint.random(0, TAU)), `${tone(bright, 0.2)}90`);
  }
}

/** @param {Painter} paint */
function pine(paint) {
  const green = paint.varied("#2c6247", 0.06);
  for (const [tier, radius] of [1, 0.76, 0.53, 0.3].entries()) {
    const tips = paint.around(15 - tier * 3, 0.2);
    const foot = tips.flatMap((turn) => [
      polar(turn, radius * paint.random(0.9, 1)),
      polar(turn + Math.PI / tips.length, radius * 0.68),
    ]);
    paint.cast(pathOf([foot], true), 0.07);
    paint.facets(foot, [0, 0], tone(green, tier * 0.07 - 0.08), 0, 0.17);
    if (!paint.snow) continue;
    for (const turn of tips.filter((each) => paint.facing(each) > paint.random(-1.5, 0)))
      paint.wash(
        oval(polar(turn, radius * 0.62), radius * 0.22, 0.075, turn),
        paint.facing(turn) > 0 ? SNOW : "#c9d8e8",
      );
  }
}

/** A pointed leaf along the x axis. @param {number} length @param {number} wide */
function blade(length, wide, bend = 0) {
  const path = new Path2D();
  path.moveTo(0, 0);
  path.quadraticCurveTo(length * 0.5, -wide, length, bend);
  path.quadraticCurveTo(length * 0.5, wide, 0, 0);
  return path;
}

/** @param {Painter} paint */
function palm(paint) {
  for (const [tier, length] of [1, 0.72].entries())
    for (const turn of paint.around(7 - tier, 0.2))
      paint.placed([0, 0], turn, () => {
        const [long, bend] = [length * paint.random(0.88, 1), paint.random(-0.16, 0.16)];
        const colour = tone(tier ? "#62a040" : "#42803a", paint.facing(0) * 0.14);
        /** @param {number} share @param {number} side @returns {Point} */
        const on = (share, side) => [
          long * share,
          bend * share ** 2 + side * Math.sin(share ** 1.2 * Math.PI),
        ];
        const shares = spaced(0.8, 0.115).map((share) => share + 0.5);
        const [left, right] = [-1, 1].map((side) =>
          shares.flatMap((share) => [on(share - 0.03, side * 0.09), on(share + 0.07, side * 0.19)]),
        );
        const frond = pathOf([[[0, 0], ...left, on(1, 0), ...right.reverse()]], true);
        paint.cast(frond, 0.05);
        paint.flat(frond, colour, colour, paint.edge * 0.7);
        paint.lines([shares.map((share) => on(share, 0))], tone(colour, 0.4));
      });
  for (const turn of paint.around(3)) paint.dome(polar(turn, 0.08), 0.075, "#7a5230");
}

/** @param {Painter} paint */
function deadTree(paint) {
  /** By their order from the trunk. @type {Point[][][]} */
  const limbs = [[], [], []];
  /** @param {Point} from @param {number} turn @param {number} order */
  function grow(from, turn, order) {
    const bend = polar(turn + paint.random(-0.4, 0.4), 0.2 - order * 0.04, from);
    const end = polar(turn, 0.2 - order * 0.04, bend);
    limbs[order].push([from, bend, end]);
    if (order < 2) for (const side of [-1, 1]) grow(end, turn + side * paint.random(0.15, 0.65), order + 1);
  }
  for (const turn of paint.around(5)) grow([0, 0], turn, 0);
  for (const order of [2, 1, 0])
    paint.rod(limbs[order], paint.snow ? "#b9b7b4" : "#77614c", [0.11, 0.055, 0.018][order]);
  paint.dome([0, 0], 0.19, "#77614c", paint.lobed([0, 0], 0.2, 6, 0.25));
}

/** Sawn wood, with its rings. @param {Painter} paint @param {number} radius */
function sawn(paint, radius) {
  paint.slab(paint.lobed([0, 0], radius, 11, 0.15), PALE_WOOD);
  for (const share of [0.2, 0.45, 0.68]) paint.lines(oval([0.01, 0], radius * share), "#9a7444");
  paint.lines([[[0, 0], polar(paint.random(0, TAU), radius * 0.85)]], DARK_WOOD);
}

/** @param {Painter} paint */
function log(paint) {
  const { w, h } = paint;
  const [bark, wide] = ["#7b5636", h * 0.68];
  const knot = paint.random(-0.25, 0.25) * w;
  paint.rod([line(knot, 0, knot + h * 0.25, -h * 0.46)], bark, h * 0.16);
  paint.slab(oblong([0, 0], w * 0.96, wide, wide * 0.25), bark, () => {
    for (const side of [-1, 1]) {
      const lit = paint.facing((side * Math.PI) / 2);
      paint.wash(oblong([0, side * wide * 0.36], w, wide * 0.3), tone(bark, lit * 0.22 - 0.1));
    }
    const cracks = spaced(w, 0.09).map((x) => {
      const y = paint.random(-0.42, 0.42) * wide;
      return line(x, y, x + paint.random(0.15, 0.4), y + paint.random(-0.015, 0.015));
    });
    paint.lines(cracks, "#43291799");
    paint.wash(paint.lobed([-knot, wide * 0.2], wide * 0.4, 7), "#6f9440b0");
  });
  const end = /** @type {Point} */ ([w * 0.48 - wide * 0.16, 0]);
  paint.flat(oval(end, wide * 0.18, wide * 0.46), PALE_WOOD);
  paint.lines(oval(end, wide * 0.08, wide * 0.22), "#9a7444");
}

/** @param {Painter} paint @param {Point} at @param {number} radius @param {string} colour */
function blossom(paint, at, radius, colour) {
  paint.flat(paint.lobed(at, radius, 5, 0.8), colour, colour, paint.edge * 0.35);
  paint.wash(oval(at, radius * 0.3), "#f2b632");
}

/** @param {Painter} paint @param {Point} at @param {number} turn @param {number} length */
function bone(paint, at, turn, length) {
  paint.placed(at, turn, () => {
    const knuckles = [-length / 2, length / 2].map((x) => line(x, -0.022, x, 0.022));
    paint.rod([line(-length / 2, 0, length / 2, 0), ...knuckles], BONE, 0.032);
  });
}

/** @param {Painter} paint */
function bones(paint) {
  bone(paint, [0.25, 0.24], paint.random(0, 1), 0.3);
  bone(paint, [0.05, 0.33], paint.random(1.8, 3), 0.24);
  bone(paint, [0.2, -0.3], paint.random(0, 1), 0.24);
  const ribs = new Path2D("M-.15 0H.3");
  for (const [index, x] of [-0.06, 0.03, 0.12, 0.2].entries()) {
    const far = 0.17 - Math.abs(index - 1) * 0.025;
    ribs.moveTo(x + 0.06, -far);
    ribs.quadraticCurveTo(x - 0.08, 0, x + 0.06, far);
  }
  paint.rod(ribs, BONE, 0.024);
  paint.placed([-0.3, -0.04], paint.random(-1.9, -1.1), () => {
    paint.flat(oblong([0, 0.1], 0.13, 0.12, 0.03), BONE);
    paint.dome([0, 0], 0.125, BONE);
    for (const x of [-0.05, 0.05]) paint.flat(oval([x, 0.03], 0.032), "#2a2420", undefined, 0);
  });
}

/** @param {Painter} paint */
function cobweb(paint) {
  const [spokes, web] = [paint.around(9), new Path2D()];
  for (const turn of spokes) web.addPath(pathOf([[[0, 0], polar(turn, 0.56)]]));
  for (const far of [0.12, 0.23, 0.35, 0.47]) {
    web.moveTo(...polar(spokes[8], far));
    for (const turn of spokes) web.quadraticCurveTo(...polar(turn - 0.35, far * 0.78), ...polar(turn, far));
  }
  paint.glow([0, 0], 0.5, "#ffffff", "40");
  paint.lines(web, "#2a262055", 0.03);
  paint.lines(web, "#f4f4f0e0", 0.014);
}

/** @type {Record<string, Drawing>} */
export const WILDS = {
  tree: canopy((paint) => foliage(paint, 1.04, 17, paint.own(LEAVES))),
  pine: canopy(pine),
  palm: canopy(palm, 0.24),
  dead_tree: canopy(deadTree, 0.13),
  bush: wild(1, 0.08, (paint) => {
    foliage(paint, 0.5, 6, paint.own(LEAVES));
    const berry = paint.own(["#d6473c", "", ""]);
    if (berry) for (const at of paint.strewn(8, 0.36)) paint.dome(at, 0.028, berry);
  }),
  reeds: wild(1, 0.04, (paint) => {
    for (const at of paint.strewn(5, 0.27)) {
      for (const turn of paint.around(7, 0.5)) {
        const colour = paint.varied(paint.snow ? "#b5a877" : "#7f9e45", 0.2);
        const leaf = blade(paint.random(0.18, 0.3), 0.045, paint.random(-0.06, 0.06));
        paint.placed(at, turn, () => paint.flat(leaf, colour, colour, paint.edge * 0.35));
      }
      paint.rod([[at, polar(paint.random(0, TAU), 0.09, at)]], "#7a4a26", 0.035);
    }
  }),
  flowers: wild(
    1,
    0.015,
    (paint) => {
      const colours = [paint.own(["#e8637c", "#a888e0", "#f5d24a"]), "#faf6ea"];
      for (const [index, at] of paint.strewn(9, 0.42).entries()) {
        for (const turn of paint.around(3))
          paint.placed(at, turn, () => paint.wash(blade(0.15, 0.07), paint.varied("#4b8a3c", 0.15)));
        blossom(paint, at, paint.random(0.055, 0.08), colours[index % 3 ? 0 : 1]);
      }
    },
    { layer: LAYERS.flat },
  ),
  lily_pads: wild(
    1,
    0.015,
    (paint) => {
      const spots = paint.strewn(4, 0.33);
      for (const at of spots) {
        const [pad, turn, radius] = [new Path2D(), paint.random(0, TAU), paint.random(0.13, 0.2)];
        pad.moveTo(...at);
        pad.arc(...at, radius, turn, turn + TAU - 0.55);
        pad.closePath();
        paint.flat(pad, paint.varied("#63a650", 0.14), undefined, paint.edge * 0.6);
        const veins = [1, 2, 3, 4, 5].map((index) => [at, polar(turn + index * 0.95, radius * 0.75, at)]);
        paint.lines(veins, "#c4e39a70", 0.012);
      }
      blossom(paint, spots[1], 0.1, "#f7c4d8");
    },
    { layer: LAYERS.flat },
  ),
  cactus: wild(1, 0.14, (paint) => {
    /** @param {Point} at @param {number} radius */
    function stem(at, radius) {
      paint.dome(at, radius, "#5c9657", paint.lobed(at, radius, 10, 0.35));
      const ribs = paint.around(10, 0);
      /** @param {number} from @param {number} to */
      const rays = (from, to) => ribs.map((turn) => [from, to].map((far) => polar(turn, radius * far, at)));
      paint.lines(rays(0.2, 0.85), "#2f5f3899", 0.014);
      paint.lines(rays(0.88, 1.14), "#f3ecc4", 0.011);
    }
    for (const turn of paint.around(paint.pick([2, 3]))) {
      paint.rod([[[0, 0], polar(turn, 0.33)]], "#4d854b", 0.13);
      stem(polar(turn, 0.34), 0.13);
    }
    stem([0, 0], 0.23);
    blossom(paint, [0, 0], 0.06, "#ee7fa4");
  }),
  stump: wild(
    1,
    0.05,
    (paint) => {
      for (const turn of paint.around(6))
        paint.placed([0, 0], turn, () => paint.slab(blade(paint.random(0.4, 0.5), 0.22, 0.05), DARK_WOOD));
      paint.dome([0, 0], 0.33, DARK_WOOD, paint.lobed([0, 0], 0.33, 12, 0.3));
      sawn(paint, 0.27);
    },
    { snowy: true },
  ),
  log: { long: true, draw: log, snowy: true },
  boulder: wild(
    1.2,
    0.11,
    (paint) => {
      paint.rock([0, 0], 0.62);
      const crack = paint.ring([0.08, 0.05], 0.22, 6, 0.7).slice(0, 3);
      paint.lines([crack], "#3d3a3877");
      for (const at of paint.strewn(7, 0.36)) paint.wash(oval(at, paint.random(0.01, 0.03)), "#3d3a3830");
      paint.rock(polar(paint.random(0, TAU), 0.5), 0.14);
    },
    { snowy: true },
  ),
  stones: wild(1, 0.04, (paint) => {
    for (const [index, at] of paint.strewn(4, 0.36).entries()) paint.rock(at, [0.1, 0.15, 0.08, 0.24][index]);
  }),
  stalagmite: wild(1, 0.14, (paint) => {
    /** @param {Point} at @param {number} radius */
    function spire(at, radius) {
      for (const [tier, share] of [1, 0.7, 0.42, 0.18].entries()) {
        const [wide, colour] = [radius * share, tone("#857a6d", tier * 0.13)];
        paint.dome(at, wide, colour, paint.lobed(at, wide, 8, 0.22), paint.edge * (tier ? 0.4 : 1));
      }
    }
    for (const turn of paint.around(3).slice(1)) spire(polar(turn, 0.35), paint.random(0.14, 0.19));
    spire([0, 0], 0.4);
  }),
  crystal: wild(
    1,
    0.05,
    (paint) => {
      paint.rock([0, 0], 0.3, "#5d6170");
      for (const [tier, count] of [6, 3].entries())
        for (const turn of paint.around(count))
          paint.placed([0, 0], turn, () => {
            const [long, wide] = [paint.random(0.4, 0.52) - tier * 0.16, paint.random(0.07, 0.1)];
            const foot = [
              ...line(0, -wide / 2, long * 0.72, -wide),
              ...line(long, 0, long * 0.72, wide),
              polar(Math.PI / 2, wide / 2),
            ];
            paint.facets(foot, [long * 0.7, 0], tier ? "#a5e6fb" : "#62b6e8", 0, 0.45);
          });
    },
    { under: (paint) => paint.glow([0, 0], 0.7, "#9fe0ff", "80") },
  ),
  mushrooms: wild(1, 0.04, (paint) => {
    const colour = paint.own(["#c8483a", "#b98650", "#8b6cc4"]);
    for (const [index, at] of paint.strewn(5, 0.37).entries()) {
      const radius = [0.08, 0.12, 0.09, 0.15, 0.2][index];
      paint.dome(at, radius, paint.varied(colour));
      for (const spot of paint.strewn(5, radius * 0.7))
        paint.flat(
          oval([at[0] + spot[0], at[1] + spot[1]], radius * 0.14),
          BONE,
          BONE,
          paint.ink ? 0.008 : 0,
        );
    }
  }),
  bones: wild(1, 0.02, bones, { layer: LAYERS.flat }),
  cobweb: wild(1, 0.015, cobweb, { layer: LAYERS.canopy }),
  rubble: wild(
    1,
    0.03,
    (paint) => {
      for (const at of paint.strewn(13, 0.46))
        paint.rock(at, paint.random(0.05, 0.17 - Math.hypot(...at) / 5));
      for (const at of paint.strewn(2, 0.28))
        paint.placed(at, paint.random(0, TAU), () => paint.box([0, 0], 0.28, 0.17, paint.varied("#aaa59a")));
    },
    { layer: LAYERS.flat, under: (paint) => paint.glow([0, 0], 0.62, "#57524a", "70", 0.4) },
  ),
};
