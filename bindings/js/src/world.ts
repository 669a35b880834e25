import type { Feature } from "./features.js";
import type { Circle, Point, Points, Polygon, Pose, Shape, Tags, Wall } from "./geometry.js";
import { NavigationMap } from "./map.js";
import type { DrawingOptions, FilterOptions } from "./options.js";
import type { Arc, Line } from "./path.js";
import { call } from "./resource.js";
import type { Nearest } from "./results.js";

/**
 * How a world's numbers were rounded: to `f32`s, to a step such as 0.01, or not at all. A seam that
 * is no wider than the rounding is closed. With `auto`, `f32`s are told by their type or values.
 */
export type Precision = "auto" | "exact" | "f32" | number;

/** What coordinates are. Unless they are `planar`, lengths and radii are metres on the ground. */
export type Units = "planar" | "lonlat" | "web-mercator";

/** The options of a new world. */
export interface WorldOptions {
  /** A coordinate reference system, such as `EPSG:4326`. */
  crs?: string;
  /** By default those of the CRS, or else planar. */
  units?: Units;
  precision?: Precision;
}

/** The options of a new obstacle or of new terrain. */
export interface TagOptions {
  /** Names by which a query can pick it out. */
  tags?: Tags;
}

/** A polygon with a cost for each unit walked in it. */
export interface Terrain {
  shape: Polygon;
  cost: number;
  tags: string[];
}

/** A plane with polygons, walls and circles, which may touch and overlap. Each has an id. */
export class World extends NavigationMap {
  /** An endless plane with nothing on it. */
  constructor(options?: WorldOptions) {
    super(call("new.world", options));
  }

  /** Adds an obstacle, and gives its id. */
  add(shape: Shape, options?: TagOptions): number {
    return this.call("world.add", shape, options);
  }

  /** Adds many obstacles, faster than one by one, and gives their ids. If any is refused, all are. */
  addAll(shapes: Iterable<Shape>, options?: TagOptions): number[] {
    return this.call("world.addAll", shapes, options);
  }

  /** Adds a polygon, convex or not, and gives its id. */
  addPolygon(points: Points, options?: TagOptions & { holes?: Iterable<Points> }): number {
    if (!options?.holes) return this.add({ type: "polygon", points }, options);
    const { holes, ...rest } = options;
    return this.add({ type: "polygon", points, holes }, rest);
  }

  /** Adds a polyline with no thickness, and gives its id. */
  addWall(points: Points, options?: TagOptions): number {
    return this.add({ type: "wall", points }, options);
  }

  /** Adds a true circle, and gives its id. */
  addCircle(center: Point, radius: number, options?: TagOptions): number {
    return this.add({ type: "circle", center, radius }, options);
  }

  /** Adds a rectangle with sides along the axes, and gives its id. */
  addRectangle(corner: Point, opposite: Point, options?: TagOptions): number {
    return this.add({ type: "rectangle", corner, opposite }, options);
  }

  /** Takes an obstacle out. */
  remove(id: number): void {
    this.call("world.remove", id);
  }

  /** Puts another shape under an id, with no pose. */
  replace(id: number, shape: Shape): void {
    this.call("world.replace", id, shape);
  }

  /** Moves an obstacle by a step. */
  translate(id: number, by: Point): void {
    this.call("world.translate", id, by);
  }

  /** Turns an obstacle about a point, by radians from x towards y. */
  rotate(id: number, angle: number, about: Point): void {
    this.call("world.rotate", id, angle, about);
  }

  /** Places an obstacle: its shape as it was added is turned about the origin, and then moved. */
  setPose(id: number, translation: Point, angle = 0): void {
    this.call("world.setPose", id, translation, angle);
  }

  /** Places many obstacles in one call. If any is refused, none is moved. */
  setPoses(ids: ArrayLike<number>, translations: Points, angles?: ArrayLike<number>): void {
    this.call("world.setPoses", ids, translations, angles);
  }

  /** How an obstacle has been moved and turned. */
  pose(id: number): Pose {
    return this.call("world.pose", id);
  }

  /** An obstacle as it was added. */
  obstacle(id: number): Polygon | Wall | Circle {
    return this.call("world.obstacle", id);
  }

  /** An obstacle where it now stands. */
  placed(id: number): Polygon | Wall | Circle {
    return this.call("world.placed", id);
  }

