// Adding tokens, new or from the library, and the entrance where others arrive.
/** @import {Request} from "../../core/types.js" */

import { canvas } from "../../core/camera.js";
import { all, byId, el, find, optionOf, options, optionsForm } from "../../core/dom.js";
import { cellsIn, isSquare, onMap } from "../../core/grid.js";
import { changed, players, select, state, whenNew } from "../../core/state.js";
import { Click, hasTool, useTool } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { allReadable, lengthIn } from "../../ui/numbers.js";
import { dragTool, outlineCells } from "./dragging.js";

const [NEXT_PLAYER, EVERYONE] = ["next", "everyone"];

const iconFields = () =>
  all("[name=icon]", optionsForm("token")).filter((each) => each instanceof HTMLInputElement);

/** The wolf for "Grey wolf". @param {string} name */
export function iconFor(name) {
  const [words, icons] = [name.toLowerCase().split(/[^a-z]+/), iconFields()];
  return [words.join("-"), ...words.toReversed()].find(
    (word) => word && icons.some(({ value }) => value === word),
  );
}

/** @param {string} name */
function suggestIcon(name) {
  const [icons, wanted] = [iconFields(), iconFor(name)];
  const match = icons.find(({ value }) => value === wanted);
  for (const icon of icons) if (match || !("picked" in icon.dataset)) icon.checked = icon === match;
  match?.parentElement?.scrollIntoView({ block: "nearest" });
}

/** "new", "entrance", or the id of a saved creature. */
const kindField = () => find("[name=kind]", HTMLSelectElement, optionsForm("token"));
const ownerField = () => find("[name=owner]", HTMLSelectElement, optionsForm("token"));
const chosenSaved = () => state.view.library[kindField().value];

/** @param {string} kind */
function choose(kind) {
  kindField().value = kind;
  optionsForm("token").dataset.kind = kind;
  changed();
}

/** @param {string} field @param {[string, {name: string}][]} things */
function offer(field, things) {
  const list = find(`[name=${field}]`, HTMLSelectElement, optionsForm("token"));
  const choices = things.map(([id, { name }]) =>
    el("option", { value: id, selected: id === list.value }, name),
  );
  const group = find("optgroup", HTMLElement, list);
  group.replaceChildren(...choices);
  group.hidden = !choices.length;
}

const offerPlayers = () => offer("owner", players());

function offerSaved() {
  const saved = Object.entries(state.view.library).sort(([, a], [, b]) => a.name.localeCompare(b.name));
  offer("kind", saved);
  choose(kindField().value);
}

/** A token needs only a name, so a mouse that picks the tool can be followed by typing one. */
function askName() {
  const picked = document.activeElement?.matches("[data-tool=token]:hover");
  if (state.tool === "token" && picked && matchMedia("(pointer: fine)").matches)
    optionOf("token", "name").focus();
}

export function prepareToken() {
  optionsForm("token").oninput = ({ target }) => {
    if (target === kindField()) choose(kindField().value);
    // The tick was for the last monster, and would hide a hero from the party.
    if (target === ownerField()) optionOf("token", "hidden").checked = false;
    if (!(target instanceof HTMLInputElement)) return;
    if (target.name === "name") suggestIcon(target.value);
    if (target.name === "count") byId("token-linked").hidden = !(Number(target.value) > 1);
    if (target.name === "icon") target.dataset.picked = "";
  };
  const name = optionOf("token", "name");
  name.onfocus = () => name.select();
  // From there the arrow keys and Enter place it.
  name.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.stopPropagation();
    canvas.focus();
  };
  whenNew(() => [state.tool === "token" && hasTool()], askName);
  whenNew(() => [state.view.seats], offerPlayers);
  whenNew(() => [state.view.library], offerSaved);
}

/** The command for the creature that the options describe. @returns {Request} */
function creature() {
  const { kind, name, hp, icon, size, gait, part } = options("token");
  if (chosenSaved()) return { type: "place_saved", saved: kind };
  const senses = ["darkvision_ft", "light_ft"].map((field) => [
    field,
    Math.round(lengthIn(optionOf("token", field)) || 0),
  ]);
  const numbers = { ...asNumbers({ hp }), ...Object.fromEntries(senses) };
  return { type: "add_token", name, icon, size, gait, ...numbers, ...(part && { [part]: true }) };
}

/** An empty field is left out. @param {Record<string, string>} typed */
function asNumbers(typed) {
  const given = Object.entries(typed).filter(([, text]) => text.trim());
  return Object.fromEntries(given.map(([name, text]) => [name, Number(text)]));
}

function span() {
  if (kindField().value === "entrance") return 1;
  const size = chosenSaved()?.size ?? options("token").size;
  return Number(find(`[name=size] [value=${size}]`, HTMLElement, optionsForm("token")).dataset.span);
}

export const token = dragTool({
  open(kind) {
    useTool("token");
    choose(kind);
  },
  hint: () =>
    kindField().value === "entrance"
      ? `${Click} where tokens should gather when they are sent to this scene`
      : `${Click} the mat to add ${chosenSaved()?.name ?? "it"}`,
  tap({ cell }) {
    const { kind, count, owner, hidden, linked } = options("token");
    if (kind === "entrance") {
      return act({ type: "set_entrance", at: cell }, () => useTool("select"));
    }
    if (!allReadable(optionsForm("token"))) return;
    const player =
      owner === NEXT_PLAYER
        ? { unclaimed: true }
        : owner === EVERYONE
          ? { everyone: true }
          : { owner: owner || null };
    const placing = { at: cell, ...asNumbers({ count }), hidden: Boolean(hidden), ...player };
    const together = Boolean(linked) && Number(count) > 1;
    act({ ...creature(), ...placing, ...(together && { linked: true }) }, ({ id }) => {
      if (state.view.tokens[id]) select(id);
      // Or the next monster would be that player's too, and show them all that it sees.
      if (ownerField().value === owner) ownerField().value = "";
    });
  },
  letGo() {
    // A scene has one entrance, so the tool does not come back to it.
    if (kindField().value === "entrance") choose("new");
    return false;
  },
  draw(pen, pointer) {
    if (!pointer || !onMap(pointer.cell)) return;
    const [x, y] = pointer.cell;
    const cells = isSquare() ? cellsIn([x + 1, y + 1], [x + span() - 2, y + span() - 2]) : [pointer.cell];
    outlineCells(pen, cells);
  },
});
