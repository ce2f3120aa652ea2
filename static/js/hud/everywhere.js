// Hazards of the whole scene, which have no cells to be drawn on.
import { byId, el, quiet } from "../dom.js";
import { state, whenNew } from "../state.js";

export function showEverywhere() {
  whenNew(
    () => [state.view.fixtures],
    () => {
      const hazards = Object.values(state.view.fixtures).filter(({ cells }) => !cells.length);
      const lines = hazards.map(({ name, note, colour, hidden }) => {
        const about = [note, "whole scene", hidden && "hidden"].filter(Boolean).join(" · ");
        const line = el("p", {}, el("strong", {}, name), quiet(` · ${about}`));
        Object.assign(line.style, { borderColor: colour, borderStyle: hidden ? "dashed" : "solid" });
        return line;
      });
      byId("everywhere").replaceChildren(...lines);
    },
  );
}
