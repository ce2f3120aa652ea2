// The tool rail, the tools' options and hints, and the zoom buttons.
/** @import {Request} from "../core/types.js" */

import { canvas, fit, zoom } from "../core/camera.js";
import { all, byId, find } from "../core/dom.js";
import { cast, isGM, state, whenNew } from "../core/state.js";
import { hasTool, tool, useTool, withTool } from "../tools/toolbox.js";
import { act } from "../ui/act.js";

const isBuilding = () => document.getElementById("build")?.ariaExpanded === "true";

/** When the rail has the tool in hand: "play", "build" or "always". */
const modeOfTool = () => all(`[data-tool="${state.tool}"]`)[0]?.dataset.shown;

/** The tools for building take the place of those for play, so the mat stays where it is. @param {boolean} building */
function showMode(building) {
  for (const toggle of all("#build")) toggle.ariaExpanded = `${building}`;
  for (const each of all(".rail [data-shown]"))
    each.hidden = each.dataset.shown === (building ? "play" : "build");
  find(".rail", HTMLElement).scrollTo(0, 0);
}

function switchMode() {
  showMode(!isBuilding());
  if (modeOfTool() !== "always") useTool("select");
}

function showTool() {
  const mode = modeOfTool();
  if (mode === (isBuilding() ? "play" : "build")) showMode(mode === "build");
  for (const each of all("[data-tool]")) each.ariaPressed = `${each.dataset.tool === state.tool}`;
  for (const form of all("[data-options]"))
    form.hidden = form.dataset.options !== state.tool || !state.showOptions || !hasTool();
  Object.assign(byId("fold"), { hidden: !all(".options:not([hidden])").length, ariaExpanded: "true" });
  canvas.style.cursor = state.tool === "select" ? "" : "crosshair";
}

/** @param {"undo" | "redo" | "undo_anyone"} name @param {Request} command @param {(deed: string) => string} title */
function undoButton(name, command, title) {
  const control = find(`#${name}`, HTMLButtonElement);
  control.onclick = () => act(command);
  whenNew(
    () => [state.view.you[name], state.view.you.undo_details?.[name]],
    () => {
      const [step, detail] = [state.view.you[name], state.view.you.undo_details?.[name]];
      control.disabled = !step;
      control.title = title(`${step ?? "the latest command"}${detail ? `: “${detail}”` : ""}`);
      control.dataset.step = step?.replace(/^(an?|the) /, "") ?? "";
    },
  );
}

/** A player's Shift only selects, so it is there once they have several tokens. */
function offerShift() {
  const several = Object.values(state.view.tokens).filter(({ yours }) => yours).length > 1;
  for (const key of all("#shift"))
    Object.assign(key, { hidden: !several }, !several && { ariaPressed: "false" });
}

export function showRail() {
  for (const each of all("[data-tool]"))
    each.onclick = withTool((event) => {
      // A click that waited for a tool has yet to leave, and so to save, what was typed before it.
      if (event.eventPhase === Event.NONE) each.focus();
      useTool(each.dataset.tool ?? "select");
    });
  for (const form of all("[data-options]")) form.onsubmit = (event) => event.preventDefault();
  const fold = byId("fold");
  fold.onclick = () => {
    fold.ariaExpanded = `${fold.ariaExpanded !== "true"}`;
  };
  whenNew(() => [state.tool, state.showOptions, hasTool()], showTool);
  whenNew(
    () => [tool().hint()],
    () => {
      const hint = byId("hint");
      hint.textContent = tool().hint();
      hint.hidden = !hint.textContent;
    },
  );
  undoButton("undo", { type: "undo" }, (deed) => `Undo ${deed} (Ctrl+Z)`);
  undoButton("redo", { type: "redo" }, (deed) => `Redo ${deed} (Ctrl+Y)`);
  if (!isGM()) return whenNew(() => [cast()], offerShift);
  undoButton("undo_anyone", { type: "undo", anyone: true }, (deed) => `Undo ${deed}, whoever did it`);
  for (const toggle of all("#build")) toggle.onclick = switchMode;
  // A fight that begins is the end of building, unless a stroke is in hand.
  whenNew(
    () => [Boolean(state.view.turn)],
    () => state.view.turn && modeOfTool() !== "build" && showMode(false),
  );
  byId("pause").onclick = () => act({ type: "configure", paused: !state.view.table.paused });
  whenNew(
    () => [state.view.table.paused],
    () => {
      byId("pause").ariaPressed = `${state.view.table.paused}`;
    },
  );
}

/** The buttons at the mat's top right. */
export function showZoom() {
  byId("zoom-in").onclick = () => zoom(1.25);
  byId("zoom-out").onclick = () => zoom(0.8);
  byId("zoom-fit").onclick = fit;
  for (const key of all("#shift"))
    key.onclick = () => {
      key.ariaPressed = `${key.ariaPressed !== "true"}`;
    };
}
