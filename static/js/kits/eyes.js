// The GM's screen, drawn as the selected token sees the scene.
import { button, byId } from "../core/dom.js";
import { latestOnly } from "../core/link.js";
import { changed, state, whenNew } from "../core/state.js";

const NOTHING = {};
const askLatest = latestOnly();

function stop() {
  state.throughEyes = false;
  changed();
}

function refresh() {
  const id = state.throughEyes ? state.selected : null;
  const notice = byId("through-eyes");
  notice.hidden = !id;
  if (!id) {
    state.throughEyes = false;
    state.eyes = null;
    return;
  }
  if (notice.dataset.name !== state.view.tokens[id].name) {
    notice.dataset.name = state.view.tokens[id].name;
    notice.replaceChildren(`Seeing as ${notice.dataset.name} `, button("Stop", stop));
  }
  askLatest({ type: "eyes", token: id }, ({ result }) => {
    if (!state.throughEyes || state.selected !== id) return;
    state.eyes = result ? { ...result, explored: NOTHING } : null;
    changed();
  });
}

export const prepare = () =>
  whenNew(() => [state.throughEyes, state.selected, state.throughEyes && state.view.seq], refresh);
