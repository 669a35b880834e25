// The options of queries. A call refuses one that it does not know, or cannot honour.

import type { Location, Locations, Point, Shape } from "./geometry.js";

/** What an agent ignores, and what it pays for terrain. */
export interface FilterOptions {
  /** Tags and ids of obstacles, links, terrain and cells. The answer is that of the map without them. */
  ignore?: string | number | Iterable<string | number>;
  /** What each unit walked costs on the terrain with a tag, in place of its own cost. */
  costs?: Readonly<Record<string, number>> | ReadonlyMap<string, number>;
  /** Across terrain, the share by which a path may cost more than the least. The default is 0.01. */
  accuracy?: number;
}

/** What is drawn. */
export interface DrawingOptions extends FilterOptions {
  /** Leaves out what is far from this rectangle, and saves its time. Nothing is cut. */
  viewport?: { min: Point; max: Point };
}

/**
 * How an agent moves on a grid.
 *
 * - `four`: no diagonal steps.
 * - `eight`: a diagonal step needs both cells beside it free.
 * - `eight-cut`: it needs one of them, and with `eight-squeeze` neither.
 * - `hex`: six neighbours, with odd rows shifted towards greater x.
 * - `any`: straight lines at any angle. Cell `x,y` spans `[x, y]` to `[x + 1, y + 1]`.
 */
export type Moves = "four" | "eight" | "eight-cut" | "eight-squeeze" | "hex" | "any";

/** Who travels. Lengths are in the map's units. */
export interface AgentOptions extends FilterOptions {
  /** How far the agent's centre stays from everything. On a grid, one above 0 implies `moves: "any"`. */
  radius?: number;
  /** The rule for moves on a grid. The default is `eight`. */
  moves?: Moves;
  /** For steps, the agent covers this many cells each way, and is placed by that of lowest x and y. */
  size?: number;
}

/** Who travels, and what happens to ends at which the agent does not fit. */
export interface EndOptions extends AgentOptions {
  /** Moves an end that is blocked or cut off to the nearest place that is not, as for a click. */
  nearest?: boolean;
  /** Moves a blocked end by at most this, to a place that a path joins, as for an address. */
  snap?: number;
}

/** Who travels, and how the path is chosen. */
export interface TravelOptions extends EndOptions {
  /** Keeps this far from everything where there is room, and near the middle where there is not. */
  clearance?: number;
  /** Gives up, with the status `too_long`, once no path can cost this little. */
  maxLength?: number;
  /** For steps, takes a path with the fewest changes of direction among those of least cost. */
  fewestTurns?: boolean;
  /** For steps, a plain search in place of the fastest, to watch it work. */
  algorithm?: "astar" | "dijkstra";
}

/** The options of the search for one path. */
export interface PathOptions extends TravelOptions {
  /** Points to pass on the way, in their order. The path's `stops` say where it does. */
  via?: Locations;
  /** Visits the `via` points in the order of least cost. That is exact for a few, and near it beyond. */
  bestOrder?: boolean;
}

/** Where a path may end: one kind of place, and how near to it. */
export type GoalArea = (
  | { point: Location }
  | { /** Where the agent touches these, which need not be on the map. */ shape: Shape | Shape[] }
  | { /** Where it touches the obstacles with these ids. */ obstacle: number | number[] }
  | { /** Where no part of it can be seen from this point. */ hiddenFrom: Location }
) & {
  /** Lets the agent's edge stop this far away. */
  range?: number;
  /** Takes only places from which the agent's centre sees it. */
  inSight?: boolean;
  /** Flees: takes the places at which all of the agent is outside it, and out of range. */
  outside?: boolean;
  floor?: number;
};

/** How long a slice of work may take. Without one, the work runs to its end. */
export type Slice =
  { steps: number; milliseconds?: never } | { milliseconds: number; steps?: never };
