// Adding tokens.
/** @import {Cell, Tool} from "../types.js" */
import { act } from "../act.js";
import { all, el, find, options, optionsForm } from "../dom.js";
import { strokeOutline } from "../draw/pen.js";
import { cellsIn, onMap } from "../grid.js";
import { changed, select, state, whenNew } from "../state.js";

const NEXT_PLAYER = "next";

/** @type {Cell | null} */
let pointer = null;

/** Typing "Wolf" picks the wolf. @param {string} name */
function suggestIcon(name) {
  const words = name
    .toLowerCase()
    .split(/[^a-z]+/)
    .reverse();
  const icons = all("[name=icon]", optionsForm("token")).filter((each) => each instanceof HTMLInputElement);
  const match = [words.toReversed().join("-"), ...words].flatMap((word) =>
    icons.filter((icon) => icon.value === word),
  )[0];
  for (const icon of icons) if (match || !("picked" in icon.dataset)) icon.checked = icon === match;
  match?.parentElement?.scrollIntoView({ block: "nearest" });
}

export function prepareToken() {
  const form = optionsForm("token");
  form.oninput = ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    if (target.name === "name") suggestIcon(target.value);
    if (target.name === "icon") target.dataset.picked = "";
  };
  whenNew(
    () => [state.view.seats],
    () => {
      const { owner } = options("token");
      const players = Object.entries(state.view.seats).filter(([, seat]) => seat.role === "player");
      const choices = players.map(([id, seat]) =>
        el("option", { value: id, selected: id === owner }, seat.name),
      );
      find("optgroup", HTMLElement, form).replaceChildren(...choices);
    },
  );
}

/** @type {Tool} */
export const token = {
  hint: () => "Click the mat to add it",
  down: () => false,
  move({ cell }) {
    pointer = cell;
    changed();
  },
  async tap({ cell }) {
    const { name, count, hp, icon, size, owner, hidden } = options("token");
    const player = owner === NEXT_PLAYER ? { unclaimed: true } : { owner: owner || null };
    const numbers = { count: Number(count || 1), hp: hp ? Number(hp) : undefined };
    const { result } = await act({
      type: "add_token",
      name,
      at: cell,
      icon,
      size,
      hidden: Boolean(hidden),
      ...numbers,
      ...player,
    });
    if (result && state.view.tokens[result.id]) select(result.id);
  },
  cancel() {
    pointer = null;
    return false;
  },
  draw(pen) {
    if (!pointer || !onMap(pointer)) return;
    const [x, y] = pointer;
    const span = Number(find("[name=size] :checked", HTMLElement, optionsForm("token")).dataset.span);
    const square = state.view.scene.grid === "square";
    strokeOutline(
      pen,
      square ? cellsIn([x + 1, y + 1], [x + span - 2, y + span - 2]) : [pointer],
      "#2a2620",
      0.04,
    );
  },
};
