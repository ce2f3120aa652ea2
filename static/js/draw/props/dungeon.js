// What stands in a temple, a crypt or a prison.
/** @import {Drawing, Painter} from "./painter.js" */
import { boxOf } from "../../core/grid.js";
import { line } from "../pen.js";
import { candle, openBook } from "./furniture.js";
import { BRASS, DARK_WOOD, IRON, oblong, oval, polar, STONE, spaced, tone } from "./painter.js";

const [MARBLE, VELVET] = ["#c9c6bc", "#9c2f33"];

/** A column's base, and its shaft up to where it is cut. @param {Painter} paint @param {number} radius */
function column(paint, radius) {
  paint.box([0, 0], radius * 2, radius * 2, tone(STONE, -0.15), 0.05);
  paint.dome([0, 0], radius * 0.94, STONE);
  paint.dome([0, 0], radius * 0.76, MARBLE, paint.lobed([0, 0], radius * 0.8, 16, 0.4), paint.edge * 0.7);
}

/** @param {Painter} paint */
function statue(paint) {
  paint.box([0, 0], 0.92, 0.92, tone(STONE, -0.25), 0.06);
  paint.disc([0, 0], 0.41, tone(STONE, -0.08));
  paint.dome(
    [0, -0.08],
    0.3,
    tone(MARBLE, -0.12),
    new Path2D("M-.27-.04Q-.33-.3-.14-.29Q0-.36.14-.29Q.33-.3.27-.04Z"),
  );
  paint.rod(new Path2D("M-.22-.03-.19.13-.03.19M.22-.03.19.13.03.19"), MARBLE, 0.075);
  paint.flat(new Path2D("M-.035.2V.4L0 .47.035.4V.2Z"), tone(MARBLE, 0.3), undefined, 0.018);
  paint.rod([line(-0.09, 0.25, 0.09, 0.25)], MARBLE, 0.02);
  paint.dome([0, -0.05], 0.28, MARBLE, oval([0, -0.05], 0.28, 0.125));
  paint.dome([0, -0.02], 0.115, tone(MARBLE, 0.2));
}

/** @param {Painter} paint */
function sarcophagus(paint) {
  paint.box([0, 0], 1.94, 0.9, tone(STONE, -0.2), 0.04);
  paint.slab(new Path2D("M-.87-.25-.5-.38.87-.27V.27L-.5.38-.87.25Z"), STONE);
  paint.dome([0.1, 0], 0.7, MARBLE, new Path2D("M-.46-.2Q-.3-.28 0-.2L.72-.12V.12L0 .2Q-.3.28-.46.2Z"));
  paint.dome([-0.6, 0], 0.135, MARBLE);
  paint.rod(new Path2D("M-.12 0H.58M-.02-.1V.1"), tone(STONE, -0.1), 0.03);
  paint.rod(new Path2D("M-.38-.17-.2-.15-.14-.02M-.38.17-.2.15-.14.02"), MARBLE, 0.05);
  paint.lines(new Path2D("M.66-.28.7-.19.77-.16"), "#3d3a38");
}

/** @param {Painter} paint */
function cage(paint) {
  const [x, y] = [paint.w * 0.46, paint.h * 0.46];
  paint.boarded([0, 0], x * 2, y * 2, "#5f4c38");
  const straw = paint.strewn(26, Math.min(x, y) * 0.7).map((at) => [at, polar(paint.random(0, 6), 0.16, at)]);
  paint.lines(straw, "#c9a955", 0.014);
  paint.rod(
    spaced(x * 1.7, 0.19).map((at) => line(at, -y, at, y)),
    "#747983",
    0.022,
  );
  paint.rod([line(-x, 0, x, 0)], IRON, 0.035);
  paint.rod(oblong([0, 0], x * 2, y * 2), IRON, 0.05);
  for (const at of boxOf([-x, -y], [x, y])) paint.dome(at, 0.055, IRON);
  paint.box([0, y], 0.14, 0.1, BRASS);
}

