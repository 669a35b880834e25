import type { Location, Point, XY } from "./geometry.js";
import type { NavigationMap } from "./map.js";
import type { FilterOptions } from "./options.js";
import type { NoPathStatus } from "./path.js";
import { adopt, call, Resource } from "./resource.js";

/**
 * What an agent of a crowd is doing.
 *
 * - `idle`: it has no goal, and steps aside for others.
 * - `steered`: it was told to {@link Crowd.steer} or to {@link Crowd.hold}.
 * - `planning`: it waits for its turn to search.
 * - `arrived`: its centre is within its radius of its goal.
 * - `settled`: others have taken its goal, and it has stopped beside them.
 * - `stuck`: it has been in a jam for the crowd's patience, and keeps trying.
 * - `at_link`: it waits to {@link Crowd.cross}.
 */
export type AgentStatus =
  | "idle"
  | "steered"
  | "planning"
  | "moving"
  | "arrived"
  | "settled"
  | "stuck"
  | "at_link"
  | Exclude<NoPathStatus, "too_long">;

/** An agent has arrived, settled, got stuck, found no path or come to a link. */
export interface CrowdEvent {
  agent: number;
  status: AgentStatus;
}

/** The options of a crowd. */
export interface CrowdOptions {
  /** The work that a step may spend on searches: about 1 for each, and 1 for each of its corners. */
  budget?: number;
  /** The seconds after which an agent in a jam is `stuck`. The default is 30. */
  patience?: number;
}

/** An agent of a crowd: a disc with a top speed. */
export interface Agent extends FilterOptions {
  radius: number;
  /** Its top speed, in the map's units a second. */
  speed: number;
  goal?: Location;
  /** The most speed that it gains in a second. The default is four times its top speed. */
  acceleration?: number;
  /** Agents of a lower priority give way to it. The default is 0. */
  priority?: number;
  /** Makes it go as close as it can to a goal that is blocked or cut off. */
  nearest?: boolean;
}

/** Agents who follow exact paths and get past each other. If none overlaps at first, none ever does. */
export class Crowd extends Resource {
  /** A crowd with no agents, on a map that may be edited between steps. */
  constructor(map: NavigationMap, options?: CrowdOptions) {
    super(call("crowd.new", Resource.handleOf(map), options));
  }

  /** The crowd of a {@link Crowd.snapshot}. On the same map it goes on with the same bits. */
  static restore(snapshot: Uint8Array, map: NavigationMap): Crowd {
    return adopt(Crowd, call("crowd.restore", snapshot, Resource.handleOf(map)));
  }

  /** Adds an agent, and gives its id. Ids count from 0, and are never used again. */
  add(position: Location, agent: Agent): number {
    return this.call("crowd.add", position, agent);
  }

  /** Removes an agent. The last one takes its place in the arrays. */
  remove(agent: number): void {
    this.call("crowd.remove", agent);
  }

  /** Moves every agent on by some seconds, and gives what happened. */
  step(seconds: number): CrowdEvent[] {
    return this.call("crowd.step", seconds);
  }

  /** Sends an agent somewhere. It keeps walking meanwhile, so the goal may move at every step. */
  setGoal(agent: number, goal: Location): void {
    this.call("crowd.setGoal", agent, goal);
  }

  /** Makes an agent idle. It stops, and steps aside for those who must pass. */
  stop(agent: number): void {
    this.call("crowd.stop", agent);
  }

  /** Makes an agent stop, and stay where it is whoever comes. */
  hold(agent: number): void {
    this.call("crowd.hold", agent);
  }

  /** Gives an agent a velocity to keep, as for a player. It slides along walls. */
  steer(agent: number, velocity: Point): void {
    this.call("crowd.steer", agent, velocity);
  }

  /** Puts an agent somewhere else at once. It keeps its goal. */
  place(agent: number, position: Location): void {
    this.call("crowd.place", agent, position);
  }

  /** Changes an agent's top speed. */
  setSpeed(agent: number, speed: number): void {
    this.call("crowd.setSpeed", agent, speed);
  }

  /** Replaces what an agent ignores, as when it picks up a key. */
  setFilter(agent: number, filter: FilterOptions): void {
    this.call("crowd.setFilter", agent, filter);
  }

  /** The id of the link that an agent waits at. */
  link(agent: number): number | null {
    return this.call("crowd.link", agent);
  }

  /** Takes an agent across that link. If there is no room it gives false: try after the next step. */
  cross(agent: number): boolean {
    return this.call("crowd.cross", agent);
  }

  /** One agent's centre. */
  position(agent: number): XY {
    return this.call("crowd.position", agent);
  }

  /** One agent's velocity. */
  velocity(agent: number): XY {
    return this.call("crowd.velocity", agent);
  }

  /** The way that one agent has left, as far as its next link, for drawing. */
  waypoints(agent: number): XY[] {
    return this.call("crowd.waypoints", agent);
  }

  /** The floor that one agent is on. */
  floor(agent: number): number {
    return this.call("crowd.floor", agent);
  }

  /** What one agent is doing. */
  status(agent: number): AgentStatus {
    return this.call("crowd.status", agent);
  }

  /** An agent's place in the arrays. */
  index(agent: number): number {
    return this.call("crowd.index", agent);
  }

  /** The number of agents. */
  get size(): number {
    return this.call("crowd.size");
  }

  /** The agents, in the order of the other arrays. */
  ids(): number[] {
    return this.call("crowd.ids");
  }

  /** A copy of every agent's centre, x and y in turn. */
  positions(): Float64Array {
    return this.call("crowd.positions");
  }

  /** A copy of every agent's velocity, x and y in turn. */
  velocities(): Float64Array {
    return this.call("crowd.velocities");
  }

  /** What every agent is doing. */
  statuses(): AgentStatus[] {
    return this.call("crowd.statuses");
  }

  /** A copy on the same map, which goes on with the same bits, as for a rollback. */
  clone(): Crowd {
    return adopt(Crowd, this.call("crowd.clone"));
  }

  /** All of the crowd but its map, to save or to post beside the map's `toScene()`. */
  snapshot(): Uint8Array {
    return this.call("crowd.snapshot");
  }
}
