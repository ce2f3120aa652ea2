// The Stairs tool: placing and changing passages.
/** @import {Cell, Passage, Spot} from "../../core/types.js" */
import { button, el, find, optionOf, options, optionsForm } from "../../core/dom.js";
import { centre, onMap, same } from "../../core/grid.js";
import { changed, state, whenNew } from "../../core/state.js";
import { label } from "../../draw/labels.js";
import { GOLD, stroke, strokeOutline } from "../../draw/pen.js";
import { addTools, Click, click, forKeys } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { dragTool } from "../building/dragging.js";
import { drawPassage } from "./signs.js";
import { turnTo } from "./switcher.js";

const FLAGS = /** @type {const} */ (["locked", "secret", "one_way"]);
const template = find("#stairs-options", HTMLTemplateElement);
template.replaceWith(template.content);
const form = optionsForm("stairs");
const goal = find("[name=goal]", HTMLSelectElement, form);

/** The passage that the options stand for. @type {string | null} */
let chosen = null;
/** One whose first end has been placed, while the far one is picked. @type {{scene: string, at: Cell, goal: string} | null} */
let begun = null;

/** What “Leads to” was last set to or used for, on each scene. @type {Map<string, string>} */
const wanted = new Map();

/** @returns {Passage | undefined} */
const inHand = () => state.view.passages[chosen ?? ""];

/** @param {Cell} cell */
const passageAt = (cell) =>
  Object.keys(state.view.passages).find((id) => same(state.view.passages[id].at, cell));

function neighbours() {
  const { scene, scenes } = state.view;
  return { above: Object.keys(scenes).find((id) => scenes[id].below === scene.id), below: scene.below };
}

/** The floors above and below come first, and are offered even if they have yet to be made. */
function showGoals() {
  const [{ scene, scenes }, { above, below }, passage] = [state.view, neighbours(), inHand()];
  const storeys = Object.entries({ above, below }).flatMap(([where, id]) => {
    if (id) return [[id, `${scenes[id].name} (${where})`]];
    return passage ? [] : [[where, `A new floor ${where}`]];
  });
  const others = Object.keys(scenes)
    .filter((id) => id !== above && id !== below)
    .map((id) => [id, id === scene.id ? "This scene" : scenes[id].name]);
  const was = goal.value;
  goal.replaceChildren(...[...storeys, ...others].map(([value, text]) => el("option", { value }, text)));
  goal.value = passage?.scene ?? begun?.goal ?? wanted.get(scene.id) ?? "";
  if (!goal.value) goal.value = usualGoal();
  showPick(goal.value === was);
}

/** A floor that is there and not yet joined to this one, or else the way that its kind goes. */
function usualGoal() {
  const { above, below } = neighbours();
  const joined = Object.values(state.view.passages).map(({ scene }) => scene);
  const ways = [above ?? "above", below ?? "below"];
  if (options("stairs").kind === "trapdoor") ways.reverse();
  return ways.find((id) => id in state.view.scenes && !joined.includes(id)) ?? ways[0];
}

/** Only between aligned floors is there a same cell to go to. @param {boolean} [keep] */
function showPick(keep) {
  const aligned = ["above", "below", ...Object.values(neighbours())].includes(goal.value);
  const pick = optionOf("stairs", "pick");
  Object.assign(pick, { disabled: !aligned, checked: !aligned || (keep && !pick.disabled && pick.checked) });
}

function showChosen() {
  const passage = inHand();
  if (!passage && form.classList.contains("editing")) form.reset();
  form.classList.toggle("editing", Boolean(passage));
  if (passage) {
    optionOf("stairs", "kind", passage.kind).checked = true;
    find("[name=way]", HTMLSelectElement, form).value = passage.way ?? "";
    for (const flag of FLAGS) optionOf("stairs", flag).checked = Boolean(passage[flag]);
  }
  showGoals();
}

/** @param {Event} event */
function change({ target }) {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
  const { name, type, value } = target;
  if (inHand()) {
    const given = type === "checkbox" ? optionOf("stairs", name).checked : value || null;
    act({ type: "edit_passage", passage: chosen, [name === "goal" ? "scene" : name]: given }).then(
      showChosen,
    );
  } else if (name === "goal") {
    wanted.set(state.view.scene.id, value);
    showPick();
  } else if (name === "kind" && !optionOf("stairs", "pick").checked) showGoals();
  changed();
}

