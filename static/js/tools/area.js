// Aiming an area. The server works out the cells; this says where the pointer is.
/** @import {Aim, Cell, Tool} from "../types.js" */
import { act } from "../act.js";
import { button, options, optionsForm } from "../dom.js";
import { drawAim } from "../draw/areas.js";
import { clamped, same } from "../grid.js";
import { showAim } from "../hud/aim.js";
import { gesture } from "../link.js";
import { actor, changed, isGM, state, whenNew } from "../state.js";
import { useTool } from "./index.js";

/** @type {Aim | null} */
let aim = null;
/** @type {Cell | null} */
let target = null;
/** Where a cone or line starts when no token casts it. @type {Cell | null} */
let source = null;
let pinned = false;

const pointsAway = () => ["cone", "line"].includes(options("area").shape);

/** The GM casts only from a token that they chose. */
const caster = () => (isGM() && !state.selected ? null : actor());

function fields() {
  const { shape, feet, name, ignores_cover } = options("area");
  const place = pointsAway() ? { centre: caster() ? null : source, toward: target } : { centre: target };
  const about = {
    shape,
    radius_ft: Number(feet),
    name: name.trim() || null,
    ignores_cover: Boolean(ignores_cover),
  };
  return { ...about, ...place, token: caster()?.[0] };
}

function update() {
  if (!target) return;
  gesture({ type: "aim", ...fields() }, ({ result }) => {
    aim = (target && result) ?? null;
    changed();
  });
}

/** @param {boolean} follows */
async function leave(follows) {
  const { error } = await act({ type: "add_area", ...fields(), follows });
  if (!error) useTool("select");
}

function showCard() {
  const own = caster();
  const { difficulty, shape } = options("area");
  const controls = [
    button("Leave on the mat", () => leave(false), { className: "primary" }),
    Boolean(own && shape === "burst") &&
      button("As an aura", () => leave(true), { title: `Follows ${own?.[1].name}` }),
  ];
  showAim(aim, {
    difficulty: difficulty ? Number(difficulty) : null,
    side: own?.[1].side,
    controls: pinned ? controls : [],
  });
}

export function prepareArea() {
  optionsForm("area").oninput = update;
  whenNew(
    () => [state.view.tokens, state.view.walls, state.view.terrain, state.view.table, state.selected],
    update,
  );
  whenNew(() => [aim, pinned], showCard);
}

/** @type {Tool} */
export const area = {
  hint() {
    if (pinned) return "Click to aim elsewhere · Esc lets go";
    if (!pointsAway()) return "Everyone sees your aim · Click to hold it";
    return caster() ? `From ${caster()?.[1].name} · Click to hold the aim` : "Drag from where it starts";
  },
  down({ cell }) {
    source = target = clamped(cell);
    pinned = true;
    update();
    return true;
  },
  move({ cell }, pressed) {
    if ((pinned && !pressed) || (target && same(target, clamped(cell)))) return;
    target = clamped(cell);
    update();
  },
  cancel() {
    const held = pinned;
    aim = target = source = null;
    pinned = false;
    gesture({ type: "rest" });
    return held;
  },
  draw: (pen) => aim && drawAim(pen, aim),
};
