// The dialog for one picture: its title, whom to show it to, and taking it back or deleting it.
/** @import {Request} from "../../core/types.js" */
import { canvas } from "../../core/camera.js";
import { all, button, el } from "../../core/dom.js";
import { send } from "../../core/link.js";
import { isGM, state } from "../../core/state.js";
import { seatChoice } from "../../ui/seat_choice.js";
import { thumbnail, whom } from "./pictures.js";

const dialog = el("dialog", { id: "picture-form" });
const problem = el("p", { className: "problem", role: "alert" });

/** A toast would be behind the dialog. @param {Request} command */
async function finish(command) {
  const { error } = await send(command);
  problem.textContent = error?.message ?? "";
  if (error) return false;
  dialog.close();
  // What opened it may be gone, as a menu or a deleted picture is.
  if (!all(":focus").some((each) => !dialog.contains(each))) canvas.focus({ preventScroll: true });
  return true;
}

/** @param {string} title @param {string} source */
function titleField(title, source) {
  const input = el("input", { value: title, maxLength: 80, autocomplete: "off", placeholder: "None" });
  const use = () => Object.assign(input, { value: source }).focus();
  const row = el(
    "div",
    "stack",
    el("label", "stack", el("span", "quiet", "Title, for whoever is shown it"), input),
    source && !title && button(`Call it “${source}”`, use, "suggested"),
  );
  return { input, row };
}

/** @param {string} heading @param {string} picture @param {(HTMLElement | false)[]} parts @param {HTMLButtonElement} main @param {() => void} submit */
function present(heading, picture, parts, main, submit) {
  const cross = button("✕", () => dialog.close(), { className: "icon", ariaLabel: "Close" });
  const form = el("form", {}, thumbnail(picture), ...parts, problem);
  form.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  // A showing cannot be unseen, so Enter in the title only leads to the button.
  form.onkeydown = (event) => {
    if (!isGM() || event.key !== "Enter" || event.target !== form.elements[0]) return;
    event.preventDefault();
    main.focus();
  };
  problem.textContent = "";
  dialog.ariaLabel = heading;
  dialog.replaceChildren(el("div", "heading", el("h2", {}, heading), cross), form);
  document.body.append(dialog);
  dialog.showModal();
  main.focus();
}

/** @param {string[] | null} seats @param {Record<string, unknown>} fields */
async function show(seats, fields) {
  if (seats?.length !== 0) return finish({ type: "show_picture", seats, ...fields });
  problem.textContent = "Tick at least one seat.";
  return false;
}

/** The GM can undo it, and a player is asked twice. @param {string} picture */
function deleteButton(picture) {
  let sure = isGM();
  const control = button("Delete", () => {}, "danger");
  control.onclick = () => {
    if (sure) finish({ type: "delete_picture", picture });
    else control.textContent = "Delete for good";
    sure = true;
  };
  return control;
}

/** One that this seat may change. @param {string} picture @param {string} caption What a page calls it. */
export function offerPicture(picture, caption = "", whenShown = () => {}) {
  const known = state.view.pictures[picture];
  if (!known) return;
  const { input, row } = titleField(known.title || caption, known.source ?? "");
  const rename = () => finish({ type: "rename_picture", picture, title: input.value });
  if (!isGM()) {
    const save = el("button", "primary", "Save the title");
    return present(
      "Your picture",
      picture,
      [row, el("div", "row", save, deleteButton(picture))],
      save,
      rename,
    );
  }
  // One that was private stays so, unless the GM says otherwise.
  const choice = seatChoice(known.seats?.length ? known.seats : null);
  const main = el("button", "primary", "Show it");
  const save = button("Only save the title", rename, { hidden: true });
  for (const type of ["input", "focus"])
    input.addEventListener(type, () => {
      save.hidden = input.value === known.title;
    });
  const buttons = el("div", "row", main, save, deleteButton(picture));
  present("Show a picture", picture, [row, choice.element, buttons, holders(picture)], main, async () => {
    if (await show(choice.value(), { picture, title: input.value })) whenShown();
  });
}

/** Who has been shown it, and taking it back from all or one of them. @param {string} picture */
function holders(picture) {
  const { seats } = state.view.pictures[picture];
  if (seats?.length === 0) return false;
  const groups = [
    seats?.length === 1 ? seats : null,
    ...(seats && seats.length > 1 ? seats.map((id) => [id]) : []),
  ];
  const buttons = groups.map((from) =>
    button(`Take it back from ${whom(from)}`, () =>
      finish({ type: "take_back_picture", picture, seats: from }),
    ),
  );
  return el(
    "div",
    "holders stack",
    el("p", "quiet", `Shown to ${whom(seats)}.`),
    el("div", "row", ...buttons),
  );
}

/** @param {string} token */
export function offerPortrait(token) {
  const { name, picture } = state.view.tokens[token] ?? {};
  if (!picture) return;
  const { input, row } = titleField("", name);
  input.placeholder = "Its name, if everyone can see it";
  const [choice, main] = [seatChoice(null), el("button", "primary", "Show it")];
  present("Show a portrait", picture, [row, choice.element, el("div", "row", main)], main, () =>
    show(choice.value(), { token, title: input.value || null }),
  );
}
