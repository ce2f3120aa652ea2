// The GM's menus for what the map is made of. Each changes a thing with the tool that made it.
/** @import {Request, Spot} from "../../core/types.js" */
/** @import {Item, Menu} from "./popup.js" */
import { button, optionOf } from "../../core/dom.js";
import { onMap, same } from "../../core/grid.js";
import { changed, select, state } from "../../core/state.js";
import { lyingOn, wallAt } from "../../tools/picking.js";
import { openTool, pressWhenReady, useTool } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { markAt, pinAt, propAt, trapAt } from "../building/finding.js";
import { iconFor } from "../building/token.js";
import { wallActions } from "../building/wall_actions.js";
import { turnTo } from "../floors/switcher.js";
import { propActions } from "../props/actions.js";
import { passageItems } from "./places.js";
import { asking, LINE } from "./popup.js";

const MOST_LETTERS = 120;

/** @param {string} feature */
const isObstacle = (feature) => feature.endsWith("obstacle");

/** @param {string} label @param {Request} command */
const deed = (label, command) => button(label, () => act(command));

/** @param {string} kind @param {string} id */
const deletion = (kind, id) =>
  button("Delete", () => act({ type: "remove_selection", [kind]: [id] }), "danger");

/** As if the tool had been picked, with this option, and pressed there. @param {string} label @param {string} tool @param {Spot} spot @param {[string, string]} [option] */
const withTool = (label, tool, spot, option) =>
  button(label, () => {
    useTool(tool);
    if (option) optionOf(tool, ...option).checked = true;
    pressWhenReady(spot);
  });

/** @param {string} kind */
const titleOf = (kind) => kind[0].toUpperCase() + kind.slice(1).replaceAll("_", " ");

/** @param {string} text */
const begun = (text = "") => (text.length > MOST_LETTERS ? `${text.slice(0, MOST_LETTERS)}…` : text);

/** The bar's own buttons, and its list of kinds. @param {string} id @returns {Menu} */
function wallMenu(id) {
  const parts = wallActions(id);
  const buttons = parts.filter((part) => part instanceof HTMLButtonElement);
  const [list] = parts.filter((part) => part instanceof HTMLSelectElement);
  const kinds = [...list.options].map((option) => {
    const choose = () => {
      option.selected = true;
      list.dispatchEvent(new Event("change"));
    };
    return button(option.text, choose, { ariaChecked: `${option.selected}` });
  });
  const more = button("Height and durability…", () => {
    useTool("select");
    select(null);
    state.selectedWall = id;
    changed();
  });
  const items = buttons.toSpliced(-1, 1);
  return {
    title: list.selectedOptions[0].text,
    items: [...items, { title: "Turn into", items: kinds }, more, buttons.at(-1)],
  };
}

/** @param {string} id @returns {Menu} */
const propMenu = (id) => ({ title: titleOf(state.view.props[id].kind), items: propActions(id) });

/** A pillar or a crate that was painted with the Terrain tool. @param {Spot} spot @returns {Menu[]} */
function paintedMenus({ cell }) {
  const ground = Object.values(state.view.terrain)
    .flat()
    .find(({ features, cells }) => features.some(isObstacle) && cells.some((each) => same(each, cell)));
  if (!ground) return [];
  const erase = () => act({ type: "paint", cells: [cell], features: [], layer: true });
  const title = titleOf(ground.look ?? ground.features.find(isObstacle) ?? "");
  return [{ title, items: [button("Delete", erase, "danger")] }];
}

