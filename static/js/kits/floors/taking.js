// The buttons of a token's bar that take it to another floor.
/** @import {Passage} from "../../core/types.js" */
import { button } from "../../core/dom.js";
import { same } from "../../core/grid.js";
import { isGM, state } from "../../core/state.js";
import { act, keyedButton } from "../../ui/act.js";
import { turnTo } from "./switcher.js";

/** @param {Passage} passage */
const called = ({ kind, way }) => `the ${kind}${way && kind !== "portal" ? ` ${way}` : ""}`;

/** A player's screen is brought along by the server. @param {string} scene @param {string} token */
const goAlong = (scene, token) => isGM() && scene !== state.view.scene.id && turnTo(scene, token);

/** One for each passage that it stands on. @param {string} token */
export function passageButtons(token) {
  const { cells } = state.view.tokens[token];
  const under = Object.entries(state.view.passages).filter(
    ([, { at, exit_only }]) => !exit_only && cells.some((cell) => same(cell, at)),
  );
  return under.map(([passage, looks], index) => {
    const take = () => act({ type: "take_passage", token, passage }, ({ scene }) => goAlong(scene, token));
    return index ? button(`Take ${called(looks)}`, take) : keyedButton(`Take ${called(looks)}`, "Q", take);
  });
}

/** For the GM: straight up or down with no passage, as a flyer goes. @param {string} token */
export function floorButtons(token) {
  const { scene, scenes } = state.view;
  const above = Object.keys(scenes).find((id) => scenes[id].below === scene.id);
  return Object.entries({ "Up a floor": above, "Down a floor": scene.below }).flatMap(([label, to]) =>
    to ? button(label, () => act({ type: "send_token", token, scene: to }, () => goAlong(to, token))) : [],
  );
}
