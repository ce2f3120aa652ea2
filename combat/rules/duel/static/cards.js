// All that `kit.js` uses of the cards.
import { showLineUp } from "./line_up.js";
import { showPlanner } from "./planner.js";
import { takeOver } from "./reveal.js";
import { showRows } from "./rows.js";

export { writeAhead } from "./planner.js";
export { draft } from "./planner_draft.js";
export { lockedCards, written } from "./planner_locked.js";
export { drawDraft, steering } from "./planner_mat.js";
export { playMissed, receive, skip } from "./reveal.js";
export { putAway } from "./reveal_cards.js";

export function prepare() {
  takeOver();
  showPlanner();
  showRows();
  showLineUp();
}
