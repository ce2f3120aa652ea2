// Typing a text where it will stand on the map.
/** @import {Point} from "../../core/types.js" */

import { canvas, toScreen } from "../../core/camera.js";
import { all, find, options, optionsForm } from "../../core/dom.js";
import { changed, onChange, state } from "../../core/state.js";
import { widthOf } from "../../draw/labels.js";
import { covered } from "../../draw/markers.js";
import { act } from "../../ui/act.js";

/** @type {{at: Point, id: string | null, scene: string, colour: string, size: number} | null} */
let writing = null;

const field = () => find("#writing", HTMLInputElement);

export const isWriting = () => writing !== null;

function chosen() {
  const { colour, height } = options("draw");
  return { colour, size: Number(height) };
}

/** @param {Point} at @param {string | null} id The mark to change, if any. */
export function write(at, id) {
  const mark = id ? state.view.marks[id] : { text: "", ...chosen() };
  writing = { at, id, scene: state.view.scene.id, colour: mark.colour, size: mark.size };
  covered.mark = id;
  for (const each of all("[name=colour], [name=height]", optionsForm("draw")))
    if (each instanceof HTMLInputElement && [mark.colour, `${mark.size}`].includes(each.value))
      each.checked = true;
  Object.assign(field(), { value: mark.text, hidden: false });
  follow();
  field().focus({ preventScroll: true });
}

function follow() {
  if (!writing) return;
  const [x, y] = toScreen(writing.at);
  const pixels = Math.max(16, writing.size * state.camera.scale);
  Object.assign(field().style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${widthOf(field().value || field().placeholder, pixels) + 24}px`,
    fontSize: `${pixels}px`,
    color: writing.colour,
  });
}

/** @param {boolean} keep */
async function finish(keep) {
  if (!writing) return;
  const { at, id, scene, colour, size } = writing;
  const text = field().value.trim();
  writing = null;
  field().hidden = true;
  changed();
  if (keep && scene === state.view.scene.id) {
    if (id && text) await act({ type: "edit_mark", mark: id, text, colour, size });
    else if (id) await act({ type: "remove_selection", marks: [id] });
    else if (text) await act({ type: "add_mark", points: [at], text, colour, size });
  }
  if (!writing) covered.mark = null;
  changed();
}

/** A tap ends in a mousedown, which would take back the focus that the tap has just given. */
export const keepFocusAfterTaps = () => canvas.addEventListener("mousedown", keepFocus);

/** @param {Event} event */
function keepFocus(event) {
  if (document.activeElement?.matches("input, textarea")) event.preventDefault();
}

export function prepareWriting() {
  keepFocusAfterTaps();
  const form = optionsForm("draw");
  onChange(follow);
  field().oninput = follow;
  field().onblur = () => finish(true);
  field().onkeydown = ({ key, isComposing }) => {
    if (!isComposing && (key === "Enter" || key === "Escape")) finish(key === "Enter");
  };
  // Picking a colour or a size keeps the focus in the text.
  form.onmousedown = (event) => {
    if (writing) event.preventDefault();
  };
  form.onchange = () => {
    if (options("draw").mode === "pen") finish(true);
    else if (writing) Object.assign(writing, chosen());
    changed();
  };
}
