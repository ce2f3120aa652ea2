// The shapes that props are made of: each is shaded by the sun, outlined, and coloured as the theme has it.
/** @import {Pen, Point} from "../../core/types.js" */
import { PAPER } from "../map/themes.js";
import { hash, noise } from "../noise.js";
import { fillPath, INK, pathOf, stroke, TAU } from "../pen.js";

/**
 * @typedef {object} Drawing Round (0, 0). At no turn its length lies across, and its back is at the top.
 * @property {(paint: Painter) => void} draw
 * @property {(paint: Painter) => void} [under] What it does to the ground, which casts no shadow.
 * @property {Point} [frame] The size that it is drawn at, to be stretched. With none it lays itself out.
 * @property {number} [shadow] How far that falls, in cells.
 * @property {number} [layer] One of `LAYERS`.
 * @property {boolean} [wild] It has no exact size or turn to keep to, so many can share a sprite.
 * @property {boolean} [long] A drag that places it sets its length.
 * @property {boolean} [backed] A drag that places it points its front, and not its length.
 * @property {boolean} [snowy] Snow settles on it.
 */

export const LAYERS = { deck: 0, flat: 1, seat: 2, standing: 3, canopy: 4 };
export const [WOOD, DARK_WOOD, PALE_WOOD] = ["#a9784a", "#6b4527", "#d2ad78"];
export const [STONE, IRON, BRASS, LINEN, SNOW] = ["#a3a099", "#4d5058", "#d9ae4a", "#e6dabb", "#f3f7fb"];
const [SUNLIT, SHADED] = [
  [255, 248, 220],
  [22, 18, 26],
];

/** @param {string} colour As #rrggbb. */
const channels = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/** Lighter, or below 0 darker. @param {string} colour @param {number} by From -1 to 1. */
export function tone(colour, by) {
  const end = by < 0 ? SHADED : SUNLIT;
  const mixed = channels(colour).map((each, index) => Math.round(each + (end[index] - each) * Math.abs(by)));
  return `#${mixed.map((each) => each.toString(16).padStart(2, "0")).join("")}`;
}

/** @param {number} turn In radians. @param {number} far @param {Point} from @returns {Point} */
export const polar = (turn, far, [x, y] = [0, 0]) => [x + Math.cos(turn) * far, y + Math.sin(turn) * far];

/** @param {Point} at @param {number} across @param {number} down */
export function oval([x, y], across, down = across, turn = 0) {
  const path = new Path2D();
  path.ellipse(x, y, Math.abs(across), Math.abs(down), turn, 0, TAU);
  return path;
}

/** @param {Point} at Its middle. @param {number} width @param {number} height @param {number | number[]} corner */
export function oblong([x, y], width, height, corner = 0.02) {
  const path = new Path2D();
  path.roundRect(x - width / 2, y - height / 2, width, height, corner);
  return path;
}

/** The middles of equal parts of a length round 0, each about `step` long. @param {number} length @param {number} step */
export function spaced(length, step) {
  const count = Math.max(1, Math.round(length / step));
  return Array.from({ length: count }, (_, index) => ((index + 0.5) / count - 0.5) * length);
}

export class Painter {
  /**
   * @param {Pen} pen @param {Point} size @param {number} sun The way to it, in radians.
   * @param {number} seed @param {string} theme @param {number} edge An outline's width.
   */
  constructor(pen, [width, height], sun, seed, theme, edge) {
    this.pen = pen;
    this.w = width;
    this.h = height;
    this.sun = sun;
    this.seed = seed;
    this.drawn = 0;
    this.edge = edge;
    this.ink = theme === "ink";
    this.snow = theme === "snow";
  }

  random(low = 0, high = 1) {
    return low + hash(this.seed, this.drawn++) * (high - low);
  }

  /** @template T @param {T[]} choices */
  pick(choices) {
    return choices[Math.floor(this.random(0, choices.length))];
  }

  /** Unlike `pick`, never the same for two of a kind's variants. @template T @param {T[]} choices */
  own(choices) {
    return choices[this.seed % choices.length];
  }

