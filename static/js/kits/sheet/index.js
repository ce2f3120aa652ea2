// Stat blocks: the one in the Sheet panel, kept fresh, and any that a rule set's kit shows.
/** @import {Reading} from "./parchment.js" */
/** @import {Change, StatBlock} from "./types.js" */
import { byId, el } from "../../core/dom.js";
import { latestOnly } from "../../core/link.js";
import { LOOKING_AS } from "../../core/server.js";
import { isGM, isWatching, state, whenNew } from "../../core/state.js";
import { fieldInUse } from "../../core/typing.js";
import { takeUp } from "../../hud/bar_menus.js";
import { lineItem } from "../../hud/log.js";
import { news, sheetToken, shutPanels } from "../../hud/panels.js";
import { PLAIN_BUTTON } from "../../tools/bar.js";
import { act } from "../../ui/act.js";
import { isHeld } from "../../ui/contents.js";
import { fieldsOf, realDice } from "../../ui/inputs.js";
import { ruleKit } from "../../ui/kits.js";
import { toast } from "../../ui/notices.js";
import { does, keptInput, parchment } from "./parchment.js";

// All else that is chosen for a roll is for that roll alone.
const LASTING = ["private"];
const OUTCOME_MS = 12_000;
let fading = 0;

/** @typedef {{block: StatBlock, token: string | null, reading: Reading}} Shown */
/** @type {WeakMap<HTMLElement, Shown>} */
const shown = new WeakMap();

const hasForm = () => byId("stat-block").hasAttribute("data-form");

/** @param {string} id */
function toolsFor(id) {
  const { shown } = state.view.tokens[id];
  const showing = el("button", { className: "box", ariaPressed: `${shown}`, ariaLabel: "Show to players" });
  Object.assign(showing, { textContent: shown ? "Shown" : "Show", title: "Show to players" });
  // Locked forms still have its notes and its picture.
  const edits = hasForm() || (ruleKit.editSheet && (isGM() || !state.view.table.sheets_locked));
  return [
    ...(isGM() ? [does(showing, "sends", { type: "edit_token", shown: !shown })] : []),
    ...(edits ? [does(el("button", "box", "Edit"), "edits", true)] : []),
  ];
}

/** What came of the latest press, since the log is in another tab. @param {Shown} now */
function outcome({ token, reading: { logged } }) {
  const { name } = state.view.tokens[token ?? ""];
  const line = logged && state.view.log.find(({ id, spans }) => !logged.has(id) && spans[0]?.[0] === name);
  return el("ol", { className: "log", ariaHidden: "true" }, line && lineItem(line));
}

/** @param {HTMLElement} box */
function draw(box) {
  const now = shown.get(box);
  if (!now) return;
  const { block, token, reading } = now;
  const live = Boolean(token && state.view.tokens[token]?.yours) && !isWatching() && !LOOKING_AS;
  Object.assign(reading, { live, tools: live && token ? toolsFor(token) : [] });
  const inputs = [...(block.inputs ?? []), ...realDice()].map((input) => keptInput(input, reading));
  const about = { className: "next-roll", role: "group", ariaLabel: "The next roll" };
  const foot = live && el("div", "foot", outcome(now), el("div", about, ...inputs));
  const fresh = el("div", {}, parchment(block, reading), foot);
  const options = { morphStyle: "innerHTML", ignoreActiveValue: fieldInUse()?.matches("input") };
  /** @type {any} */ (globalThis).Idiomorph.morph(box, [...fresh.children], options);
}

/** What is typed for these inputs, which is then used up. @param {Reading} reading @param {string[]} names */
function take({ typed }, names) {
  const taken = Object.fromEntries(names.map((name) => [name, typed[name] ?? ""]));
  for (const name of names) if (!LASTING.includes(name)) delete typed[name];
  return fieldsOf(taken);
}

/** @param {string} text */
const wholeNumber = (text) => (/^\s*\d+\s*$/.test(text) ? Number(text) : null);

/** @param {HTMLElement} box @param {Shown} now @param {Change} change */
function changeBy(box, { token, reading }, { command, field, sign = 1, start = 0, usual, inputs = [] }) {
  const amount = wholeNumber(reading.typed.amount?.trim() || `${usual}`);
  if (amount === null) return toast("Type the amount first, as a whole number.");
  const chosen = fieldsOf(Object.fromEntries(inputs.map(({ name }) => [name, reading.typed[name] ?? ""])));
  const [[outer, inner], value] = [field.split("."), start + sign * amount];
  act({ ...command, ...chosen, [outer]: inner ? { [inner]: value } : value, token }, () => {
    take(reading, ["amount", ...Object.keys(chosen)]);
    const typed = box.querySelector("[name=amount]");
    if (typed instanceof HTMLInputElement) typed.value = "";
    draw(box);
  });
}

