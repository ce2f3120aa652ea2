// The parts of the table that are fetched when a screen first needs them.
import { staticUrl } from "../core/server.js";
import { lazyKit } from "../ui/kits.js";

export const aiming = lazyKit(() => import("./aiming/index.js"), staticUrl("css/table/cards.css"));
export const altitude = lazyKit(() => import("./altitude.js"), staticUrl("css/table/altitude.css"));
export const building = lazyKit(() => import("./building/index.js"));
export const claims = lazyKit(() => import("./claims.js"));
export const company = lazyKit(() => import("./company/index.js"));
export const exporting = lazyKit(() => import("./exporting.js"));
export const eyes = lazyKit(() => import("./eyes.js"));
export const floors = lazyKit(() => import("./floors/index.js"), staticUrl("css/table/floors.css"));
export const stairs = lazyKit(() => import("./floors/stairs.js"));
export const gallery = lazyKit(() => import("./gallery/index.js"), staticUrl("css/table/gallery.css"));
export const height = lazyKit(() => import("./height/index.js"));
export const heroes = lazyKit(() => import("./heroes.js"), staticUrl("css/heroes.css"));
export const keyboard = lazyKit(() => import("./keyboard/index.js"), staticUrl("css/table/keyboard.css"));
export const leadCamera = lazyKit(() => import("./lead_camera.js"));
export const missed = lazyKit(() => import("./missed.js"), staticUrl("css/table/missed.css"));
export const savedRolls = lazyKit(() => import("./saved_rolls.js"), staticUrl("css/table/saved_rolls.css"));
export const search = lazyKit(() => import("./search.js"));
export const statBlocks = lazyKit(() => import("./sheet/index.js"), staticUrl("css/table/stat_block.css"));
export const sharedScreen = lazyKit(() => import("./shared_screen.js"));
export const tunnel = lazyKit(() => import("./tunnel.js"));