  /** @param {string} colour */
  varied(colour, by = 0.08) {
    return tone(colour, this.random(-by, by));
  }

  /** Turns spread round a circle, each a little out of place. @param {number} count */
  around(count, play = 0.3) {
    const start = play && this.random(0, TAU);
    return Array.from({ length: count }, (_, at) => start + ((at + this.random(-play, play)) / count) * TAU);
  }

  /** Points spread evenly over a disc, from its rim inwards. @param {number} count @param {number} radius */
  strewn(count, radius) {
    const start = this.random(0, TAU);
    return Array.from({ length: count }, (_, at) =>
      polar(start + at * 2.4 + this.random(-0.3, 0.3), radius * Math.sqrt(1 - (at + 0.5) / count)),
    );
  }

  /** How squarely a slope that falls this way faces the sun, from -1 to 1. @param {number} turn */
  facing(turn) {
    return Math.cos(turn - this.sun);
  }

  /** Draw about another point, and turned. @param {Point} at @param {number} turn @param {() => void} draw */
  placed(at, turn, draw, scale = 1) {
    const { pen, sun, edge } = this;
    pen.save();
    pen.translate(...at);
    pen.rotate(turn);
    pen.scale(scale, scale);
    Object.assign(this, { sun: sun - turn, edge: edge / scale });
    draw();
    Object.assign(this, { sun, edge });
    pen.restore();
  }

  /** @param {Path2D} path @param {() => void} draw */
  inside(path, draw) {
    this.pen.save();
    this.pen.clip(path);
    draw();
    this.pen.restore();
  }

  /** Colour with no outline, of which a line drawing has none. @param {Path2D} path @param {string | CanvasGradient} colour */
  wash(path, colour) {
    if (this.ink) return;
    this.pen.fillStyle = colour;
    this.pen.fill(path);
  }

  /** A wash that fades out. @param {Point} at @param {number} radius @param {string} colour @param {string} alpha Two hex digits. */
  glow(at, radius, colour, alpha, core = 0) {
    const fade = this.pen.createRadialGradient(...at, radius * core, ...at, radius);
    fade.addColorStop(0, colour + alpha);
    fade.addColorStop(1, `${colour}00`);
    this.wash(oval(at, radius), fade);
  }

  /** @param {Point[][] | Path2D} lines @param {string} colour */
  lines(lines, colour, width = this.edge * 0.6) {
    stroke(this.pen, lines, this.ink ? INK : colour, this.ink ? Math.min(width, this.edge * 0.6) : width);
  }

  /** @param {Path2D} path @param {string} colour Of what it goes round. */
  outline(path, colour, width = this.edge) {
    stroke(this.pen, path, this.ink ? INK : tone(colour, -0.68), width);
  }

  /** The shadow of a part on the parts under it. @param {Path2D} path @param {number} far */
  cast(path, far) {
    if (!far) return;
    this.placed(polar(this.sun, -far), 0, () => {
      this.pen.globalCompositeOperation = "source-atop";
      this.wash(path, "#16121a45");
    });
  }

  /** @param {Path2D} path @param {string} colour @param {string | CanvasGradient} shading */
  flat(path, colour, shading = colour, width = this.edge) {
    const dark = Math.max(...channels(colour)) < 64;
    this.pen.fillStyle = this.ink ? (dark ? "#8b8474" : PAPER) : shading;
    this.pen.fill(path);
    if (width) this.outline(path, colour, width);
  }

  /** With a flat top, and a rim that catches the light. @param {Path2D} path @param {string} colour @param {() => void} [marks] */
  slab(path, colour, marks, lift = 0.04) {
    this.cast(path, lift);
    this.flat(path, colour, colour, 0);
    this.inside(path, () => {
      marks?.();
      if (this.ink) return;
      for (const [way, rim] of /** @type {const} */ ([
        [1, "#16121a38"],
        [-1, "#fff8dc55"],
      ])) {
        const outside = oblong([0, 0], 99, 99);
        const [e, f] = polar(this.sun, way * this.edge * 1.7);
        outside.addPath(path, { e, f });
        this.pen.fillStyle = rim;
        this.pen.fill(outside, "evenodd");
      }
    });
    this.outline(path, colour);
  }

