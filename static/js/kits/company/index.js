// Tokens in company: several selected at once, and one riding another.
export { groupActions, watch } from "./group.js";
export { prepare } from "./riding.js";
