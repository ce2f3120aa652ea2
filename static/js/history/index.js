// Looking back from the live table, through `kits.js`.
export { putAway, showMissed } from "./missed.js";
export { prepare, stopSearching } from "./search.js";
