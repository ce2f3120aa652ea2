// Aiming an area. The server works out the cells; this says where the pointer is.
/** @import {Aim, Button, Cell, Input, Refusal, Request, Tool} from "../../core/types.js" */

import { bringIntoView, canvas } from "../../core/camera.js";
import { button, byId, el, optionOf, options, optionsForm, quiet } from "../../core/dom.js";
import { centre, clamped, same } from "../../core/grid.js";
import { gesture, latestOnly } from "../../core/link.js";
import { unitName } from "../../core/scale.js";
import { actor, changed, isGM, state, whenNew } from "../../core/state.js";
import { coverOf, drawAim, wayOut } from "../../draw/areas.js";
import { Click, forKeys, useTool } from "../../tools/toolbox.js";
import { act, anywayButton } from "../../ui/act.js";
import { setContents } from "../../ui/contents.js";
import { fieldsOf, inputRow, realDiceRow } from "../../ui/inputs.js";
import { toast } from "../../ui/notices.js";
import { holdsNumber, lengthIn, numberIn, setLength, wanted } from "../../ui/numbers.js";

/** @type {Aim | null} */
let aim = null;
/** @type {Cell | null} */
let target = null;
/** Where a cone or line starts when no token casts it. @type {Cell | null} */
let source = null;
let pinned = false;
let problem = "";
/**
 * What the rule set says of casting it, and of each token caught.
 * @type {{tokens?: Record<string, string>, note?: string, inputs?: Input[], refusal?: Omit<Refusal, "code"> | null}}
 */
let odds = {};
/** The token that the GM has chosen to cast from. */
let chosen = "";
/** Whether the action in hand was taken up in spite of a rule. */
let bending = false;
/** @type {Record<string, string>} */
let typed = {};
const askOutlooks = latestOnly();

const pointsAway = () => ["cone", "line"].includes(options("area").shape);

/** The GM's selection follows the turn, so it says nothing of who casts. @returns {ReturnType<typeof actor>} */
function caster() {
  if (!isGM()) return actor();
  return state.view.tokens[chosen] ? [chosen, state.view.tokens[chosen]] : null;
}

/** @param {string} name */
const controlNamed = (name) => optionsForm("area").elements.namedItem(name);

const lacking = () => (options("area").difficulty.trim() === "" ? "Type a difficulty." : "");

const sizeField = () => optionOf("area", "radius_ft");

function fields() {
  const { shape, name, ignores_cover } = options("area");
  const place = pointsAway() ? { centre: caster() ? null : source, toward: target } : { centre: target };
  const size = { shape, radius_ft: lengthIn(sizeField()) };
  const about = { name: name.trim() || null, ignores_cover: Boolean(ignores_cover) };
  return { ...size, ...about, ...place, token: caster()?.[0] };
}

/** The aim as the rule set's own command, such as a blast. */
function casting() {
  const { difficulty, damage } = options("area");
  return { ...fields(), difficulty: numberIn(difficulty), damage, ...(bending && { anyway: true }) };
}

function update() {
  if (!target) return;
  if (!holdsNumber(sizeField())) {
    aim = null;
    problem = `${unitName()}: type ${wanted(sizeField().dataset)}.`;
    gesture({ type: "rest" });
    return changed();
  }
  gesture({ type: "aim", ...fields() }, ({ result, error }) => {
    aim = (target && result) ?? null;
    problem = error?.message.replace("radius_ft", unitName()) ?? "";
    changed();
  });
  const cast = state.view.table.free_area;
  if (!cast) return;
  askOutlooks({ type: "preview", command: { ...cast.command, ...casting() } }, ({ result, error }) => {
    odds = result ?? { inputs: odds.inputs, refusal: { message: lacking() || (error?.message ?? "") } };
    changed();
  });
}

/** @param {Request} command */
const finish = (command) => act(command, () => useTool("select"));

/** Aim one of a sheet's own areas. @param {{token: string, action: Button}} subject */
function startCasting({ token, action: { command } }) {
  chosen = token;
  bending = command.anyway === true;
  changed();
  for (const [name, value] of Object.entries(command)) {
    const control = controlNamed(name);
    if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = value === true;
    else if (control === sizeField()) setLength(sizeField(), value);
    else if (control) Object.assign(control, { value });
  }
}