/** @param {HTMLElement} box @param {Event} event */
function click(box, { target }) {
  const [control, now] = [target instanceof Element && target.closest("button"), shown.get(box)];
  if (!(control && now)) return;
  const { token, reading } = now;
  const [kind, json = "null"] = Object.entries(control.dataset)[0] ?? [];
  const what = JSON.parse(json);
  if (kind === "unfolds") {
    reading.logged = undefined;
    if (!reading.unfolded.delete(what)) reading.unfolded.add(what);
    draw(box);
  }
  if (kind === "opens") {
    Object.assign(reading, { logged: undefined, changing: reading.changing === what ? undefined : what });
    delete reading.typed.amount;
    box.querySelector(".changes")?.remove();
    draw(box);
    // A phone's keyboard would cover the buttons.
    if (matchMedia("(pointer: fine)").matches)
      box.querySelector("input[name=amount]")?.closest("input")?.focus();
  }
  if (!token) return;
  if (kind === "sends") act({ ...what, token });
  else if (kind === "edits" && ruleKit.editSheet) ruleKit.editSheet(token);
  else if (kind === "edits") box.dispatchEvent(new Event("edit"));
  else if (kind === "changes") changeBy(box, now, what);
  else if (kind === "presses") {
    const command = { ...what.button.command, ...take(reading, what.takes) };
    if (what.button.needs && !what.button.why_not) shutPanels();
    takeUp(token, { ...PLAIN_BUTTON, ...what.button, command });
    reading.logged = what.button.needs ? undefined : new Set(state.view.log.map(({ id }) => id));
    clearTimeout(fading);
    fading = setTimeout(() => {
      reading.logged = undefined;
      draw(box);
    }, OUTCOME_MS);
    draw(box);
  }
}

/** @param {HTMLElement} box @param {Event} event */
async function edit(box, { type, target }) {
  const now = shown.get(box);
  if (!(now && (target instanceof HTMLInputElement || target instanceof HTMLSelectElement))) return;
  const { keeps, sets } = target.dataset;
  if (keeps) now.reading.typed[JSON.parse(keeps)] = target.value;
  if (!sets || type !== "change") return;
  const { command, field, number } = JSON.parse(sets);
  const value = number ? (wholeNumber(target.value) ?? target.value) : target.value;
  const { error } = await act({ ...command, [field]: value, token: now.token });
  if (error) draw(box);
}

/**
 * What is unfolded, typed and focused stays so, for as long as it is the same creature's.
 * @param {HTMLElement} box It needs an id.
 * @param {StatBlock} block
 * @param {string | null} token Whom its buttons act for.
 */
export function showStatBlock(box, block, token = null) {
  const before = shown.get(box);
  const same = before && before.token === token && (token || before.block.title === block.title);
  const typed = Object.fromEntries(LASTING.map((name) => [name, before?.reading.typed[name] ?? ""]));
  /** @type {Reading} */
  const reading = same ? before.reading : { id: box.id, live: false, unfolded: new Set(), typed, tools: [] };
  if (!same) box.replaceChildren();
  shown.set(box, { block, token, reading });
  box.onclick = (event) => click(box, event);
  box.oninput = box.onchange = (event) => edit(box, event);
  box.onkeydown = ({ key, target }) => {
    const first = target instanceof HTMLInputElement && target.closest(".changes")?.querySelector("button");
    if (key === "Enter" && first) first.click();
  };
  draw(box);
}

const askBlock = latestOnly();

export function prepare() {
  const box = byId("stat-block");
  const panel = /** @type {HTMLElement} */ (box.parentElement);
  let outdated = true;
  // It lasts from one token to the next, for a GM who is filling in many.
  let editing = false;
  let justEdited = false;

  /** @param {boolean} on */
  function setEditing(on) {
    [editing, justEdited, outdated] = [on, !on, true];
    catchUp();
    panel.scrollTo(0, 0);
    if (on) document.getElementById("done-editing")?.focus();
  }

  function catchUp() {
    const id = sheetToken();
    const token = state.view.tokens[id];
    // At once, since a token that the GM no longer shows must leave nothing behind.
    const inForms = panel.classList.toggle("editing", editing && Boolean(token?.yours));
    if (!token?.sheet || token.thing || inForms) {
      shown.delete(box);
      return box.replaceChildren();
    }
    // Until the next one's comes, the last one's keeps its place but cannot be pressed.
    box.inert = shown.get(box)?.token !== id;
    if (!outdated || document.hidden || !box.offsetParent || state.link !== "up" || state.revealing) return;
    outdated = false;
    askBlock({ type: "stat_block", token: id }, ({ result }) => {
      if (sheetToken() !== id || !state.view.tokens[id]?.sheet || panel.matches(".editing")) return;
      outdated ||= !result || isHeld(box);
      if (!result || isHeld(box)) return;
      showStatBlock(box, result, id);
      box.inert = false;
      if (justEdited) box.querySelector("button[data-edits]")?.closest("button")?.focus();
      justEdited = false;
    });
  }

  // What is spent is in no view, so any news may have changed it.
  whenNew(
    () => [sheetToken(), news(), state.view.log, state.link, state.revealing],
    () => {
      outdated = true;
      catchUp();
    },
  );
  panel.addEventListener("refresh", catchUp);
  box.addEventListener("edit", () => setEditing(true));
  panel.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.id === "done-editing") setEditing(false);
  });
  document.addEventListener("visibilitychange", catchUp);
  new ResizeObserver(catchUp).observe(byId("side"));
  for (const type of ["pointerup", "change", "focusout"])
    box.addEventListener(type, () => setTimeout(catchUp, 50));
}
