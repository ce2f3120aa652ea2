// Other floors, showing faintly: for the GM to trace, and for anyone to look down on.
/** @import {Area, Pen, Token, View} from "../../core/types.js" */
import { corners, middle } from "../../core/grid.js";
import { latestOnly } from "../../core/link.js";
import { changed, isGM, state, whenNew } from "../../core/state.js";
import { lookOf } from "../../draw/area_looks.js";
import { cached, fillPath, pathOf, regionOf, stroke } from "../../draw/pen.js";
import { drawPiece } from "../../draw/tokens.js";

/** @typedef {Pick<View, "walls" | "terrain"> & {areas: Pick<Area, "cells" | "look">[], tokens: Token[]}} Floor */

const [askForMap, askForPlay] = [latestOnly(), latestOnly()];
const FAR = 1e4;

/** @type {{over: string, floors: ReturnType<typeof shapesOf>[]} | null} */
let traced = null;
/** @type {{over: string, floors: Floor[]} | null} */
let inPlay = null;

/** @param {Floor} floor */
function shapesOf({ walls, terrain }) {
  const painted = Object.values(terrain).flat();
  /** @param {boolean} standing */
  const cells = (standing) => painted.flatMap(({ look, cells }) => (Boolean(look) === standing ? cells : []));
  /** @param {boolean} opening */
  const lines = (opening) =>
    Object.values(walls).flatMap(({ kind, points }) => (kind.endsWith("wall") === opening ? [] : [points]));
  return {
    ground: regionOf(cells(false)),
    things: regionOf(cells(true)),
    walls: pathOf(lines(false)),
    doors: pathOf(lines(true)),
  };
}

/** All that is not painted, to be clipped "evenodd". */
const airRound = cached((/** @type {View["terrain"]} */ terrain) => {
  const painted = Object.values(terrain).flatMap((chunk) => chunk.flatMap(({ cells }) => cells));
  const air = pathOf(painted.map(corners), true);
  air.rect(-FAR, -FAR, 2 * FAR, 2 * FAR);
  return air;
});

export function watchUnderlay() {
  const isAloft = () => state.link === "up" && state.view.scene.base === "air";
  whenNew(
    () => [state.view.scene, state.view.scenes, state.link],
    () => {
      const { id, base } = state.view.scene;
      // The ground floor is what the others are traced from.
      if (!(isAloft() || (isGM() && base === "rock" && state.link === "up"))) return;
      askForMap({ type: "underlay" }, ({ result }) => {
        traced = result ? { over: id, floors: result.floors.map(shapesOf) } : null;
        changed();
      });
    },
  );
  whenNew(
    () => [state.view, state.view.seq, state.link],
    () => {
      const { id } = state.view.scene;
      if (!isAloft()) return;
      askForPlay({ type: "underlay", map: false }, ({ result }) => {
        inPlay = result ? { over: id, floors: result.floors } : null;
        changed();
      });
    },
  );
}

/** @param {Pen} pen */
function drawTracing(pen) {
  const ink = state.view.scene.base === "rock" ? "#e8dcff" : "#4b3a78";
  // Fainter in play, when it would be taken for this floor's own.
  pen.globalAlpha = isGM() && state.tool !== "select" ? 1 : 0.55;
  for (const floor of traced?.floors ?? []) {
    fillPath(pen, floor.ground, `${ink}1c`);
    fillPath(pen, floor.things, `${ink}40`);
    stroke(pen, floor.walls, `${ink}80`, 0.08);
    stroke(pen, floor.doors, `${ink}80`, 0.05, [0.12, 0.12]);
  }
}

/** @param {Pen} pen */
function drawPlay(pen) {
  for (const { areas, tokens } of inPlay?.floors ?? []) {
    pen.globalAlpha = 0.45;
    for (const { cells, look } of areas) lookOf(look).paint(pen, cells);
    pen.globalAlpha = 0.35;
    for (const token of tokens) drawPiece(pen, token, middle(token));
  }
}

/** Only the GM's tracing shows through this floor's own ground. @param {Pen} pen */
export function drawUnderlay(pen) {
  const { scene, terrain } = state.view;
  if (state.throughEyes || traced?.over !== scene.id) return;
  pen.save();
  if (isGM()) drawTracing(pen);
  if (scene.base === "air" && !scene.backdrop) {
    pen.clip(airRound(terrain), "evenodd");
    if (!isGM()) drawTracing(pen);
    if (inPlay?.over === scene.id) drawPlay(pen);
  }
  pen.restore();
}
