// The calls that the conformance cases and the README leave out.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, Follower, fromScene, Grid, Path, World } from "taut";

function blocked() {
  const world = new World();
  return { world, id: world.addRectangle([3, -4], [7, 4], { tags: "house" }) };
}

test("a world gives back what was put in it", () => {
  const world = new World({ precision: 0.01 });
  const [points, hole] = [
    [
      [0, 0],
      [9, 0],
      [0, 9],
    ],
    [
      [1, 1],
      [3, 1],
      [1, 3],
    ],
  ];
  const yard = world.addPolygon(points, { holes: [hole], tags: ["b", "a"] });
  const [post] = world.addAll([{ type: "circle", center: [20, 0], radius: 1 }], { tags: "a" });
  world.translate(post, [1, 2]);
  world.rotate(yard, 0, [0, 0]);
  world.setEnabled(post, false);
  assert.deepEqual(world.obstacle(yard), { type: "polygon", points, holes: [hole] });
  assert.deepEqual(world.placed(post), { type: "circle", center: [21, 2], radius: 1 });
  assert.deepEqual(world.pose(post), { translation: [1, 2], angle: 0 });
  assert.deepEqual(
    [world.idsWithTag("a"), world.tagNames],
    [
      [yard, post],
      ["a", "b"],
    ],
  );
  assert.deepEqual([world.isEnabled(post), world.precision, world.crs], [false, 0.01, null]);
  assert.deepEqual(world.obstaclesAt([5, 1]), [yard]);
  assert.deepEqual(world.nearestObstacle([4, -2]), { obstacle: yard, point: [4, 0], distance: 2 });
  world.replace(post, { type: "wall", points: hole });
  assert.deepEqual(world.placed(post), { type: "wall", points: hole });
  world.setBoundary([world.obstacle(yard)]);
  assert.deepEqual(world.boundary, [world.obstacle(yard)]);
  assert.deepEqual(world.bounds, { min: [0, 0], max: [9, 9] });
});

test("terrain can be edited", () => {
  const world = new World();
  const mud = world.addTerrain({ type: "rectangle", corner: [0, 0], opposite: [1, 1] }, 2);
  world.setTerrainCost(mud, 3);
  world.setTerrainPose(mud, [5, 0]);
  assert.deepEqual([world.costAt([0.5, 0.5]), world.costAt([5.5, 0.5])], [1, 3]);
  assert.deepEqual(world.placedTerrain(mud).shape.points[0], [5, 0]);
  world.removeTerrain(mud);
  assert.deepEqual(world.terrainIds, []);
});

test("a grid with a scale is edited in its own units, and gives cells", () => {
  const grid = Grid.empty(3, 2, { cellSize: 32 });
  grid.setCost([40, 40], 4);
  grid.setTags([40, 40], "ford");
  grid.setOneWay([5, 5], [1, 0]);
  assert.deepEqual(
    [grid.cost([33, 63]), grid.tags([33, 63]), grid.cellAt([33, 63])],
    [4, ["ford"], [1, 1]],
  );
  assert.deepEqual([grid.oneWay([5, 5]), grid.oneWay([40, 5])], [[1, 0], null]);
  assert.deepEqual(grid.scale, { cellSize: 32, origin: [0, 0], angle: 0 });
  const path = grid.path([1, 1], [95, 1]);
  assert(path.status === "found");
  assert.deepEqual(
    [path.points, Path.cells(path)],
    [
      [
        [16, 16],
        [80, 16],
      ],
      [
        [0, 0],
        [1, 0],
        [2, 0],
      ],
    ],
  );
  grid.setOneWay([5, 5], null);
  assert.throws(() => grid.toWorld(), /`toWorldWithoutCosts`/);
  grid.setTags([40, 40], []);
  assert.deepEqual(
    [grid.toWorld().costAt([40, 40]), grid.toWorldWithoutCosts().terrainIds],
    [4, []],
  );
});

test("bulk calls take and give typed arrays", () => {
  const { world } = blocked();
  const [starts, goals] = [Float64Array.of(0, 0, 5, 0, NaN, 0), Float64Array.of(10, 0, 0, 0, 0, 0)];
  const lengths = Float64Array.of(14, Infinity, Infinity);
  const statuses = ["found", "start_blocked", "invalid"];
  assert.deepEqual(world.batch(starts, goals), {
    statuses,
    goalIndices: Float64Array.of(0, -1, -1),
    lengths,
    costs: lengths,
  });
  const field = world.field([10, 4]);
  assert.deepEqual([field.goal, field.goalMove, field.cells()], [[10, 4], 0, null]);
  assert.deepEqual(field.distances([0, 0, 5, 0]), Float64Array.of(12, Infinity));
  assert.deepEqual(field.nextWaypoints([0, 0, 5, 0]), Float64Array.of(3, 4, NaN, NaN));
});

test("searches and preparations run in slices, on a map that is edited meanwhile", () => {
  const { world } = blocked();
  const [search, preparation] = [world.search([0, 0], [10, 0]), world.preparation({ radius: 1 })];
  assert.deepEqual(
    [search.advance({ steps: 0 }).state, preparation.advance({ steps: 0 })],
    ["pending", null],
  );
  const prepared = preparation.advance({ milliseconds: 60_000 });
  assert(prepared !== null);
  assert(prepared.isPreparedFrom(world) && preparation.fraction === 1);
  assert.equal(prepared.distance([0, 0], [10, 0]), world.distance([0, 0], [10, 0], { radius: 1 }));
  world.addWall([
    [5, -9],
    [5, 9],
  ]);
  assert.equal(search.advance({ milliseconds: 60_000 }).state, "outdated");
  assert(search.exploredLines().length > 0 && !prepared.isPreparedFrom(world));
  const steps = Grid.empty(3, 1).search([0, 0], [2, 0], { algorithm: "astar" });
  steps.advance();
  assert.deepEqual(steps.exploredCells()[1], {
    cell: [1, 0],
    parent: [0, 0],
    g: 1,
    h: 1,
    closed: true,
  });
});

