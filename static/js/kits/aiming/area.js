// Aiming an area. The server works out the cells; this says where the pointer is.
/** @import {Aim, Button, Cell, Input, Refusal, Request, Spot, Tool} from "../../core/types.js" */

import { bringIntoView, canvas } from "../../core/camera.js";
import { button, byId, el, optionOf, options, optionsForm } from "../../core/dom.js";
import { cellAt, centre, clamped, same } from "../../core/grid.js";
import { gesture, latestOnly, send } from "../../core/link.js";
import { unitName } from "../../core/scale.js";
import { actor, changed, isGM, state, whenNew } from "../../core/state.js";
import { drawAim, labelHeight } from "../../draw/areas.js";
import { drawLook } from "../../draw/lasting_areas.js";
import { frameArea } from "../../hud/follow.js";
import { tokenAt } from "../../tools/picking.js";
import { Click, forKeys, useTool } from "../../tools/toolbox.js";
import { act, anywayButton, refuse } from "../../ui/act.js";
import { fieldsOf, inputRow, realDiceRow } from "../../ui/inputs.js";
import { toast } from "../../ui/notices.js";
import { holdsNumber, lengthIn, numberIn, setLength, wanted } from "../../ui/numbers.js";
import { showAim } from "./area_card.js";
import {
  edited,
  fetchKinds,
  hasKinds,
  inHand,
  isAura,
  isLasting,
  listAreas,
  takeArea,
  takeKind,
} from "./area_kinds.js";
import { cornerAt } from "./corners.js";
import { effectEntered, hiddenEntered, lookEntered, pointOut, refreshEffect } from "./effect_form.js";

/** @type {Aim | null} */
let aim = null;
/** @type {Cell | null} */
let target = null;
/** Where a cone or line starts when no token casts it. @type {Cell | null} */
let source = null;
/** How high the token that is pointed at flies. */
let pointedUp = 0;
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
/** The options of an area that is being changed, as they were when it was taken up. @type {Record<string, unknown>} */
let opened = {};
const askOutlooks = latestOnly();
const askQuietly = latestOnly();

const pointsAway = () => ["cone", "line"].includes(options("area").shape);

/** The GM's selection follows the turn, so it says nothing of who casts. @returns {ReturnType<typeof actor>} */
function caster() {
  const id = inHand.editing ? (edited()?.follows && edited()?.token) || "" : chosen;
  if (state.view.tokens[id]) return [id, state.view.tokens[id]];
  return inHand.editing || (isGM() && !isAura()) ? null : actor();
}

/** @param {string} name */
const controlNamed = (name) => optionsForm("area").elements.namedItem(name);

const lacking = () => (options("area").difficulty.trim() === "" ? "Type a difficulty." : "");

const sizeField = () => optionOf("area", "radius_ft");

const altitudeField = () => optionOf("area", "altitude_ft");

/** An aura is where its bearer is, and some areas lie on the ground. */
const canRise = () => !isAura() && !(isLasting() && effectEntered().depth_ft);

function altitude() {
  if (!canRise()) return undefined;
  if (altitudeField().value.trim()) return lengthIn(altitudeField());
  return (!pointsAway() && pointedUp) || undefined;
}

/** A click moves an area that is on the mat without turning it. */
function place() {
  const area = edited();
  if (isAura()) return {};
  if (area?.centre && area.toward && target && (!source || !pointsAway() || same(source, target))) {
    const [from, ahead, to] = [area.centre, area.toward, target].map(centre);
    return { centre: target, toward: cellAt([to[0] + ahead[0] - from[0], to[1] + ahead[1] - from[1]]) };
  }
  return pointsAway() ? { centre: caster() ? null : source, toward: target } : { centre: target };
}

function fields() {
  const { shape, name, ignores_cover } = options("area");
  const size = { shape, radius_ft: lengthIn(sizeField()), altitude_ft: altitude() };
  const about = { name: name.trim() || null, ignores_cover: Boolean(ignores_cover) };
  return { ...size, ...about, ...place(), token: caster()?.[0] };
}

/** The aim as the rule set's own command, such as a blast. */
function casting() {
  const { difficulty, damage } = options("area");
  return { ...fields(), difficulty: numberIn(difficulty), damage, ...(bending && { anyway: true }) };
}

/** Of an effect, only what decides whom it catches, so that a slip in the rest leaves the aim standing. */
function lying() {
  if (!isLasting()) return {};
  const { depth_ft, spares_allies, spares } = effectEntered();
  const side = state.view.tokens[edited()?.token ?? ""]?.side;
  return { effect: { depth_ft, spares_allies, spares }, follows: isAura(), side };
}

