// Reading a route out of the server's reach, so that it follows the pointer with no round trip.
/** @import {Cell, Reach, ReachNode, Route} from "../types.js" */
import { centre, distance, least, same } from "../grid.js";

/**
 * Every predecessor costs the same, so this only picks the straightest, as the server will.
 * @param {Reach} reach
 * @param {Cell} to
 * @returns {Route | null}
 */
export function routeIn(reach, to) {
  const ends = reach.nodes.filter((node) => same(node.at, to) && node.free);
  if (!ends.length) return null;
  const end = least(ends, (node) => node.cost);
  const [a, b] = [centre(reach.start.cells[reach.start.cells.length - 1]), centre(to)];
  /** @param {ReachNode} node */
  const offLine = (node) => {
    const [x, y] = centre(node.at);
    return Math.round(
      (Math.abs((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])) / distance(a, b)) * 1e4,
    );
  };
  const steps = [];
  for (
    let node = end;
    node.from.length;
    node = least(
      node.from.map((index) => reach.nodes[index]),
      offLine,
    )
  ) {
    steps.unshift(node);
  }
  return {
    cells: [...reach.start.cells, ...steps.map((node) => node.at)],
    cost: end.cost,
    climb: end.climb,
    footing: Math.max(reach.start.footing, ...steps.map((node) => node.footing)),
  };
}
