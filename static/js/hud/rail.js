// The tool rail, the tools' options and hints, and the zoom buttons.
import { act } from "../act.js";
import { canvas, fit, zoom } from "../camera.js";
import { all, byId, find } from "../dom.js";
import { state, whenNew } from "../state.js";
import { tool, useTool } from "../tools/index.js";

function showTool() {
  for (const each of all("[data-tool]")) each.ariaPressed = `${each.dataset.tool === state.tool}`;
  for (const form of all("[data-options]")) form.hidden = form.dataset.options !== state.tool;
  canvas.style.cursor = state.tool === "select" ? "" : "crosshair";
}

export function showRail() {
  for (const each of all("[data-tool]")) each.onclick = () => useTool(each.dataset.tool ?? "select");
  for (const form of all("[data-options]")) form.onsubmit = (event) => event.preventDefault();
  byId("zoom-in").onclick = () => zoom(1.25);
  byId("zoom-out").onclick = () => zoom(0.8);
  byId("zoom-fit").onclick = fit;
  whenNew(() => [state.tool], showTool);
  whenNew(
    () => [tool().hint()],
    () => {
      const hint = byId("hint");
      hint.textContent = tool().hint();
      hint.hidden = !hint.textContent;
    },
  );
  for (const [type, verb, keys] of /** @type {const} */ ([
    ["undo", "Undo", "Ctrl+Z"],
    ["redo", "Redo", "Ctrl+Y"],
  ])) {
    const control = find(`#${type}`, HTMLButtonElement);
    control.onclick = () => act({ type });
    whenNew(
      () => [state.view.you[type]],
      () => {
        control.disabled = !state.view.you[type];
        control.title = `${verb} ${state.view.you[type] ?? ""} (${keys})`;
      },
    );
  }
}