  /** @param {Point} at @param {number} width @param {number} height @param {string} colour */
  box(at, width, height, colour, corner = 0.02) {
    this.slab(oblong(at, width, height, corner), colour);
  }

  /** @param {Point} at @param {number} radius @param {string} colour */
  disc(at, radius, colour) {
    this.slab(oval(at, radius), colour, undefined, Math.min(0.04, radius / 3));
  }

  /** Rounded on top. @param {Point} at @param {number} radius @param {string} colour */
  dome(at, radius, colour, path = oval(at, radius), width = Math.min(this.edge, radius / 3.5)) {
    const light = this.pen.createRadialGradient(
      ...polar(this.sun, radius * 0.45, at),
      0,
      ...at,
      radius * 1.15,
    );
    for (const [stop, by] of [0.3, 0, -0.34].entries()) light.addColorStop(stop / 2, tone(colour, by));
    this.cast(path, Math.min(0.06, radius / 4));
    this.flat(path, colour, light, width);
  }

  /** A pole, a bone or a rope. @param {Point[][] | Path2D} lines @param {string} colour @param {number} width */
  rod(lines, colour, width) {
    const path = lines instanceof Path2D ? lines : pathOf(lines);
    this.outline(path, colour, width + this.edge * 1.4);
    stroke(this.pen, path, this.ink ? PAPER : colour, width);
    if (!this.ink)
      this.placed(polar(this.sun, width / 4), 0, () => this.lines(path, tone(colour, 0.25), width / 3));
  }

  /** A rough ring of points. @param {Point} at @param {number} radius @param {number} count */
  ring(at, radius, count, rough = 0.15) {
    return this.around(count).map((turn) => polar(turn, radius * this.random(1 - rough, 1), at));
  }

  /** An outline of lobes, as of leaves or a drift. @param {Point} at @param {number} radius @param {number} count */
  lobed(at, radius, count, bulge = 0.5) {
    const points = this.ring(at, radius * (1 - bulge * (2.4 / count)), count);
    const path = new Path2D();
    path.moveTo(...points[count - 1]);
    for (const [index, [x, y]] of points.entries()) {
      const [fromX, fromY] = points[(index + count - 1) % count];
      const [outX, outY] = [(y - fromY) * bulge, (fromX - x) * bulge];
      path.bezierCurveTo(fromX + outX, fromY + outY, x + outX, y + outY, x, y);
    }
    return path;
  }

  /** Faces that rise from an outline to a point, or to a flat top. @param {Point[]} foot @param {Point} peak @param {string} colour */
  facets(foot, peak, colour, top = 0, contrast = 0.3) {
    const whole = pathOf([foot], true);
    const rim = foot.map(([x, y]) => {
      const share = top * this.random(0.75, 1.2);
      return /** @type {Point} */ ([peak[0] + (x - peak[0]) * share, peak[1] + (y - peak[1]) * share]);
    });
    this.cast(whole, 0.03);
    this.flat(whole, colour, tone(colour, 0.14), 0);
    for (const [index, a] of foot.entries()) {
      const next = (index + 1) % foot.length;
      const b = foot[next];
      const lit = this.facing(Math.atan2(a[0] - b[0], b[1] - a[1]));
      const face = pathOf([[a, b, rim[next], rim[index]]], true);
      this.wash(face, tone(colour, (lit - 0.15) * contrast));
      if (this.ink && lit < 0.2) this.lines(face, INK, this.edge * 0.4);
    }
    this.outline(whole, colour);
  }

  /** @param {Point} at @param {number} radius */
  rock(at, radius, colour = "#96938b") {
    const foot = this.ring(at, radius, radius > 0.2 ? 9 : 6, 0.2);
    const { edge } = this;
    this.edge = Math.min(edge, radius / 5);
    this.facets(foot, polar(this.sun, radius * 0.15, at), this.varied(colour, 0.1), 0.55);
    this.edge = edge;
  }

