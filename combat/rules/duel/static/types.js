/**
 * @import {Cell, Refusal} from "battlemat/sdk.js"
 *
 * @typedef {{token: string, label: string, slots: number, locked: boolean}} Row
 * @typedef {{suit: string, label: string, detail: string, words: string, slots: number, when: Face | null, then: Face | null}} Face
 * @typedef {Record<string, unknown>} Action What a card stands for. Only the rule set reads it.
 * @typedef {Face & {problem: string | null, warning: string | null, walk: Cell[], cells: Cell[]}} Laid
 * @typedef {Face & {action: Action, group: string, why_not: string | null, anyway?: boolean, places: Cell[], tokens: string[], token_field: string | null, needs_words: boolean, triggers: Pick[], responses: Pick[]}} Pick
 * @typedef {{label: string, used: number, most: number}} Meter
 * @typedef {{title: string, slots: number, laid: Laid[], deck: Pick[], meters: Meter[], note: string, refusal: Refusal | null}} Planner
 * @typedef {{actions: Action[], faces: Face[]}} Hand
 * @typedef {{locked: Hand | null, standing: Hand | null, has_standing: boolean, can_unlock: boolean}} Written
 */
export {};
