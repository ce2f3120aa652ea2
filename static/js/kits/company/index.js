// Tokens in company: several selected at once, and one riding or pushing another.
export { groupActions, watch } from "./group.js";
export { prepare } from "./pointing.js";
