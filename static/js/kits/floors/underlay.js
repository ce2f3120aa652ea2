// The next floor, showing faintly for the GM to trace.
/** @import {Pen, View} from "../../core/types.js" */
import { latestOnly } from "../../core/link.js";
import { changed, isGM, state, whenNew } from "../../core/state.js";
import { fillPath, pathOf, regionOf, stroke } from "../../draw/pen.js";

const askLatest = latestOnly();

/** @type {{over: string, ground: Path2D, things: Path2D, walls: Path2D, doors: Path2D} | null} */
let traced = null;

/** @param {Pick<View, "walls" | "terrain">} floor */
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

const shows = () => !state.throughEyes && traced?.over === state.view.scene.id;

export function watchUnderlay() {
  if (!isGM()) return;
  whenNew(
    () => [state.view.scene, state.view.scenes, state.link],
    () => {
      const { id, base } = state.view.scene;
      // The ground floor is what the others are traced from.
      if (base === "field" || state.link !== "up") return;
      askLatest({ type: "underlay" }, ({ result }) => {
        traced = result?.scene ? { over: id, ...shapesOf(result) } : null;
        changed();
      });
    },
  );
}

/** @param {Pen} pen */
export function drawUnderlay(pen) {
  if (!(traced && shows())) return;
  const ink = state.view.scene.base === "rock" ? "#e8dcff" : "#4b3a78";
  // Fainter in play, when it would be taken for this floor's own.
  pen.globalAlpha = state.tool === "select" ? 0.45 : 1;
  fillPath(pen, traced.ground, `${ink}1c`);
  fillPath(pen, traced.things, `${ink}40`);
  stroke(pen, traced.walls, `${ink}80`, 0.08);
  stroke(pen, traced.doors, `${ink}80`, 0.05, [0.12, 0.12]);
  pen.globalAlpha = 1;
}
