// A stat block, as the server sends it: with its defaults left out.
/**
 * @import {Button, Input, Request} from "../../core/types.js"
 * @typedef {{text: string, boxed?: boolean, button?: Partial<Button> & Pick<Button, "label" | "command">, takes?: string[], lean?: "up" | "down"}} Piece
 * @typedef {{name: string, left: number, most: number, note?: string, command?: Request}} Counter
 * @typedef {{input: Input, command: Request}} Setting
 * @typedef {{name: string, pieces?: Piece[], text?: Piece[], by_hand?: "all" | "part", counters?: Counter[], settings?: Setting[]}} Entry
 * @typedef {{title?: string, counters?: Counter[], entries?: Entry[], folded?: boolean}} Part
 * @typedef {{label: string, command: Request, field: string, sign?: number, start?: number, usual?: number, inputs?: Input[]}} Change
 * @typedef {{label: string, figure: Piece, under?: Piece, changes?: Change[], full?: number, colour?: string}} Tile
 * @typedef {{title: string, subtitle?: string, tiles?: Tile[][], parts?: Part[], inputs?: Input[], note?: string}} StatBlock
 */
export {};