test("sight names what is in the way", () => {
  const { world, id } = blocked();
  const path = world.path([0, 0], [10, 0], { radius: 1, ignore: id });
  assert(path.status === "found");
  const hit = { obstacle: id, distance: 2, position: [2, 0], point: [3, 0], floor: 0, link: null };
  const { normal, ...rest } = world.obstruction(path) ?? {};
  assert.deepEqual([rest, normal?.[0]], [hit, -1]);
  assert.equal(world.obstruction(path, { ignore: "house" }), null);
  const seen = world.visibility([0, 0], { range: 9, fieldOfView: 1 });
  assert.equal(Math.round(Math.max(...seen.points.map(([x]) => x))), 3);
  const length = world.inflatedOutlines(1).reduce((sum, piece) => sum + piece.length, 0);
  assert(Math.abs(length - 24 - 2 * Math.PI) < 1e-9);
  assert(world.tangentGraph(0).length >= 4);
});

test("a follower and a crowd take a lift", () => {
  const world = new World();
  world.addFloor(1).addCircle([9, 9], 1);
  const lift = world.addLink([2, 0], { x: 2, y: 0, floor: 1 }, { cost: 3 });
  const goal = { x: 6, y: 0, floor: 1 };
  assert.deepEqual(fromScene(world.toScene()).floors, [0, 1]);

  assert.deepEqual(
    [0, 1].map((floor) => world.isFree({ x: 9, y: 9, floor })),
    [true, false],
  );
  assert.throws(() => world.cast([0, 0], goal), /one floor/);

  const follower = new Follower(world, goal, { budget: Infinity });
  assert.deepEqual(follower.velocity([0, 0], 2, 0.5), [2, 0]);
  assert.deepEqual([follower.step([1, 0], 5), follower.link?.id], [[2, 0], lift]);
  assert.equal(follower.cross()?.toFloor, 1);
  follower.step([2, 0], 1);
  assert.deepEqual([follower.remaining, follower.path?.startFloor, follower.goal], [3, 1, [6, 0]]);

  const crowd = new Crowd(world, { patience: 5 });
  const agent = crowd.add([0, 0], { radius: 0.5, speed: 2, goal });
  const statuses = [];
  for (let step = 0; step < 60; step++) {
    statuses.push(...crowd.step(0.1).map((event) => event.status));
    if (crowd.link(agent) === lift) crowd.cross(agent);
  }
  assert.deepEqual([statuses, crowd.floor(agent)], [["at_link", "arrived"], 1]);
  world.removeFloor(1);
  assert.deepEqual(world.links, []);
});

test("a crowd's agents take orders", () => {
  const crowd = new Crowd(new World());
  const [first, second] = [0, 9].map((y) => crowd.add([0, y], { radius: 0.5, speed: 1 }));
  crowd.setSpeed(first, 2);
  crowd.steer(first, [5, 0]);
  crowd.place(second, [0, 20]);
  crowd.hold(second);
  const copy = crowd.clone();
  for (const it of [crowd, copy]) it.step(2);
  assert.deepEqual(Array.from(crowd.velocities(), Math.fround), [2, 0, 0, 0]);
  assert.deepEqual(crowd.position(second), [0, 20]);
  assert.deepEqual(copy.positions(), crowd.positions());
  crowd.remove(first);
  crowd.stop(second);
  assert.deepEqual([crowd.size, crowd.index(second), crowd.statuses()], [1, 0, ["idle"]]);
  assert.throws(() => crowd.velocity(first), { code: "stale_id" });
});

test("a crowd goes on from its snapshot with the same bits", () => {
  const { world, id } = blocked();
  const crowd = new Crowd(world, { budget: 50 });
  crowd.add([0, 0], { radius: 0.5, speed: 1, goal: [10, 0] });
  crowd.add([10, 1], { radius: 0.5, speed: 1, goal: [0, 1], ignore: [id, "house"] });
  for (let step = 0; step < 10; step++) crowd.step(0.1);
  const [snapshot, before] = [structuredClone(crowd.snapshot()), crowd.positions()];
  const restored = Crowd.restore(snapshot, fromScene(world.toScene()));
  for (let step = 0; step < 50; step++) for (const it of [crowd, restored]) it.step(0.1);
  assert.notDeepEqual(crowd.positions(), before);
  assert.deepEqual(restored.positions(), crowd.positions());
  for (const damaged of [snapshot.slice(0, -1), Uint8Array.of(...snapshot, 0)]) {
    assert.throws(() => Crowd.restore(damaged, world), /snapshot: it is damaged/);
  }
});

test("a viewport leaves out what is far from it", () => {
  const [{ world }, { world: wider }] = [blocked(), blocked()];
  wider.addCircle([900, 0], 1);
  const viewport = { min: { x: 0, y: -9 }, max: { x: 10, y: 9 } };
  assert.deepEqual(wider.inflatedOutlines(1, { viewport }), world.inflatedOutlines(1));
  assert.deepEqual(wider.inflatedOutlines(1, { viewport, ignore: "house" }), []);
  assert.deepEqual(wider.tangentGraph(1, { viewport: { min: [0, 500], max: [9, 509] } }), []);
  assert(wider.tangentGraph(1, { viewport }).length > world.tangentGraph(1).length);
  const inverted = { min: viewport.max, max: viewport.min };
  assert.throws(() => wider.tangentGraph(1, { viewport: inverted }), /the viewport is from/);
});
