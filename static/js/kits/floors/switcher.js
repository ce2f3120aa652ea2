// Looking at another floor: by hand, and for the GM as the turn goes there.

import { bringIntoView } from "../../core/camera.js";
import { button, el, find } from "../../core/dom.js";
import { middle } from "../../core/grid.js";
import { LOOKING_AS } from "../../core/server.js";
import {
  anywhere,
  changed,
  isGM,
  isOn,
  isWatching,
  select,
  state,
  switchTo,
  whenNew,
} from "../../core/state.js";
import { act } from "../../ui/act.js";
import { setContents } from "../../ui/contents.js";

// With any other in hand the GM is building, and is left where they are.
const PLAYING = ["select", "measure", "ping"];

/** @param {string} scene @param {string} [token] To take in hand there. */
export const turnTo = (scene, token) =>
  act({ type: "view_scene", scene }, () => {
    if (!token || !state.view.tokens[token]) return;
    select(token);
    bringIntoView(middle(state.view.tokens[token]));
  });

const spansFloors = () => Boolean(state.view.turn?.order.some(({ token }) => state.view.elsewhere[token]));

function floorButtons() {
  const { floors, scene, turn, elsewhere } = state.view;
  const here = floors.findIndex(({ id }) => id === scene.id);
  return floors.map(({ id, name }, index) => {
    const control = button(name, () => turnTo(id), { ariaCurrent: `${index === here}`, title: name });
    const awaited = Object.entries(elsewhere).some(
      ([token, each]) => each.scene === id && (each.asked || turn?.up.includes(token)),
    );
    control.classList.toggle("awaited", awaited);
    if (Math.abs(index - here) === 1) {
      control.classList.add("keyed");
      control.setAttribute("aria-keyshortcuts", index < here ? "<" : ">");
    }
    return control;
  });
}

function followButton() {
  const flip = () => {
    switchTo("floors", !isOn("floors"));
    changed();
  };
  const title = "Go to the floor whose turn it is, unless you are building";
  return button("Follow the turn", flip, { className: "follow", ariaPressed: `${isOn("floors")}`, title });
}

export function showSwitcher() {
  if (isWatching() || LOOKING_AS) return;
  const bar = el("nav", { id: "floors", ariaLabel: "Floors" });
  find(".notices", HTMLElement).prepend(bar);
  whenNew(
    () => [state.view.floors, state.view.scene.id, state.view.turn, state.view.elsewhere, isOn("floors")],
    () => {
      bar.hidden = !state.view.floors.length;
      setContents(bar, [...floorButtons(), isGM() && spansFloors() && followButton()]);
    },
  );
}

/** Those who must answer the GM's prompts, or else whose turn it is. The same on every floor. */
function awaited() {
  const { prompts, tokens, elsewhere, turn } = state.view;
  const here = Object.values(prompts).filter(({ token, for_gm }) => for_gm || !tokens[token].owner);
  const asked = [
    ...here.map(({ token }) => token),
    ...Object.keys(elsewhere).filter((id) => elsewhere[id].asked),
  ];
  return asked.length ? asked.sort() : (turn?.up ?? []);
}

export function followTheTurn() {
  if (!isGM()) return;
  /** @param {string} id */
  const floorOf = (id) => anywhere(id).scene ?? state.view.scene.id;
  let followed = "";
  // It goes only when there is news, so that the GM can look away in the middle of a turn.
  const moment = () => {
    const { turn } = state.view;
    return `${isOn("floors")} ${turn?.round} ${turn?.slot} ${awaited().map((id) => id + floorOf(id))}`;
  };
  whenNew(
    () => [state.view.turn, state.view.prompts, state.view.elsewhere, state.revealing, isOn("floors")],
    () => {
      if (state.revealing || followed === moment()) return;
      followed = moment();
      const ids = awaited();
      const away = ids.length > 0 && !ids.some((id) => state.view.tokens[id]);
      const busy = state.showOptions && !PLAYING.includes(state.tool);
      if (away && isOn("floors") && !busy) turnTo(floorOf(ids[0]), ids[0]);
    },
  );
}
