// All that the rest of the page uses of the cards, through `kits.js`.
import { leavePrompt } from "../hud/prompts.js";
import { showLineUp } from "./line_up.js";
import { showPlanner } from "./planner.js";
import { showRows } from "./rows.js";

export { writeAhead, writeFor } from "./planner.js";
export { draft } from "./planner_draft.js";
export { lockedCards, written } from "./planner_locked.js";
export { aimedPlace, drawDraft, liftWriter, picker, picking } from "./planner_mat.js";
export { pace, playMissed, skip } from "./reveal.js";
export { putAway } from "./reveal_cards.js";

export function prepare() {
  showPlanner(leavePrompt);
  showRows();
  showLineUp();
}
