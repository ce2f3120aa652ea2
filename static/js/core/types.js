/**
 * @typedef {[number, number]} Cell
 * @typedef {[number, number]} Point In cell units.
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{code: string, message: string, anyway?: boolean}} Refusal With `anyway`, this seat may overrule it.
 * @typedef {{type: string} & Record<string, unknown>} Request
 *
 * @typedef {{id: string, name: string, width: number, height: number, grid: string, cell_size: number, unit: string, fog: string, dark: boolean, lighting: string, base: string, theme: string, backdrop: Backdrop | null, entrance?: Cell | null, name_from_file?: boolean | null, below?: string | null, level_ft?: number}} Scene
 * @typedef {{picture: string, pixels: [number, number], at: Point, size: Point}} Backdrop
 * @typedef {Point[][]} Rings Outlines and holes, to be filled even-odd.
 * @typedef {{features: string[], look?: string, footing?: number, grade?: number, durability?: number, bridge?: boolean, height_ft?: number, obstacle_ft?: number, part?: Rings}} Ground
 * @typedef {Ground & {cells: Cell[]}} Painted
 * @typedef {{points: Point[], kind: string, open: boolean, durability?: number | null, height_ft?: number, locked?: boolean, found?: boolean, grate?: boolean, fence?: boolean, pictured?: boolean, back?: Point[]}} Wall
 * @typedef {{kind: string, at: Point, size: Point, turn: number, cover: "none" | "half" | "full", cost: number, height_ft: number | null, bridge: boolean, picture: string | null, light_ft?: number, colour?: string, cells?: Cell[]}} Prop Only the GM is told its light and its cells.
 * @typedef {{points: Point[], text: string | null, colour: string, size: number}} Mark
 * @typedef {{at: Point, text: string, label: string}} Note
 * @typedef {{cells: Cell[], armed: boolean, text?: string, shown?: boolean}} Trap
 * @typedef {{at: Point, range_ft: number, colour: string, on: boolean, bright_ft?: number | null, angle?: number, facing?: number, magic?: string | null}} Light
 * @typedef {{kind: string, name: string, colour: string, note: string, painted: boolean, cells: Cell[], hidden?: boolean, details?: Record<string, unknown>, buttons?: Button[]}} Fixture
 * @typedef {{name: string, size: string, side: string, icon: string | null, picture: string | null, max_hp: number}} Saved
 * @typedef {{cost: number, damage: string | null, damage_type: string | null, condition: string | null, condition_rounds: number | null, holds: boolean, save: {check: string | null, difficulty: number | null, success: string} | null, on: string[], blocks_sight: boolean, light: string | null, depth_ft: number | null, spares_allies: boolean, spares: string[], rounds: number | null, ends_with_source: boolean, look: string | null}} AreaEffect
 * @typedef {{name: string, shape: string, radius_ft: number, token: string | null, cells: Cell[], sheltered: Cell[], follows: boolean, hidden?: boolean, look?: string | null, rounds?: number | null, harms?: boolean, cost?: number, blocks_sight?: boolean, light?: string | null, effect?: AreaEffect, centre?: Cell | null, toward?: Cell | null, altitude_ft?: number, ignores_cover?: boolean}} Area A drawing has no `harms`, and only those who may change an area have its `effect`.
 * @typedef {{kinds: Record<string, {title: string, effect: AreaEffect, radius_ft: number, shape: string, follows: boolean}>, checks: Record<string, string>, difficulty: number, damage_types: string[], conditions: string[]}} AreaKinds
 * @typedef {{id: string, kind: string, text: string, spans: [string, string | null][], private: boolean, struck?: boolean, blow?: string, rulings?: Record<string, string>, harmless?: boolean}} Line
 * @typedef {{round: number, decided?: boolean, title: string, up: string[], token: string | null, slot: string | null, order: {slot: string, token: string, done: boolean, unaware?: boolean, group?: string}[]}} Turn
 * @typedef {{name: string, value: number, most: number | null, colour: string, command: Request}} Gauge A bar, or with no `most` a counter.
 * @typedef {{at: Cell, kind: string, way: "up" | "down" | null, locked?: boolean, secret?: boolean, exit_only?: boolean, one_way?: boolean, scene?: string, to?: Cell}} Passage One end of it. Only the GM is told more than its looks.
 * @typedef {Pick<Token, "name" | "side" | "icon" | "picture" | "thing" | "everyone" | "players" | "yours" | "hidden"> & {scene?: string, down?: boolean, asked?: boolean}} Afar A token on another floor.
 *
 * @typedef {object} Token
 * @property {object} [sheet] For a seat that may read its numbers.
 * @property {boolean} [shown]
 * @property {string} [notes]
 * @property {string} name
 * @property {Cell} at
 * @property {Cell[]} cells
 * @property {string} size
 * @property {number} span
 * @property {string} side
 * @property {string | null} icon
 * @property {string | null} picture
 * @property {string} gait
 * @property {number} altitude_ft
 * @property {number} height_ft
 * @property {string | null} owner
 * @property {string[]} players
 * @property {boolean} everyone
 * @property {boolean} thing
 * @property {string | null} riding
 * @property {boolean} squeezed
 * @property {boolean} unclaimed
 * @property {boolean} away
 * @property {boolean} yours
 * @property {boolean} climbing
 * @property {string} health
 * @property {{name: string, badge: string, icon?: string | null}[]} conditions
 * @property {string[]} tags
 * @property {boolean} [waived]
 * @property {boolean} [hidden]
 * @property {{range_ft: number, colour: string}} [glow]
 * @property {{name: string, on: boolean, magic: string | null} | null} [light]
 * @property {number} [hp]
 * @property {number} [max_hp]
 * @property {number} [temp_hp]
 * @property {Gauge[]} [gauges]
 * @property {{sheet: boolean, initiative: boolean}} [linked]
 * @property {number} [move_points]
 * @property {number | null} [move_points_left]
 *
 * @typedef {object} View
 * @property {number} seq
 * @property {{seat: string, role: string, undo: string | null, redo: string | null, undo_anyone?: string | null, undo_details?: Record<string, string>}} you
 * @property {{name: string, referee: string, paused: boolean, locked: boolean, real_dice: boolean, sheets_locked: boolean, own_sight: boolean, has_initiative: boolean, has_move_points: boolean, speed_is_distance: boolean, conditions: string[], openings: Record<string, string>, free_area: Button | null, options: {area_origin: string}}} table
 * @property {Record<string, {name: string, role: string}>} seats
 * @property {Scene} scene
 * @property {Record<string, Painted[]>} terrain
 * @property {Record<string, Wall>} walls
 * @property {Record<string, Prop>} props
 * @property {Record<string, {name: string, width: number, height: number, grid: string, fog: string, players: string[], visitors?: string[], stage: boolean, generated?: {kind: string, seed: number, size: string}, below: string | null, level_ft: number}>} scenes
 * @property {Record<string, Saved>} library
 * @property {Record<string, Mark>} marks
 * @property {Record<string, Note>} notes
 * @property {Record<string, Trap>} traps
 * @property {Record<string, Light>} lights
 * @property {Record<string, Rings>} sight
 * @property {Record<string, Rings>} explored Each key begins with the "x:y" of a block of 16 by 16.
 * @property {Record<string, string>} light A packed picture for each such block.
 * @property {Record<string, Token>} tokens
 * @property {Record<string, Passage>} passages
 * @property {{id: string, name: string}[]} floors Those that this seat can turn to, from the top down.
 * @property {Record<string, Afar>} elsewhere
 * @property {Record<string, Area>} areas
 * @property {Record<string, Fixture>} fixtures
 * @property {Record<string, Region & {title: string} & Record<string, unknown>>} pending With whatever its rule set adds.
 * @property {Record<string, Prompt>} prompts
 * @property {Record<string, {title: string, text: string, kind: "secret" | "handout" | "party", writable: boolean, everyone: boolean, seats?: string[] | null}>} pages
 * @property {Record<string, {title: string, yours: boolean, shown: number, up: boolean, source?: string, added?: number, sender?: string | null, seats?: string[] | null, up_for?: string[] | null}>} pictures
 * @property {Turn | null} turn
 * @property {Record<string, {name: string, dice: string, private: boolean}>} saved_rolls
 * @property {Line[]} log
 * @property {string[]} struck The ids of the lines whose deed has been taken back.
 *
 * @typedef {{cells: Cell[], sheltered: Cell[]}} Region
 * @typedef {{label: string, needs: string | null, command: Request, why_not: string | null, anyway?: boolean, minor: boolean, group: string | null, hint: string, asks: string, urgent: boolean, reach: string | null, dice: boolean, tokenless?: boolean, section?: string, mark?: string | null}} Button
 * @typedef {{buttons: Button[], detail: string, allowances: {label: string, spent: boolean, note: string, mark?: string | null}[], bands: {label: string, rings: Rings}[], marked?: boolean, volatile?: boolean, shortcuts?: {label: string, token: string, menu?: string | null}[]}} Bar
 * @typedef {{name: string, label: string, options?: [string, string][], hints?: string[], value?: string, parsed?: boolean, chips?: "one" | "many" | null, folded?: boolean}} Input
 * @typedef {{at: Cell, walk: Cell[], detail: string}} Place
 * @typedef {{label: string, reply: Record<string, unknown>, detail: string, places: Place[], inputs: Input[], best: boolean, details: Record<string, Record<string, string>>}} Choice Its `details`, by an input's name and value, stand in for `detail`.
 * @typedef {{kind: string, token: string, pending: string, for_gm: boolean, text?: string, choices?: Choice[], inputs?: Input[], dice?: string | null, habits?: {label: string, hint: string, command: Request, choice: string}[], editor?: string | null}} Prompt
 * @typedef {{headline: string, note: string, rows: [string, string][], inputs: Input[], tokens?: Record<string, string>, covers?: Record<string, string>, detail?: string, confirm?: string, text?: string, area?: (Region & {origin: Point, aim: Record<string, unknown> | null}) | null, most_targets?: number, repeats?: boolean, refusal: Refusal | null}} Preview
 *
 * @typedef {{kind: string, token: string, target: string, cells: Cell[], cost: number, change: number, hit: boolean, text: string, faces: [number, boolean][]}} Cue Each kind has some of these.
 * @typedef {{from: number, to: number, changes: [string, string | null, unknown][], log: Line[], cues: Cue[]}} Patch
 *
 * @typedef {{cells: Cell[], cost: number, feet?: number, squeezed?: boolean, climb: boolean, footing: number, altitude_ft?: number, fall_ft?: number, areas?: string[], provokes?: string[]}} Route
 * @typedef {{at: Cell, cost: number, from: number[], free: boolean, squeezed?: boolean, climb?: boolean, footing?: number, altitude_ft?: number, fall_ft?: number, areas?: string[], provokes?: Record<number, string[]>}} ReachNode
 * @typedef {{budget: number | null, refusal: Refusal | null, start: Route, nodes: ReachNode[]}} Reach
 * @typedef {{cells: Cell[], feet: number}} Ruler
 *
 * @typedef {object} Plight
 * @property {string} cover
 * @property {string | null} reason
 * @property {number | null} escape_ft
 * @property {number | null} difficulty_bonus
 * @property {string | null} escape_to
 * @property {Cell[] | null} way_out
 *
 * @typedef {object} Aim
 * @property {string} shape
 * @property {string | null} name
 * @property {number} radius_ft
 * @property {boolean} ways_out
 * @property {number} [altitude_ft]
 * @property {Record<string, "above" | "below" | "spared">} [missed]
 * @property {Cell} centre
 * @property {boolean} [corner] It spreads from the top left corner of that cell.
 * @property {Cell[]} cells
 * @property {Cell[]} sheltered
 * @property {Record<string, Plight>} tokens
 *
 * @typedef {({kind: "aim"} & Aim) | ({kind: "ruler"} & Ruler) | ({kind: "drag", token: string} & Route)} Gesture
 *
 * @typedef {{point: Point, cell: Cell, free: boolean, touch: boolean, shift?: boolean, alt?: boolean, token?: string}} Spot Where the pointer is. `free` is Alt or Shift. The keys can name the `token` of a stack.
 *
 * @typedef {object} Tool
 * @property {() => string} hint
 * @property {(spot: Spot) => boolean} down False leaves the press to pan the map.
 * @property {(spot: Spot, pressed: boolean) => void} [move]
 * @property {() => void} [leave] The mouse has gone off the mat.
 * @property {(spot: Spot) => void} [up]
 * @property {(spot: Spot) => void} [tap] A press that was left to pan, and did not move.
 * @property {(spot: Spot) => void} [rest] The keyboard's cursor has come here. By default, a `move`.
 * @property {() => boolean} [waypoint] False if there is nothing to add one to.
 * @property {() => boolean} [cancel] False if there was nothing to cancel.
 * @property {(event: KeyboardEvent) => boolean} [key] True if the tool has used the key.
 * @property {(pen: Pen) => void} [draw]
 * @property {(pen: Pen) => void} [drawOver] On top of the tokens.
 * @property {(subject: any) => void} [open] Take the tool up for something that was picked elsewhere.
 *
 * @typedef {object} RuleKit What a rule set's `kit.js` may export.
 * @property {() => void} [prepare] Called once, when the first view is in `state`.
 * @property {Record<string, (token: string, button: Button) => void>} [needs] By a button's `needs`: what pressing it does.
 * @property {Record<string, (id: string, prompt: Prompt) => Node[]>} [editors] By a prompt's `editor`: what stands in for its choices.
 * @property {(box: HTMLElement) => void} [panel] Draws the GM's panel, if the rule set fills in none. Called when it is shown, and on news.
 * @property {(token: string) => void} [editSheet] What a stat block's Edit does.
 * @property {() => void} [addTokens] What an empty mat offers the GM, in place of the Token tool.
 * @property {(pending: string) => (Node | null)[]} [card] What it adds to the card of a waiting action.
 * @property {() => unknown[]} [watch] When one of these is new, those cards and the action bar are drawn again.
 * @property {(pen: Pen) => void} [draw] Draw on the mat, under the tokens, in cell units.
 * @property {() => string[]} [involved] Tokens that are part of a waiting action, for the camera to keep in sight.
 * @property {() => Steering | null} [steering] The token that the kit has taken over, if any.
 * @property {(view: View, patch: Patch | null) => unknown} [receive] Takes each view, to play the patch's cues. It must `present` the view, now or later.
 * @property {(clear: boolean) => void} [skip] Go straight to the latest view, and with `clear` leave nothing on the screen.
 *
 * @typedef {object} Steering While it lasts, the token is not dragged and shows no reach.
 * @property {string} token
 * @property {() => boolean} lift The token is pressed. False leaves the press to pan the map.
 * @property {Tool} [tool] It stands in for the tool in hand.
 * @property {Cell} [cell] Where the arrow keys have got to, for a screen reader.
 */
export {};
