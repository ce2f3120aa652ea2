// What the GM's Scenes panel does in the browser, and the mark of a scene that no player is on.
import { button, find, intercept } from "../core/dom.js";
import { isGM, players, state, whenNew } from "../core/state.js";
import { openTool, useTool } from "../tools/toolbox.js";
import { openPanel } from "./panels.js";

/** A table that nobody has joined yet is not private, since they will arrive here. */
function isPrivate() {
  const { scenes, scene } = state.view;
  const here = scenes[scene.id];
  return !here.players.length && !here.visitors?.length && (!here.stage || players().length > 0);
}

export function showScenes() {
  if (!isGM()) return;
  const mark = button("No players here", () => openPanel("scenes"), {
    id: "private",
    title: "Only you can see this scene",
  });
  find(".title", HTMLElement).after(mark);
  whenNew(
    () => [isPrivate()],
    () => {
      mark.hidden = !isPrivate();
    },
  );
  const panel = find("[data-panel=scenes]", HTMLElement);
  panel.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("#to-map-tool")) useTool("map");
  });
  panel.addEventListener("htmx:configRequest", (event) => {
    if (event.target === panel)
      /** @type {CustomEvent} */ (event).detail.parameters.token = state.selected ?? "";
  });
  // A new map joins the foot of the list, which may be far below the button that made it.
  let listed = 0;
  panel.addEventListener("htmx:afterSettle", () => {
    const count = panel.querySelectorAll(".scenes li").length;
    if (listed && count > listed) panel.querySelector("#generated")?.scrollIntoView({ block: "nearest" });
    listed = count;
  });
  document.body.addEventListener("refused", (event) => {
    const { unplaced } = /** @type {CustomEvent} */ (event).detail;
    if (unplaced) openTool("arrival", unplaced);
  });
  panel.addEventListener("reset", () => {
    find("#new-scene", HTMLDetailsElement).open = false;
  });
  intercept(panel, ["toggle"], ({ target }) => {
    if (target instanceof HTMLDetailsElement && target.open) find("[name=name]", HTMLElement, target).focus();
  });
}