function typed() {
  const [locked, secret, one_way] = FLAGS.map((flag) => optionOf("stairs", flag).checked);
  return { kind: options("stairs").kind, locked, secret, one_way };
}

/** The far end is placed from its own scene, so the passage is told backwards. @param {Cell} at */
async function finish(at) {
  const [first, { one_way, ...fields }] = [begun, typed()];
  if (!first) return;
  begun = null;
  const far = { scene: first.scene, to: first.at, exit_only: one_way };
  const { error } = await act({ type: "add_passage", at, ...far, ...fields });
  if (error) begun = first;
  else if (optionOf("stairs", "pick").checked) wanted.set(state.view.scene.id, first.scene);
  showGoals();
  changed();
}

/** @param {Cell} at */
async function place(at) {
  const [scene, to, picks] = [state.view.scene.id, goal.value, optionOf("stairs", "pick").checked];
  const isNew = !(to in state.view.scenes);
  if (!isNew) wanted.set(scene, to);
  if (!isNew && !picks) return act({ type: "add_passage", at, scene: to, ...typed() });
  if (to !== scene) {
    const { error } = await (isNew ? act({ type: "add_floor", where: to }) : turnTo(to));
    if (error) return;
    wanted.set(scene, state.view.scene.id);
  }
  begun = { scene, at, goal: state.view.scene.id };
  if (picks) showGoals();
  else await finish(at);
  changed();
}

function letGo() {
  const had = Boolean(inHand() || begun);
  chosen = begun = null;
  return had;
}

const remove = () => act({ type: "remove_passage", passage: chosen });

const tool = dragTool({
  hint() {
    if (begun) return `${Click} where it comes out${forKeys(" · Esc cancels")}`;
    if (!(inHand() || goal.value in state.view.scenes))
      return `${Click} to place a passage, which makes a new floor ${goal.value}`;
    return `${Click} to place a passage, or ${click} or drag one to change it${forKeys(" · Shift adds a second to a cell")}`;
  },
  /** @param {Spot} spot */
  begin({ cell, free }) {
    const found = !begun && !free && passageAt(cell);
    if (found) chosen = found;
    return found ? { from: cell } : null;
  },
  finish({ from }, { cell }) {
    if (!same(from, cell) && onMap(cell)) act({ type: "edit_passage", passage: chosen, at: cell });
    changed();
  },
  tap({ cell }) {
    if (begun) return onMap(cell) && finish(cell);
    if (letGo()) changed();
    else if (onMap(cell)) place(cell);
  },
  letGo,
  key({ key }) {
    const deleting = Boolean(inHand()) && (key === "Delete" || key === "Backspace");
    if (deleting) remove();
    return deleting;
  },
  draw(pen, pointer, drag) {
    const [passage, { scene, scenes }] = [inHand(), state.view];
    if (passage?.scene && passage.to) {
      const [x, y] = centre(passage.at);
      strokeOutline(pen, [passage.at], GOLD, 0.07);
      if (passage.scene === scene.id) stroke(pen, [[[x, y], centre(passage.to)]], GOLD, 0.06, [0.15, 0.15]);
      else label([x, y - 0.5], `${passage.exit_only ? "From" : "To"} ${scenes[passage.scene].name}`);
    }
    if (begun?.scene === scene.id) strokeOutline(pen, [begun.at], GOLD, 0.07);
    if (!pointer || !onMap(pointer.cell) || (!drag && (pointer.touch || passage))) return;
    pen.globalAlpha = 0.6;
    drawPassage(pen, { way: null, ...typed(), ...passage, at: pointer.cell });
    pen.globalAlpha = 1;
  },
});

export function prepare() {
  form.onchange = change;
  form.onsubmit = (event) => event.preventDefault();
  find(".row.for-chosen", HTMLElement, form).append(
    button("Delete", remove, "danger grow"),
    button("Far end", () => turnTo(inHand()?.scene ?? ""), "grow"),
    button("Done", () => letGo() && changed(), "grow"),
  );
  whenNew(
    () => [
      inHand(),
      state.view.scene.id,
      Object.values(state.view.scenes)
        .map(({ name }) => name)
        .join(),
    ],
    showChosen,
  );
  addTools({ stairs: tool });
}