/** @param {Button} action */
function castHere({ command }, anyway = false) {
  if (!lacking()) return finish({ ...command, ...casting(), ...fieldsOf(typed), ...(anyway && { anyway }) });
  toast(lacking());
  byId("fold").ariaExpanded = "true";
  const control = controlNamed("difficulty");
  if (control instanceof HTMLElement) control.focus();
}

function showCard() {
  const [own, cast] = [caster(), state.view.table.free_area];
  /** @param {boolean} follows */
  const leave = (follows) => () => finish({ type: "add_area", ...fields(), follows });
  const buttons = [
    cast && button(cast.label, () => castHere(cast), "primary wide"),
    cast && !bending && Boolean(odds.refusal?.anyway) && anywayButton(() => castHere(cast, true)),
    button("Leave on the mat", leave(false)),
    own &&
      options("area").shape === "burst" &&
      button("As an aura", leave(true), { title: `Follows ${own[1].name}` }),
  ];
  const choices = (odds.inputs ?? []).map((input) => inputRow(input, typed));
  const form = [...choices, Boolean(cast) && realDiceRow(typed), el("div", "row", ...buttons)];
  const refusal = odds.refusal ? el("div", "problem", odds.refusal.message) : false;
  showAim(aim, {
    detail: [own && isGM() && `by ${own[1].name}`, odds.note].filter(Boolean).join(" · "),
    outlooks: odds.tokens ?? {},
    side: own?.[1].side,
    controls: [refusal, ...(pinned ? form : [])],
  });
}

/** The GM, or the token in hand. The choice lasts only as long as the tool is held. */
function offerCasters() {
  const control = controlNamed("caster");
  if (!(control instanceof HTMLSelectElement)) return;
  if (state.tool !== "area") chosen = "";
  const tokens = new Map([caster(), actor()].filter((each) => each !== null));
  const offered = [...tokens].map(([id, { name }]) => new Option(name, id));
  control.replaceChildren(new Option("the GM", ""), ...offered);
  control.value = caster()?.[0] ?? "";
}

/** On a phone, the options would hide who is caught. */
function foldOptions() {
  if (pinned && optionsForm("area").offsetWidth > canvas.clientWidth / 2) byId("fold").ariaExpanded = "false";
}

export function prepareArea() {
  optionsForm("area").oninput = () => {
    chosen = options("area").caster ?? "";
    update();
  };
  whenNew(() => [state.tool, chosen, actor()?.[0], actor()?.[1].name], offerCasters);
  whenNew(
    () => [state.view.tokens, state.view.walls, state.view.terrain, state.view.table, state.selected],
    update,
  );
  whenNew(() => [aim, pinned, odds, state.view.scene], showCard);
  whenNew(
    () => [state.tool, state.showOptions],
    () => {
      bending = false;
    },
  );
  whenNew(() => [pinned, target], foldOptions);
}

/** @type {Tool} */
export const area = {
  open: startCasting,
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
    odds = {};
    gesture({ type: "rest" });
    return held;
  },
  draw: (pen) => aim && drawAim(pen, aim),
};

/**
 * The card that lists who would be caught.
 * @param {Aim | null} aim
 * @param {{detail: string, outlooks: Record<string, string>, side?: string, controls: (HTMLElement | false)[]}} about
 */
function showAim(aim, { detail, outlooks, side, controls }) {
  const card = byId("aim");
  card.hidden = !aim;
  if (!aim) return;
  const caught = Object.entries(aim.tokens).filter(([id]) => state.view.tokens[id]);
  const rows = caught.map(([id, plight]) => {
    const token = state.view.tokens[id];
    const ally = token.side === side;
    const name = el("span", ally ? "ally" : "", token.name, ally && " (ally)");
    return el(
      "p",
      {},
      name,
      quiet(outlooks[id] ?? (coverOf(plight) || (aim?.ways_out ? wayOut(plight) : ""))),
    );
  });
  setContents(card, [
    el("p", {}, el("strong", {}, aim.name ?? "Area"), quiet(detail)),
    ...(rows.length ? rows : [quiet("Nobody is caught.")]),
    ...controls,
  ]);
}
