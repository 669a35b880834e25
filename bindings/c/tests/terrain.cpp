// Terrain and clearance.
#include <taut.hpp>

#include "check.h"

using namespace taut;

// A strip of mud that is 3 wide lies across a way of 8.
static void edits() {
    World world;
    const auto cost = [&] { return world.path({0, 0}, {8, 0})->cost(); };
    const Id mud = *world.add_terrain({{2, -99}, {5, -99}, {5, 99}, {2, 99}}, 3, {"mud"});
    CHECK(*world.terrain_ids() == std::vector<Id>{mud} && world.ids()->empty());
    CHECK(*world.terrain_tags(mud) == std::vector<std::string>{"mud"});
    CHECK(*world.cost_at({3, 0}) == 3 && *world.cost_at({0, 0}) == 1);
    NEAR(cost(), 14);

    Filter boots;
    boots.set_cost("mud", 2);
    NEAR(world.path({0, 0}, {8, 0}, Options().with_filter(boots).with_accuracy(0.1))->cost(), 11);
    CHECK(*world.filtered(boots)->cost_at({3, 0}) == 2);

    world.translate_terrain(mud, {5, 0}).value();
    NEAR(cost(), 10);
    const World read = *World::from_scene(*world.to_scene());
    NEAR(read.path({0, 0}, {8, 0}, Options().with_filter(boots))->cost(), 9);
    for (Point corner : world.placed_terrain(mud).value().points)
        CHECK(corner.x == 7 || corner.x == 10);
    world.rotate_terrain(mud, acos(-1), {4.5, 0}).value();
    NEAR(cost(), 12);
    world.set_terrain_pose(mud, {0, 0}).value();
    world.set_terrain_cost(mud, 4).value();
    NEAR(cost(), 17);

    INVALID(world.set_terrain_cost(mud, 0).status(), "cost");
    INVALID(world.add_terrain({{0, 0}, {1, 0}, {1, 1}}, NAN).status(), "cost");
    const Point center{0, 0};
    INVALID(world.add_terrain_shape({TAUT_SHAPE_CIRCLE, &center, 1, nullptr, 0, 1}, 2).status(),
            "polygon");
    INVALID(world.prepare().status(), "terrain");
    CHECK(world.remove(mud).status() == TAUT_STALE_ID);
    CHECK(*world.terrain_cost(mud) == 4 && world.terrain_ids()->size() == 1);

    world.remove_terrain(mud).value();
    NEAR(cost(), 8);
    CHECK(world.remove_terrain(mud).status() == TAUT_STALE_ID);
}

static void grids() {
    Grid grid = *Grid::from_text("....");
    grid.set_rect_cost({1, 0}, {2, 0}, 3).value();
    NEAR(grid.any_angle()->path({0.5, 0.5}, {3.5, 0.5})->cost(), 7);
    NEAR(grid.to_world()->path({0.5, 0.5}, {3.5, 0.5})->cost(), 7);
    INVALID(grid.path({0, 0}, {3, 0}, Options().with_clearance(1)).status(), "clearance");
}

// The door is 1 wide, about y = 4.5.
static void clearance() {
    World world;
    world.add_rectangle({9, -20}, {11, 4}).value();
    world.add_rectangle({9, 5}, {11, 20}).value();
    const Path path = *world.path({0, 0}, {20, 0}, Options().with_radius(0.2).with_clearance(1.5));
    CHECK(fabs(path.point_at(path.length() / 2)->y - 4.5) < 0.1);
}

int main() {
    edits();
    grids();
    clearance();
}