/** @type {Record<string, (id: string, spot: Spot) => Menu>} */
const MENUS = {
  lights(light, spot) {
    const { on } = state.view.lights[light];
    const flip = deed(on ? "Put it out" : "Light it", { type: "edit_light", light, on: !on });
    return { title: "Light", items: [flip, withTool("Change…", "place", spot)] };
  },
  notes(id, spot) {
    const { label, text } = state.view.notes[id];
    return { title: `Note ${label}`.trim(), note: begun(text), items: [withTool("Change…", "place", spot)] };
  },
  traps(trap, spot) {
    const { armed, shown, text } = state.view.traps[trap];
    const items = [
      deed(armed ? "Disarm" : "Arm", { type: "edit_trap", trap, armed: !armed }),
      deed(shown ? "Hide from players" : "Show to players", { type: "edit_trap", trap, shown: !shown }),
      // The tool would pick a pin that lies on it.
      !pinAt(spot) && withTool("Change…", "place", spot),
    ];
    return { title: "Trap", note: begun(text), items };
  },
  marks(id, spot) {
    const { text } = state.view.marks[id];
    const change = Boolean(text) && withTool("Change…", "draw", spot, ["mode", "text"]);
    return { title: text ? "Text" : "Drawing", items: [change] };
  },
  passages(passage, spot) {
    const { kind, locked, secret, scene } = state.view.passages[passage];
    const far = scene && scene !== state.view.scene.id && state.view.scenes[scene];
    const items = [
      ...passageItems(spot),
      far && button(`Look at ${far.name}`, () => turnTo(scene)),
      deed(locked ? "Unlock" : "Lock", { type: "edit_passage", passage, locked: !locked }),
      deed(secret ? "Reveal" : "Make secret", { type: "edit_passage", passage, secret: !secret }),
      withTool("Change…", "stairs", spot),
    ];
    return { title: titleOf(kind), items };
  },
  fixtures(fixture) {
    const { name, note, painted, hidden, buttons = [] } = state.view.fixtures[fixture];
    const items = [
      ...buttons.map(({ label, command }) => deed(label, command)),
      deed(hidden ? "Reveal" : "Hide", { type: "edit_fixture", fixture, hidden: !hidden }),
      button("Change…", () => openTool("hazard", fixture)),
    ];
    return { title: name, note, items: painted ? items : [] };
  },
};

/** Of all that is at a spot, the smallest first. @param {Spot} spot @returns {Menu[]} */
export function menusAt(spot) {
  const passages = Object.entries(state.view.passages).filter(([, { at }]) => same(at, spot.cell));
  const [pin, wall, prop] = [pinAt(spot), wallAt(spot), propAt(spot)];
  /** @param {{kind: string, id: string} | undefined} found @returns {Menu[]} */
  const menuOf = (found) => {
    if (!found) return [];
    const menu = MENUS[found.kind](found.id, spot);
    return [{ ...menu, items: [...menu.items, deletion(found.kind, found.id)] }];
  };
  const larger = [
    markAt(spot),
    ...passages.map(([id]) => ({ kind: "passages", id })),
    trapAt(spot),
    ...lyingOn(spot.cell).map(([id]) => ({ kind: "fixtures", id })),
  ];
  const props = prop ? [propMenu(prop.id)] : [];
  props.push(...paintedMenus(spot));
  return [...menuOf(pin), ...(wall ? [wallMenu(wall.id)] : []), ...larger.flatMap(menuOf), ...props];
}

/** @param {Spot} spot @returns {Item[]} */
export function groundItems(spot) {
  const [{ cell: at, point }, { library, scene }] = [spot, state.view];
  if (!onMap(at)) return [];
  /** @param {Request} command */
  const add = (command) => act({ ...command, at }, ({ id }) => state.view.tokens[id] && select(id));
  const saved = Object.entries(library)
    .sort(([, a], [, b]) => a.name.localeCompare(b.name))
    .map(([id, { name }]) => button(name, () => add({ type: "place_saved", saved: id })));
  const isEntrance = scene.entrance && same(scene.entrance, at);
  return [
    asking("Add a token here…", "Name", (name) => add({ type: "add_token", name, icon: iconFor(name) })),
    { title: "Add a saved creature", items: saved },
    withTool("Pin a note here", "place", spot, ["kind", "note"]),
    withTool("Put a light here", "place", spot, ["kind", "light"]),
    isEntrance
      ? deed("Remove the entrance", { type: "set_entrance" })
      : deed("Set the entrance here", { type: "set_entrance", at }),
    LINE,
    scene.fog !== "off" && deed("Reveal this room", { type: "reveal", room: point }),
    scene.fog !== "off" && deed("Conceal this room", { type: "conceal", room: point }),
  ];
}