function update() {
  if (!target) return;
  const unread = [sizeField(), altitudeField()].find((input) => !holdsNumber(input));
  if (unread || (isAura() && !caster())) {
    aim = null;
    problem = unread
      ? `${unread.dataset.length || unitName()}: type ${wanted(unread.dataset)}.`
      : `${Click} on the token that bears it`;
    gesture({ type: "rest" });
    return changed();
  }
  // Everyone sees an aim, so what is hidden or only being looked over is asked about instead.
  const [quietly, { name, ...shape }] = [Boolean(inHand.editing) || hiddenEntered(), fields()];
  if (quietly) gesture({ type: "rest" });
  const request = { ...(quietly ? { type: "area" } : { type: "aim", name }), ...shape, ...lying() };
  (quietly ? askQuietly : gesture)(request, ({ result, error }) => {
    aim = target && result ? { name, ...result } : null;
    problem = error?.message.replace("radius_ft", unitName()) ?? "";
    changed();
  });
  const cast = state.view.table.free_area;
  if (!cast || isLasting()) return;
  askOutlooks({ type: "preview", command: { ...cast.command, ...casting() } }, ({ result, error }) => {
    odds = result ?? { inputs: odds.inputs, refusal: { message: lacking() || (error?.message ?? "") } };
    changed();
  });
}

/** @param {Request} command */
async function finish(command) {
  const { error } = await send(command);
  if (!error) return useTool("select");
  refuse({ ...error, message: pointOut(error.message) }, command, () => finish({ ...command, anyway: true }));
}

/** All that `edit_area` could change, as the options stand. @returns {Record<string, unknown>} */
function asEntered() {
  const { name, radius_ft, altitude_ft = 0 } = fields();
  const effect = Object.entries(effectEntered()).map(([key, value]) => [`effect.${key}`, value]);
  const where = isAura() ? {} : { ...place(), altitude_ft };
  return { name, radius_ft, ...where, hidden: hiddenEntered(), ...Object.fromEntries(effect) };
}

/** Only what was changed, so that a round which has passed meanwhile stays passed. */
function saveArea() {
  const changes = Object.entries(asEntered()).filter(
    ([key, now]) => JSON.stringify(now) !== JSON.stringify(opened[key]),
  );
  const own = changes.filter(([key]) => !key.startsWith("effect."));
  const effect = changes.filter((each) => !own.includes(each)).map(([key, now]) => [key.split(".")[1], now]);
  if (!changes.length) return useTool("select");
  const inner = effect.length ? { effect: Object.fromEntries(effect) } : {};
  finish({ type: "edit_area", area: inHand.editing, ...Object.fromEntries(own), ...inner });
}

/** @param {string} id */
async function startEditing(id) {
  await takeArea(id);
  const area = edited();
  if (!area) return;
  [target, source] = [area.centre ?? caster()?.[1].at ?? null, null];
  [pinned, pointedUp, odds] = [true, 0, {}];
  opened = asEntered();
  update();
}

/** @param {string} kind */
function startKind(kind) {
  if (inHand.editing) [aim, target, source, pinned] = [null, null, null, false];
  takeKind(kind);
  odds = {};
  if (isAura()) [target, pinned] = [caster()?.[1].at ?? null, Boolean(caster())];
}

/** Aim one of a sheet's own areas. @param {{token: string, action: Button}} subject */
function startCasting({ token, action: { command } }) {
  takeKind("");
  setLength(altitudeField(), null);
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

function lastingButtons() {
  const [area, { name }] = [edited(), fields()];
  if (!area) {
    const leave = () =>
      finish({
        type: "add_area",
        ...fields(),
        follows: isAura(),
        effect: effectEntered(),
        hidden: hiddenEntered(),
      });
    return [button(`Place ${name ?? "it"}`, leave, "primary wide")];
  }
  const moved = area.centre && target && !(same(area.centre, target) && !source);
  return [
    button(moved ? "Move it here" : "Save", saveArea, "primary wide"),
    button("End it", () => finish({ type: "remove_area", area: inHand.editing }), "danger"),
  ];
}

function fogAdvice() {
  const { blocks_sight, light } = effectEntered();
  if (state.view.scene.fog === "sight" || !(blocks_sight || light === "darkness")) return [];
  const turnOn = () => act({ type: "configure", fog: "sight" });
  return [
    el("div", "problem", "It hides nothing on this scene without fog by sight."),
    isGM() && el("div", "row", button("Turn on fog by sight", turnOn, "wide")),
  ];
}

function showCard() {
  const [own, cast] = [caster(), state.view.table.free_area];
  const by = own && isGM() && `by ${own[1].name}`;
  if (isLasting()) {
    const controls = [...fogAdvice(), pinned && el("div", "row", ...lastingButtons())];
    return showAim(aim && { ...aim, ways_out: false }, {
      detail: by || "",
      outlooks: {},
      side: own?.[1].side,
      controls,
    });
  }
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
    detail: [by, odds.note].filter(Boolean).join(" · "),
    outlooks: odds.tokens ?? {},
    side: own?.[1].side,
    controls: [refusal, ...(pinned ? form : [])],
  });
}

