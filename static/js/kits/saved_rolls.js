// The dialog in which a seat saves, changes and removes its own rolls.
/** @import {View} from "../core/types.js" */
import { button, el } from "../core/dom.js";
import { send } from "../core/link.js";
import { state, whenNew } from "../core/state.js";
import { lastDice, savedRolls } from "../hud/chat.js";
import { announce } from "../ui/notices.js";

/** @typedef {View["saved_rolls"][string]} Saved */

/** @type {Partial<HTMLInputElement>} */
const FIELD = { required: true, autocomplete: "off" };
const name = el("input", { ...FIELD, maxLength: 80, placeholder: "Longsword" });
const dice = el("input", { ...FIELD, maxLength: 500, placeholder: "1d20+5", spellcheck: false });
const secret = el("input", { type: "checkbox" });
const [list, heading, submit] = [el("ul"), el("h3"), el("button", "primary", "Save")];
const problem = el("p", { role: "alert", className: "problem" });
const cancel = button("Cancel", () => fill(null));
const form = el(
  "form",
  "stack",
  heading,
  el("label", "field", "Name", name),
  el("label", "field", "Dice", dice),
  el("small", "quiet", "One roll, or several among words: hits [[1d20+5]] for [[1d8+3]]"),
  el("label", "flag", secret, "Only the GM and I see it rolled"),
  problem,
  el("p", "row", submit, cancel),
);
const dialog = el(
  "dialog",
  { id: "my-rolls", ariaLabel: "Saved rolls" },
  el("form", { method: "dialog" }, el("button", { className: "icon close", ariaLabel: "Close" }, "✕")),
  el("h2", {}, "Saved rolls"),
  el("p", "quiet", "Each is a button by the chat box. You can also type /r and its name."),
  list,
  form,
);
/** The roll that the form changes. @type {string | null} */
let editing = null;

/** @param {string | null} id @param {Saved} [saved] */
function fill(id, saved) {
  editing = id;
  [name.value, dice.value, secret.checked] = [saved?.name ?? "", saved?.dice ?? "", saved?.private ?? false];
  heading.textContent = id ? `Change ${saved?.name}` : "A new roll";
  cancel.hidden = !id;
  problem.textContent = "";
  name.focus();
}

/** What was removed is left in the form, so that Save puts it back. @param {string} id @param {Saved} saved */
async function remove(id, saved) {
  const { error } = await send({ type: "remove_roll", roll: id });
  if (!error && (editing === id || !name.value)) fill(null, saved);
  problem.textContent = error?.message ?? "";
  submit.focus();
}

/** @param {[string, Saved]} entry */
function row([id, saved]) {
  const about = el("small", "quiet", saved.dice, saved.private && " · private");
  return el(
    "li",
    {},
    el("span", {}, el("strong", {}, saved.name), about),
    button("Edit", () => fill(id, saved), { ariaLabel: `Edit ${saved.name}` }),
    button("Remove", () => remove(id, saved), { className: "danger", ariaLabel: `Remove ${saved.name}` }),
  );
}

/** @param {Event} event */
async function save(event) {
  event.preventDefault();
  if (submit.disabled) return;
  const fields = { name: name.value, dice: dice.value, private: secret.checked };
  // It may have been removed on another screen.
  const roll = editing && state.view.saved_rolls[editing] ? editing : null;
  submit.disabled = true;
  problem.textContent = state.link === "up" ? "" : "The connection is down. This is saved once it is back.";
  const { error } = await send({ type: "save_roll", ...fields, roll });
  submit.disabled = false;
  if (error) problem.textContent = error.message;
  else {
    announce(`Saved ${fields.name}`);
    fill(null);
  }
}

export function prepare() {
  document.body.append(dialog);
  form.onsubmit = save;
  whenNew(
    () => [state.view.saved_rolls],
    () => list.replaceChildren(...savedRolls().map(row)),
  );
}

export function open() {
  if (dialog.open) return;
  dialog.showModal();
  const dice = lastDice();
  const known = savedRolls().some(([, saved]) => saved.dice === dice);
  fill(null, { name: "", dice: known ? "" : dice, private: false });
}
