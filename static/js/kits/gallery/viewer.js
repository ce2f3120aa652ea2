// One picture, large. One that a seat opens fills the window. One that it is shown covers only the mat, so talk goes on.
import { canvas } from "../../core/camera.js";
import { all, button, byId, el } from "../../core/dom.js";
import { LOOKING_AS, tableUrl } from "../../core/server.js";
import { changed, isGM, state, whenNew } from "../../core/state.js";
import { fieldInUse } from "../../core/typing.js";
import { offerPicture } from "./form.js";
import { markSeen } from "./pictures.js";
import { zooming } from "./zooming.js";

const image = el("img", { draggable: false });
const note = el("p", { role: "status" });
const frame = el("div", { className: "frame", tabIndex: -1 }, image, note);
const caption = el("h2");
const dialog = el("dialog", { id: "viewer" });
const lens = zooming(frame, image);

/** What is open. It is `listed` if it was among the seat's pictures, and not only in a page. One that is `onShow` closes when it is put away. */
export let viewed = /** @type {{id: string, title: string, listed: boolean, onShow: boolean} | null} */ (
  null
);

/** @param {string} sign @param {string} label @param {() => void} use */
const control = (sign, label, use) =>
  button(sign, use, { ariaLabel: label, title: label, className: "sign" });

const steps = [
  control("−", "Shrink the picture", () => lens.press("-")),
  control("+", "Enlarge the picture", () => lens.press("+")),
];
const fill = button("Fill the window", () => viewed && open(viewed.id, viewed.title), "fill");
const show = button("Show…", () => viewed && offerPicture(viewed.id, viewed.title, close), "primary");

function label() {
  if (!viewed) return;
  const title = state.view.pictures[viewed.id]?.title || viewed.title;
  caption.textContent = title;
  caption.hidden = !title;
  image.alt = dialog.ariaLabel = title || "A picture";
  show.hidden = !isGM() || !viewed.listed || Boolean(LOOKING_AS);
}

function load() {
  if (!viewed) return;
  [image.hidden, note.textContent] = [true, "Fetching the picture…"];
  image.src = tableUrl(`pictures/${viewed.id}`);
}

/** @param {string} id @param {string} title */
function take(id, title) {
  const same = viewed?.id === id;
  if (viewed && !same && !document.hidden) markSeen(viewed.id);
  const { pictures } = state.view;
  viewed = { id, title, listed: id in pictures, onShow: Boolean(pictures[id]?.up) };
  label();
  if (!same) load();
  lens.fit();
}

/** @param {string} id @param {string} [title] For one that the seat has only in a page or on a token. */
export function open(id, title = "") {
  openOverAll(id, title);
  markSeen(id);
}

/** @param {string} id */
export function openOverAll(id, title = "") {
  take(id, title);
  dialog.close();
  // The stage can be out of sight, behind a panel.
  document.body.append(dialog);
  dialog.showModal();
  frame.focus();
  changed();
}

/** Over the mat. Whoever is typing goes on. @param {string} id */
export function openOverMat(id) {
  take(id, "");
  if (!dialog.open) canvas.after(dialog);
  dialog.open = true;
  if (!fieldInUse() && !all("#side :focus").length) frame.focus({ preventScroll: true });
}

/** @param {boolean} looked If not, the picture is still new. */
export function close(looked = true) {
  if (!viewed) return;
  const [{ id }, focused] = [viewed, dialog.matches(":not(:modal):focus-within")];
  viewed = null;
  dialog.close();
  image.removeAttribute("src");
  if (focused) canvas.focus({ preventScroll: true });
  if (looked) markSeen(id);
  changed();
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  const modal = all("dialog:modal").find((each) => each !== dialog);
  if (!viewed || ctrlKey || metaKey || altKey || (modal && !dialog.contains(/** @type {Node} */ (target))))
    return;
  if (key === "Escape") close();
  else if ((target instanceof Element && target.closest("#side, input")) || !lens.press(key)) return;
  event.preventDefault();
  event.stopPropagation();
}

export function prepareViewer() {
  for (const step of steps) step.dataset.repeats = "";
  const cross = control("✕", "Close the picture", () => close());
  dialog.append(frame, el("footer", {}, caption, el("div", "row", show, fill, ...steps, cross)));
  byId("stage").append(dialog);
  // A phone's Back button.
  dialog.oncancel = () => close();
  addEventListener("keydown", press, true);
  image.onload = () => {
    [image.hidden, note.textContent] = [false, ""];
    image.style.setProperty("--shape", `${image.naturalWidth / image.naturalHeight}`);
  };
  image.onerror = () => note.replaceChildren("The picture could not be fetched.", button("Try again", load));
  note.onpointerdown = (event) => event.stopPropagation();
  whenNew(
    () => [state.view.pictures],
    () => (viewed?.listed && !state.view.pictures[viewed.id] ? close() : label()),
  );
  whenNew(
    () => [state.link],
    () => state.link === "up" && note.querySelector("button") && load(),
  );
}
