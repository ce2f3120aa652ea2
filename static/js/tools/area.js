// Aiming an area. The server works out the cells; this says where the pointer is.
/** @import {Aim, Button, Cell, Request, Tool} from "../types.js" */
import { act } from "../act.js";
import { bringIntoView, canvas } from "../camera.js";
import { button, byId, el, options, optionsForm } from "../dom.js";
import { drawAim } from "../draw/areas.js";
import { centre, clamped, same } from "../grid.js";
import { showAim } from "../hud/aim.js";
import { fieldsOf, realDiceRow } from "../hud/inputs.js";
import { gesture, latestOnly } from "../link.js";
import { actor, changed, isGM, state, whenNew } from "../state.js";
import { Click, forKeys } from "./hints.js";
import { useTool } from "./index.js";

/** @type {Aim | null} */
let aim = null;
/** @type {Cell | null} */
let target = null;
/** Where a cone or line starts when no token casts it. @type {Cell | null} */
let source = null;
let pinned = false;
let problem = "";
/** What the rule set says of each token caught. @type {Record<string, string>} */
let outlooks = {};
/** @type {Record<string, string>} */
let typed = {};
const askOutlooks = latestOnly();

const pointsAway = () => ["cone", "line"].includes(options("area").shape);

/** The GM casts only from a token that they chose. */
const caster = () => (isGM() && !state.selected ? null : actor());

function fields() {
  const { shape, radius_ft, name, ignores_cover } = options("area");
  const place = pointsAway() ? { centre: caster() ? null : source, toward: target } : { centre: target };
  const about = {
    shape,
    radius_ft: Number(radius_ft),
    name: name.trim() || null,
    ignores_cover: Boolean(ignores_cover),
  };
  return { ...about, ...place, token: caster()?.[0] };
}

/** The aim as the rule set's own command, such as a blast. */
function casting() {
  const { difficulty, damage } = options("area");
  return { ...fields(), difficulty: Number(difficulty), damage };
}

function update() {
  if (!target) return;
  gesture({ type: "aim", ...fields() }, ({ result, error }) => {
    aim = (target && result) ?? null;
    problem = error?.message.replace("radius_ft", "Feet") ?? "";
    changed();
  });
  const preview = state.view.table.free_area?.preview;
  if (!preview) return;
  askOutlooks({ ...casting(), type: preview }, ({ result }) => {
    outlooks = result?.tokens ?? {};
    changed();
  });
}

/** @param {Request} command */
async function finish(command) {
  const { error } = await act(command);
  if (!error) useTool("select");
}

/** Aim one of a sheet's own areas. @param {Button} action */
export function startCasting({ command }) {
  useTool("area", false);
  for (const [name, value] of Object.entries(command)) {
    const control = optionsForm("area").elements.namedItem(name);
    if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = value === true;
    else if (control) Object.assign(control, { value });
  }
}

function showCard() {
  const [own, cast] = [caster(), state.view.table.free_area];
  const { difficulty, damage, shape } = options("area");
  /** @param {boolean} follows */
  const leave = (follows) => () => finish({ type: "add_area", ...fields(), follows });
  const buttons = [
    cast &&
      button(cast.label, () => finish({ ...cast.command, ...casting(), ...fieldsOf(typed) }), {
        className: "primary wide",
      }),
    button("Leave on the mat", leave(false)),
    own && shape === "burst" && button("As an aura", leave(true), { title: `Follows ${own[1].name}` }),
  ];
  const controls = pinned
    ? [Boolean(cast) && realDiceRow(typed), el("div", { className: "row" }, ...buttons)]
    : [];
  const detail = cast ? `${damage} · difficulty ${difficulty}` : "";
  showAim(aim, { detail, outlooks, side: own?.[1].side, controls });
}

/** On a phone, the options would hide who is caught. */
function foldOptions() {
  if (pinned && optionsForm("area").offsetWidth > canvas.clientWidth / 2) byId("fold").ariaExpanded = "false";
}

export function prepareArea() {
  optionsForm("area").oninput = update;
  whenNew(
    () => [state.view.tokens, state.view.walls, state.view.terrain, state.view.table, state.selected],
    update,
  );
  whenNew(() => [aim, pinned, outlooks], showCard);
  whenNew(() => [pinned, target], foldOptions);
}

/** @type {Tool} */
export const area = {
  hint() {
    if (problem && target) return problem;
    if (pinned) return `${Click} to aim elsewhere${forKeys(" · Esc lets go")}`;
    if (!pointsAway()) return `Everyone sees your aim · ${Click} to hold it`;
    return caster() ? `From ${caster()?.[1].name} · ${Click} to hold the aim` : "Drag from where it starts";
  },
  down({ cell }) {
    source = target = clamped(cell);
    pinned = true;
    update();
    return true;
  },
  rest: (spot) => area.down(spot),
  move({ cell }, pressed) {
    if ((pinned && !pressed) || (target && same(target, clamped(cell)))) return;
    target = clamped(cell);
    update();
  },
  // On a phone the card takes room from the mat.
  up: ({ touch }) => touch && setTimeout(() => target && bringIntoView(centre(target)), 250),
  cancel() {
    const held = pinned;
    aim = target = source = null;
    pinned = false;
    typed = {};
    gesture({ type: "rest" });
    return held;
  },
  draw: (pen) => aim && drawAim(pen, aim),
};
