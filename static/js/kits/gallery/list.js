// The list of a seat's pictures, in the Journal tab.
/** @import {Picture} from "./pictures.js" */

import { all, button, el } from "../../core/dom.js";
import { folded } from "../../core/folding.js";
import { LOOKING_AS } from "../../core/server.js";
import { isGM, state, whenNew } from "../../core/state.js";
import { PICTURES, uploadPictures } from "../../hud/uploads.js";
import { offerPicture } from "./form.js";
import { isNew, isOnShow, nameOf, seen, thumbnail, whom } from "./pictures.js";
import { open } from "./viewer.js";

// With more than this, there is a field to find one by.
const MANY = 12;

const list = el("ul");
const empty = el("p", "quiet");
const filter = el("input", { type: "search", placeholder: "Find a picture", ariaLabel: "Find a picture" });
const picker = el("input", { type: "file", accept: PICTURES, multiple: true });
const adder = button("Add a picture", () => picker.click());
const box = el("div", { id: "gallery", className: "stack" }, adder, filter, empty, list);
/** Kept from one drawing to the next, with the focus that they may have. @type {Map<string, {says: string, item: HTMLElement}>} */
const items = new Map();

/** @param {string} id @param {Picture} picture */
function statusOf(id, picture) {
  if (!isGM()) return isNew(id) ? "New" : "";
  if (isOnShow(picture)) return `On show to ${whom(picture.up_for)}`;
  if (picture.seats?.length !== 0) return `Shown to ${whom(picture.seats)}`;
  return picture.sender ? `From ${state.view.seats[picture.sender]?.name ?? "a player"}` : "Not shown yet";
}

/** @param {string} id @param {Picture} picture */
function itemOf(id, picture) {
  const [name, status] = [nameOf(picture), statusOf(id, picture)];
  const says = JSON.stringify([name, status, picture.yours]);
  const kept = items.get(id);
  if (kept?.says === says) return kept.item;
  const item = kept?.item ?? el("li");
  // The buttons stay, for a dialog to give the focus back to.
  const verb = isGM() ? "Show" : "Change";
  const [look = button("", () => open(id), "look"), offer = button(`${verb}…`, () => offerPicture(id))] = all(
    "button",
    item,
  );
  [look.title, offer.ariaLabel] = [name, `${verb} ${name}`];
  look.replaceChildren(thumbnail(id), el("strong", {}, name), el("small", isGM() ? "quiet" : "new", status));
  if (!kept) item.append(look);
  if (!picture.yours || LOOKING_AS) offer.remove();
  else if (!item.contains(offer)) item.append(offer);
  items.set(id, { says, item });
  return item;
}

function draw() {
  const { pictures } = state.view;
  for (const id of items.keys()) if (!pictures[id]) items.delete(id);
  filter.hidden = Object.keys(pictures).length <= MANY;
  const sought = filter.hidden ? "" : folded(filter.value);
  const wanted = Object.entries(pictures)
    .filter(([, { title, source }]) => folded(`${title} ${source ?? ""}`).includes(sought))
    .sort(([, a], [, b]) => (b.added ?? b.shown) - (a.added ?? a.shown))
    .map(([id, picture]) => itemOf(id, picture));
  for (const item of all(":scope > li", list)) if (!wanted.includes(item)) item.remove();
  for (const [index, item] of wanted.entries())
    if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
  const hint = isGM()
    ? "Add a portrait, a view or a letter, or drop one here. Players see it when you show it."
    : "Pictures that the GM shows you are kept here.";
  empty.textContent = sought ? "No picture has that name." : hint;
  empty.hidden = wanted.length > 0;
}

export function prepareList() {
  filter.oninput = draw;
  picker.onchange = () => {
    uploadPictures([...(picker.files ?? [])]);
    picker.value = "";
  };
  adder.hidden = !isGM();
  whenNew(
    () => [state.view.pictures, state.view.seats, seen],
    () => box.parentElement && draw(),
  );
}

/** There is one list, which moves to wherever it is wanted. @param {HTMLElement} element */
export function mount(element) {
  if (box.parentElement !== element) element.append(box);
  draw();
}