/** @type {Record<string, Drawing>} */
export const DUNGEON = {
  pillar: {
    frame: [0.9, 0.9],
    shadow: 0.13,
    draw(paint) {
      column(paint, 0.43);
      paint.disc([0, 0], 0.22, MARBLE);
    },
  },
  broken_pillar: {
    frame: [1, 1],
    snowy: true,
    draw(paint) {
      column(paint, 0.39);
      paint.facets(paint.ring([0, 0], 0.26, 8, 0.3), [0.06, -0.05], STONE, 0.35);
      for (const turn of paint.around(7).slice(3))
        paint.rock(polar(turn, 0.41), paint.random(0.07, 0.12), MARBLE);
    },
  },
  statue: { backed: true, frame: [1, 1], draw: statue, shadow: 0.12 },
  altar: {
    backed: true,
    draw(paint) {
      const { w, h } = paint;
      paint.box([0, 0], w * 0.97, h * 0.94, tone(STONE, -0.2), 0.04);
      paint.box([0, 0], w * 0.97 - 0.16, h * 0.94 - 0.16, MARBLE, 0.03);
      const cloth = Math.min(0.7, w * 0.4);
      paint.slab(oblong([0, 0], cloth, h * 0.86, 0), VELVET, () => {
        paint.lines(oblong([0, 0], cloth - 0.12, h * 2), BRASS, 0.025);
      });
      if (Math.min(w, h) < 0.6) return;
      openBook(paint, [0, 0], 0);
      for (const x of [-0.33 * w, 0.33 * w]) {
        paint.disc([x, 0], 0.11, BRASS);
        candle(paint, [x, 0]);
      }
    },
  },
  sarcophagus: { frame: [2, 1], draw: sarcophagus },
  gravestone: {
    backed: true,
    frame: [1, 1],
    shadow: 0.05,
    snowy: true,
    draw(paint) {
      paint.dome([0, 0.12], 0.4, "#7a634a", oblong([0, 0.12], 0.46, 0.7, 0.2), paint.edge / 2);
      for (const [x, y] of paint.strewn(8, 0.17)) paint.wash(oval([x, 0.16 + y * 1.5], 0.02), "#4a3a2a");
      paint.placed([0, -0.26], paint.random(-0.12, 0.12), () => {
        paint.box([0, 0.1], 0.66, 0.16, tone(STONE, -0.2));
        paint.slab(oblong([0, -0.04], 0.52, 0.38, [0.22, 0.22, 0, 0]), paint.varied(STONE));
        paint.lines(new Path2D("M-.08-.09H.08M-.14-.01H.14M-.1.07H.1"), "#4a4742", 0.022);
      });
    },
  },
  throne: {
    backed: true,
    frame: [1, 1],
    shadow: 0.1,
    draw(paint) {
      paint.box([0, 0], 0.96, 0.96, tone(STONE, -0.15), 0.08);
      paint.box([0, 0], 0.66, 0.7, DARK_WOOD);
      paint.dome([0, 0.05], 0.34, VELVET, oblong([0, 0.05], 0.5, 0.54, 0.08));
      for (const x of [-0.31, 0.31]) {
        paint.box([x, 0], 0.11, 0.62, BRASS, 0.04);
        paint.dome([x, 0.3], 0.075, BRASS);
      }
      paint.slab(new Path2D("M-.4-.2V-.42L-.2-.35 0-.47.2-.35.4-.42V-.2Z"), BRASS);
      paint.dome([0, -0.31], 0.05, "#3b7fd1");
    },
  },
  cage: { draw: cage, shadow: 0.09 },
  brazier: {
    frame: [0.8, 0.8],
    under: (paint) => paint.glow([0, 0], 0.8, "#ffa63d", "80"),
    draw(paint) {
      for (const turn of paint.around(3, 0)) paint.rod([[[0, 0], polar(turn - 1.57, 0.37)]], IRON, 0.06);
      paint.disc([0, 0], 0.32, "#8a6a3a");
      paint.flat(oval([0, 0], 0.25), "#3a1f17");
      for (const at of paint.ring([0, 0], 0.2, 9)) paint.dome(at, 0.05, paint.pick(["#b8401a", "#3a2a26"]));
      paint.flame([0, 0], 0.22);
    },
  },
  torch: {
    backed: true,
    frame: [0.5, 0.5],
    shadow: 0.04,
    under: (paint) => paint.glow([0, 0.05], 0.48, "#ffa63d", "90"),
    draw(paint) {
      paint.box([0, -0.21], 0.24, 0.07, IRON);
      paint.rod([line(0, -0.19, 0, 0.04)], DARK_WOOD, 0.06);
      paint.disc([0, 0.06], 0.09, IRON);
      paint.flame([0, 0.06], 0.16);
    },
  },
};
