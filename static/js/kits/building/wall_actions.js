// What the action bar offers the GM for a wall or a door.

import { button, el, quiet } from "../../core/dom.js";
import { state } from "../../core/state.js";
import { isDoor } from "../../tools/picking.js";
import { toggleDoor } from "../../tools/select.js";
import { act } from "../../ui/act.js";
import { isReadable, lengthIn, setLength } from "../../ui/numbers.js";

const KINDS = {
  wall: "Wall",
  low_wall: "Low wall",
  fence: "Fence",
  window: "Window",
  door: "Door",
  portcullis: "Portcullis",
  secret_door: "Secret door",
};

/** A portcullis is a door that can be seen through. @param {string} choice */
export const kindFields = (choice) =>
  choice === "portcullis" ? { kind: "door", grate: true } : { kind: choice, grate: false };

/** @param {string} id */
export function wallActions(id) {
  const wall = state.view.walls[id];
  /** @param {Record<string, unknown>} fields */
  const edit = (fields) => act({ type: "edit_wall", wall: id, ...fields });
  const choice = wall.grate ? "portcullis" : wall.fence ? "fence" : wall.kind;
  const kinds = Object.entries(KINDS).map(
    ([value, name]) => new Option(name, value, false, value === choice),
  );
  const kind = el("select", { name: "kind", ariaLabel: "Kind" }, ...kinds);
  kind.onchange = () => {
    const fence = kind.value === "fence";
    edit({ ...kindFields(fence ? "low_wall" : kind.value), fence });
  };
  const durability = el("input", {
    name: "durability",
    inputMode: "numeric",
    autocomplete: "off",
    placeholder: "none",
    value: `${wall.durability ?? ""}`,
  });
  Object.assign(durability.dataset, { number: "", min: "1", max: "100000" });
  durability.onchange = () =>
    isReadable(durability) && edit({ durability: Number(durability.value) || null });
  const height = el("input", {
    name: "height_ft",
    inputMode: "decimal",
    autocomplete: "off",
    placeholder: "no top",
  });
  Object.assign(height.dataset, { number: "", length: "", step: "5", min: "5", max: "1000" });
  setLength(height, wall.height_ft);
  height.onchange = () => isReadable(height) && edit({ height_ft: lengthIn(height) || null });
  return [
    kind,
    isDoor(wall) && button(wall.open ? "Close" : "Open", () => toggleDoor(id)),
    isDoor(wall) && button(wall.locked ? "Unlock" : "Lock", () => edit({ locked: !wall.locked })),
    wall.kind === "secret_door" &&
      button(wall.found ? "Hide again" : "Mark found", () => edit({ found: !wall.found }), {
        title: "Players see a door once it is found",
      }),
    el("label", "durability", quiet("Durability"), durability),
    wall.kind !== "low_wall" && el("label", "durability", quiet(`Height (${state.view.scene.unit})`), height),
    button("Delete", () => act({ type: "remove_wall", wall: id }), "danger"),
  ];
}