  /** Boards that lie across, to fill a box round (0, 0). @param {number} width @param {number} height @param {string} colour */
  boards(width, height, colour, step = 0.22) {
    const rows = spaced(height, step);
    const wide = height / rows.length;
    for (const y of rows) {
      this.wash(oblong([0, y], width, wide, 0), this.varied(colour));
      const grain = spaced(width, 0.5).map((x) => {
        const from = /** @type {Point} */ ([x + this.random(-0.3, 0), y + this.random(-0.3, 0.3) * wide]);
        return [from, polar(this.random(-0.03, 0.03), this.random(0.15, 0.4), from)];
      });
      if (!this.ink) this.lines(grain, `${tone(colour, -0.5)}40`, 0.012);
    }
    const seams = rows
      .slice(1)
      .map((y) => [-1, 1].map((end) => polar(0, (end * width) / 2, [0, y - wide / 2])));
    this.lines(seams, `${tone(colour, -0.6)}b0`, 0.016);
  }

  /** A top of boards. @param {Point} at @param {number} width @param {number} height */
  boarded(at, width, height, colour = WOOD, step = 0.22) {
    this.placed(at, 0, () =>
      this.slab(oblong([0, 0], width, height, 0.03), colour, () => this.boards(width, height, colour, step)),
    );
  }

  /** @param {Point} at @param {number} radius */
  flame(at, radius) {
    this.glow(at, radius * 1.7, "#ff9a2e", "90");
    for (const [index, colour] of ["#f06a1d", "#ffab2e", "#ffe47a"].entries()) {
      const far = radius * (1 - index * 0.27);
      const path = new Path2D();
      const tips = this.around(7 - index);
      path.moveTo(...polar(tips[tips.length - 1], far, at));
      for (const turn of tips)
        path.quadraticCurveTo(...polar(turn - 0.55, far * 0.68, at), ...polar(turn, far, at));
      this.flat(path, colour, colour, this.ink ? this.edge / 2 : 0);
    }
    this.wash(oval(at, radius * 0.17), "#fffbe6");
  }

  /** @param {Point} at @param {number} radius */
  water(at, radius, colour = "#4f9ab8") {
    const pool = oval(at, radius);
    this.flat(pool, colour, tone(colour, -0.35), 0);
    this.inside(pool, () => this.wash(oval(polar(this.sun, -radius * 0.2, at), radius), colour));
    for (const share of [0.45, 0.72]) {
      const [ripple, from] = [new Path2D(), this.sun + this.random(2, 3)];
      ripple.arc(...at, radius * share, from, from + 1.3);
      this.lines(ripple, `${tone(colour, 0.7)}b0`);
    }
    this.outline(pool, colour);
  }

  /** Drifts on whatever has been drawn, thickest along its middle. */
  settleSnow() {
    const { pen, w, h } = this;
    const [drifts, size] = [new Path2D(), Math.max(Math.min(w, h, 2) * 0.085, Math.sqrt(w * h) / 30)];
    for (const x of spaced(w * 0.85, size))
      for (const y of spaced(h * 0.8, size)) {
        const out = Math.hypot(x / w, (y / h) * 1.4);
        const depth = noise(x / size / 3.5, y / size / 2.5, this.seed) * 0.6 + 0.42 - out * 1.5;
        const at = polar(this.random(0, TAU), size * 0.3, [x, y]);
        const wide = size * Math.min(1.1, 0.55 + depth);
        if (depth > 0.03) drifts.addPath(oval(at, wide * 1.9, wide, this.random(-0.2, 0.2)));
      }
    pen.save();
    pen.globalCompositeOperation = "source-atop";
    this.placed(polar(this.sun, -0.025), 0, () => fillPath(pen, drifts, "#6f87a880"));
    fillPath(pen, drifts, `${SNOW}e6`);
    pen.restore();
  }
}