  /** The ids of the obstacles, in the order of adding. */
  get ids(): number[] {
    return this.call("world.ids");
  }

  /** Whether an id is that of an obstacle of this world. */
  has(id: number): boolean {
    return this.call("world.has", id);
  }

  /** What a file said about an obstacle, if anything. */
  feature(id: number): Feature | null {
    return this.call("features.ofObstacle", id);
  }

  /** The ids of the obstacles whose feature has a name. */
  idsNamed(name: string): number[] {
    return this.call("features.idsNamed", name);
  }

  /** The ids of the obstacles that a file's feature gave, by the feature's own id. */
  idsOfFeature(id: string | number): number[] {
    return this.call("features.idsOfFeature", String(id));
  }

  /** An obstacle's tags. */
  tags(id: number): string[] {
    return this.call("world.tags", id);
  }

  /** Gives an obstacle tags in place of those that it had. */
  setTags(id: number, tags: Tags): void {
    this.call("world.setTags", id, tags);
  }

  /** The ids of the obstacles that have a tag. */
  idsWithTag(tag: string): number[] {
    return this.call("world.idsWithTag", tag);
  }

  /** Whether an obstacle is switched on. */
  isEnabled(id: number): boolean {
    return this.call("world.isEnabled", id);
  }

  /** Switches an obstacle on or off, as for a door. It keeps its id and its tags. */
  setEnabled(id: number, enabled: boolean): void {
    this.call("world.setEnabled", id, enabled);
  }

  /** The polygons whose union is walkable. With none the plane is endless. */
  get boundary(): Polygon[] {
    return this.call("world.boundary");
  }

  /** Confines agents to the union of some polygons. */
  setBoundary(shapes: Iterable<Shape>): void {
    this.call("world.setBoundary", shapes);
  }

  /** How exact the world's numbers are taken to be. */
  get precision(): Precision {
    return this.call("world.precision");
  }

  set precision(precision: Precision) {
    this.call("world.setPrecision", precision);
  }

  /** Lays a polygon with a cost for each unit walked on top of the rest, and gives its id. */
  addTerrain(shape: Shape, cost: number, options?: TagOptions): number {
    return this.call("terrain.add", shape, cost, options);
  }

  /** Puts other terrain under an id, at the same depth and with no pose. */
  replaceTerrain(id: number, shape: Shape, cost: number, options?: TagOptions): void {
    this.call("terrain.replace", id, shape, cost, options);
  }

  /** Takes terrain out. */
  removeTerrain(id: number): void {
    this.call("terrain.remove", id);
  }

  /** Gives terrain another cost. */
  setTerrainCost(id: number, cost: number): void {
    this.call("terrain.setCost", id, cost);
  }

  /** Places terrain, as {@link setPose} does an obstacle. */
  setTerrainPose(id: number, translation: Point, angle = 0): void {
    this.call("terrain.setPose", id, translation, angle);
  }

  /** Terrain as it was added. */
  terrain(id: number): Terrain {
    return this.call("terrain.get", id);
  }

  /** Terrain where it now lies. */
  placedTerrain(id: number): Terrain {
    return this.call("terrain.placed", id);
  }

  /** The ids of all terrain, from the bottom to the top. */
  get terrainIds(): number[] {
    return this.call("terrain.ids");
  }

  /** What a unit walked costs at a point. Off all terrain that is 1. */
  costAt(point: Point): number {
    return this.call("terrain.costAt", point);
  }

  /** The closest obstacle or boundary to a point, or `null` in an empty world. */
  nearestObstacle(point: Point, options?: FilterOptions): Nearest | null {
    return this.call("sight.nearestObstacle", point, options);
  }

  /** The ids of the obstacles that contain or touch a point. */
  obstaclesAt(point: Point, options?: FilterOptions): number[] {
    return this.call("sight.obstaclesAt", point, options);
  }

  /** The outlines grown by a radius, for drawing. A viewport keeps the pieces that meet it. */
  inflatedOutlines(radius: number, options?: DrawingOptions): (Line | Arc)[] {
    return this.call("sight.inflatedOutlines", radius, options);
  }

  /** The graph that searches run on, for drawing. A viewport keeps the lines that end in it. */
  tangentGraph(radius: number, options?: DrawingOptions): (Line | Arc)[] {
    return this.call("sight.tangentGraph", radius, options);
  }
}