/** The GM, or the token in hand. The choice lasts only as long as the tool is held. */
function offerCasters() {
  const control = controlNamed("caster");
  if (state.tool !== "area") chosen = "";
  if (!(control instanceof HTMLSelectElement)) return;
  const tokens = new Map([caster(), actor()].filter((each) => each !== null));
  const offered = [...tokens].map(([id, { name }]) => new Option(name, id));
  control.replaceChildren(new Option("the GM", ""), ...offered);
  control.value = caster()?.[0] ?? "";
}

/** On a phone, the options would hide the mat. */
function foldOptions() {
  if (optionsForm("area").offsetWidth > canvas.clientWidth / 2) byId("fold").ariaExpanded = "false";
}

/** Only where height is in play. */
function offerAltitude() {
  if (state.tool !== "area") return;
  const aloft = Object.values(state.view.tokens).some((token) => token.altitude_ft);
  const row = altitudeField().parentElement;
  if (row) row.hidden = !canRise() || !(aloft || altitudeField().value);
}

/** A cube with an odd side has a square at its middle. @param {Spot} spot */
function placeOf(spot) {
  const odd = options("area").shape === "cube" && Math.round((lengthIn(sizeField()) ?? 0) / 5) % 2;
  return pointsAway() || odd ? clamped(spot.cell) : cornerAt(spot);
}

/** @param {Spot} spot */
function pointAt(spot) {
  target = placeOf(spot);
  pointedUp = state.view.tokens[tokenAt(spot) ?? ""]?.altitude_ft ?? 0;
  update();
}

function showHeld() {
  if (target) bringIntoView(centre(target));
  if (aim) frameArea(aim.cells);
}

export function prepareArea() {
  optionsForm("area").oninput = ({ target: control }) => {
    const name = control instanceof Element ? control.getAttribute("name") : "";
    if (name === "caster") chosen = options("area").caster;
    if (name === "editing" && options("area").editing) return startEditing(options("area").editing);
    if (name === "kind" || name === "editing") startKind(options("area").kind ?? "");
    // Arrow keys choose as they go, so they must be able to go on.
    if (name === "kind" && isLasting() && !document.activeElement?.matches("[name=kind]:focus-visible"))
      foldOptions();
    refreshEffect();
    offerAltitude();
    update();
  };
  whenNew(
    () => [state.tool === "area"],
    () => (state.tool === "area" ? fetchKinds() : isLasting() && takeKind("")),
  );
  whenNew(
    () => [state.tool, state.view.areas, inHand.editing, hasKinds()],
    () => {
      if (inHand.editing && !edited() && state.tool === "area") useTool("select");
      else if (state.tool === "area") listAreas();
    },
  );
  whenNew(() => [state.tool, state.view.tokens, inHand.editing], offerAltitude);
  whenNew(() => [state.tool, chosen, inHand.kind, actor()?.[0], actor()?.[1].name], offerCasters);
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
  whenNew(
    () => [pinned, target],
    () => pinned && (source || !isLasting()) && foldOptions(),
  );
}

/** @type {Tool} */
export const area = {
  open: (subject) => (subject.area ? startEditing(subject.area) : startCasting(subject)),
  hint() {
    if (problem && target) return problem;
    if (isAura()) return inHand.editing ? "It moves with its bearer" : `${Click} on the token that bears it`;
    if (inHand.editing)
      return `${Click} where it should move to${pointsAway() ? ", or drag to turn it" : ""}`;
    if (pinned) return `${Click} to aim elsewhere${forKeys(" · Esc lets go")}`;
    if (hiddenEntered()) return `Only you see your aim · ${Click} to hold it`;
    if (!pointsAway()) return `Everyone sees your aim · ${Click} to hold it`;
    return caster() ? `From ${caster()?.[1].name} · ${Click} to hold the aim` : "Drag from where it starts";
  },
  down(spot) {
    const bearer = isAura() && !inHand.editing ? tokenAt(spot) : null;
    if (bearer && state.view.tokens[bearer].yours) chosen = bearer;
    source = placeOf(spot);
    pinned = true;
    pointAt(spot);
    return true;
  },
  rest: (spot) => area.down(spot),
  move(spot, pressed) {
    if ((pinned && !pressed) || (target && same(target, placeOf(spot)))) return;
    pointAt(spot);
  },
  // On a phone the card takes room from the mat.
  up: ({ touch }) => touch && setTimeout(showHeld, 250),
  cancel() {
    const held = pinned && !inHand.editing;
    aim = target = source = null;
    pinned = false;
    typed = {};
    odds = {};
    gesture({ type: "rest" });
    return held;
  },
  draw(pen) {
    if (!aim) return;
    if (!isLasting()) return drawAim(pen, aim);
    pen.globalAlpha = pinned ? 0.9 : 0.6;
    drawLook(pen, lookEntered(), aim.cells, true);
    labelHeight(aim);
    pen.globalAlpha = 1;
  },
};
