// The colours of each theme. A theme is only a look: no rule reads it.
import { state } from "../../core/state.js";

/**
 * @typedef {object} Theme
 * @property {string} name
 * @property {boolean} [ink] Dark lines on paper, with no colour.
 * @property {boolean} [snowy] Snow lies on whatever stands outdoors.
 * @property {boolean} [rugged] Walls are natural rock.
 * @property {string} ground Where nothing is painted.
 * @property {[light: string, dark: string]} mottle
 * @property {"grass" | "grit" | "stalks" | "cracks"} cover What is strewn on plain ground.
 * @property {string} marks The colour of that.
 * @property {string} road
 * @property {boolean} [cobbled]
 * @property {string} earth
 * @property {string} shore
 * @property {[edge: string, knee: string, waist: string, shoulder: string]} water
 * @property {[dark: string, middle: string, light: string, lightest: string]} leaves
 * @property {[dark: string, middle: string, light: string]} stone Of cliffs and boulders.
 * @property {[beyond: string, near: string]} rock The solid rock round a dungeon.
 * @property {string} line Outlines and walls.
 */

export const PAPER = "#f4eedd";

/** @type {Theme} */
const FOREST = {
  name: "forest",
  ground: "#94ae62",
  mottle: ["#c9cf7e", "#5c8a48"],
  cover: "grass",
  marks: "#55773a",
  road: "#ccb280",
  earth: "#b09a6e",
  shore: "#dccb98",
  water: ["#9ad3cb", "#6db5c0", "#4a90b0", "#336e98"],
  leaves: ["#27502e", "#3b7139", "#548c44", "#78a957"],
  stone: ["#5f574c", "#8d8273", "#b3a996"],
  rock: ["#23221f", "#8a8473"],
  line: "#2a2620",
};

/** @type {Record<string, Theme>} */
export const THEMES = {
  dungeon: {
    ...FOREST,
    name: "dungeon",
    ground: "#b5ad98",
    mottle: ["#d6cfb9", "#857f6e"],
    cover: "grit",
    marks: "#756d5b",
    road: "#d9ccab",
    cobbled: true,
    shore: "#8f8a78",
    water: ["#9cc4bf", "#6fa6b0", "#4d859e", "#365f80"],
    stone: ["#55524d", "#85817a", "#aeaaa0"],
    rock: ["#1d1e23", "#908e88"],
  },
  cave: {
    ...FOREST,
    name: "cave",
    rugged: true,
    ground: "#a39682",
    mottle: ["#c7b89c", "#6d675f"],
    cover: "grit",
    marks: "#62574a",
    road: "#c9b592",
    earth: "#b3a084",
    shore: "#7f7868",
    water: ["#8fcbc0", "#58a5a8", "#387f90", "#265873"],
    leaves: ["#24463c", "#37654f", "#4f8462", "#7bab7c"],
    stone: ["#463e37", "#74695d", "#9c9080"],
    rock: ["#1a1715", "#5f5449"],
  },
  forest: FOREST,
  town: {
    ...FOREST,
    name: "town",
    ground: "#a9b276",
    mottle: ["#d3c795", "#7b9558"],
    marks: "#6c8045",
    road: "#bdb6a8",
    cobbled: true,
    shore: "#c4bba2",
    leaves: ["#33562d", "#4d7a3a", "#6b9747", "#93b660"],
  },
  snow: {
    ...FOREST,
    name: "snow",
    snowy: true,
    ground: "#ccd7dd",
    mottle: ["#eef3f6", "#9fb0b4"],
    cover: "stalks",
    marks: "#80806c",
    road: "#b0a595",
    earth: "#9c8d7a",
    shore: "#eaf4f8",
    water: ["#b9dde6", "#82b4cc", "#5689ad", "#3a6189"],
    leaves: ["#1f4038", "#315a4b", "#4a7662", "#e9f1f5"],
    stone: ["#4d5560", "#7a838e", "#a9b2bb"],
    rock: ["#1c222b", "#7d8b9a"],
  },
  desert: {
    ...FOREST,
    name: "desert",
    ground: "#d3ac7c",
    mottle: ["#ebcf9f", "#b5825a"],
    cover: "cracks",
    marks: "#94683f",
    road: "#a17c58",
    earth: "#bd9468",
    shore: "#a3ab68",
    water: ["#a5e0cd", "#63c0bd", "#3b9cb0", "#2a7599"],
    leaves: ["#4a5a2c", "#6b7d3c", "#8c9c50", "#b3bb70"],
    stone: ["#75452f", "#a86c48", "#cf9868"],
    rock: ["#2b1d15", "#ad825b"],
  },
  ink: {
    name: "ink",
    ink: true,
    ground: PAPER,
    mottle: ["#fbf7ea", "#e4dac0"],
    cover: "grass",
    marks: "#7d7566",
    road: "#e8dfc8",
    earth: "#ebe3ce",
    shore: PAPER,
    water: ["#e6e7de", "#dcdfd9", "#c9cecc", "#b1b8ba"],
    leaves: ["#2a2620", "#e4dfcc", PAPER, "#fbf7ea"],
    stone: ["#cfc8b5", "#e4ddca", PAPER],
    rock: ["#e9e1cb", PAPER],
    line: "#2a2620",
  },
};

/** That of the scene on show. */
export const theme = () => THEMES[state.view.scene.theme];
