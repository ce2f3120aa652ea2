// Painting a rule set's hazards.
/** @import {Spot} from "../types.js" */
import { fixtures } from "../draw/fixtures.js";
import { same } from "../grid.js";

/** The id of the fixture under the pointer: an object before a hazard, and the smallest first. @param {Spot} spot */
export function fixtureAt({ cell }) {
  const here = Object.entries(fixtures()).filter(([, { cells }]) => cells.some((each) => same(each, cell)));
  here.sort(([, a], [, b]) => Number(a.painted) - Number(b.painted) || a.cells.length - b.cells.length);
  return here.at(0)?.[0];
}
