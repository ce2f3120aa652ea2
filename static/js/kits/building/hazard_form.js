// The Hazard tool's options, which the server builds from the rule set's kinds.
/** @import {Fixture} from "../../core/types.js" */

import { all, button, byId, optionOf, options, optionsForm } from "../../core/dom.js";
import { act } from "../../ui/act.js";
import { setContents } from "../../ui/contents.js";
import { numberIn } from "../../ui/numbers.js";

const form = () => optionsForm("hazard");

export const kindNow = () => options("hazard").kind;

const controls = () =>
  /** @type {HTMLInputElement[]} */ (all(`[data-hazard-kind="${kindNow()}"] [name]`, form()));

/** A control is named `kind.field`. @param {HTMLInputElement} control */
const fieldOf = ({ name }) => name.slice(name.lastIndexOf(".") + 1);

/** A list is several controls of one name: a box for each choice, and one to type others in. @param {HTMLInputElement} control */
const listOf = (control) =>
  control.closest(".ticks") ? controls().filter(({ name }) => name === control.name) : null;

/** @param {HTMLInputElement} control @returns {[string, unknown]} */
export function entryOf(control) {
  const { type, checked, value } = control;
  const chosen = listOf(control)?.filter((each) =>
    each.type === "checkbox" ? each.checked : each.value.trim(),
  );
  if (chosen) return [fieldOf(control), chosen.map((each) => each.value)];
  if (type === "checkbox") return [fieldOf(control), checked];
  if (!value.trim()) return [fieldOf(control), null];
  return [fieldOf(control), control.closest(".field.number") ? numberIn(value) : value];
}

/** What is left empty takes its default. */
export const details = () =>
  Object.fromEntries(
    controls()
      .map(entryOf)
      .filter(([, value]) => value !== null),
  );

/** A refusal, with the label of the field that it names. @param {string} message */
export function worded(message) {
  const control = controls().find((each) => message.startsWith(`${fieldOf(each)}: `));
  const label = control?.closest(".field")?.firstChild?.textContent?.trim();
  return label ? label + message.slice(message.indexOf(": ")) : message;
}

/** @param {Fixture} hazard */
export function fillIn(hazard) {
  optionOf("hazard", "kind", hazard.kind).checked = true;
  optionOf("hazard", "unseen").checked = Boolean(hazard.hidden);
  for (const control of controls()) {
    const value = hazard.details?.[fieldOf(control)];
    const list = listOf(control)?.filter(({ type }) => type === "checkbox");
    const members = /** @type {string[]} */ (list ? value : []);
    const others = members.filter((member) => list?.every((box) => box.value !== member));
    if (control.type === "checkbox")
      control.checked = list ? members.includes(control.value) : Boolean(value);
    else if (control !== document.activeElement) control.value = list ? others.join(", ") : `${value ?? ""}`;
  }
}

/** Show what applies. @param {Fixture | undefined} hazard The one being changed. */
export function arrangeForm(hazard) {
  for (const fields of all("[data-hazard-kind]")) fields.hidden = fields.dataset.hazardKind !== kindNow();
  const values = details();
  for (const row of all("[data-when]", form())) {
    row.hidden = !Object.entries(JSON.parse(row.dataset.when ?? "{}")).every(([other, wanted]) =>
      wanted === true ? values[other] : wanted.includes(values[other]),
    );
  }
  for (const part of all(".once-painted", form())) part.hidden = !hazard;
  if (!hazard && optionOf("hazard", "way", "rub").checked) optionOf("hazard", "way", "brush").checked = true;
  byId("hazard-everywhere").hidden = hazard?.cells.length === 0;
  byId("hazard-name").textContent = hazard ? `Changing ${hazard.name}` : "";
  setContents(
    byId("hazard-buttons"),
    (hazard?.buttons ?? []).map(({ label, command }) => button(label, () => act(command))),
  );
}
