// An agent that walks its path while the map changes.
#include <taut.hpp>

#include "check.h"

using namespace taut;

// Round the gate the way is 10 long, and through it 6.
static void edits() {
    World world;
    const Id gate = *world.add_wall({{3, -4}, {3, 9}});
    world.set_tags(gate, {"gate"}).value();
    Follower keen = *world.follower({6, 0}), stubborn = *world.follower({6, 0});
    CHECK(keen.state() == TAUT_FOLLOWER_PLANNING && keen.describe()->remaining == HUGE_VAL);
    INVALID(keen.path().status(), "no path");
    stubborn.set_margin(5).value();
    INVALID(stubborn.set_margin(-1).status(), "margin");

    for (Follower *follower : {&keen, &stubborn})
        follower->step(world, {0, 0}, 0).value();
    NEAR(keen.path()->length(), 10);
    world.set_enabled(gate, false).value();
    NEAR(keen.velocity(world, {0, 0}, 2, 0.5)->x, 2);
    NEAR(keen.describe()->remaining, 5);
    NEAR(stubborn.step(world, {0, 0}, 1)->y, -0.8);

    world.set_enabled(gate, true).value();
    Filter key;
    keen.set_options(Options().with_filter(key.ignore("gate"))).value();
    NEAR(keen.step(world, {1, 0}, 9)->x, 6);
    CHECK(keen.state() == TAUT_FOLLOWER_ARRIVED);

    world.add_circle({20, 0}, 1).value();
    keen.set_goal({20, 0}).value();
    keen.step(world, {6, 0}, 1).value();
    CHECK(keen.state() == TAUT_FOLLOWER_NO_PATH && keen.describe()->reason == TAUT_GOAL_BLOCKED);

    Follower slow = *world.follower({6, 0}, Options().with_radius(0.5));
    slow.set_budget(1).value();
    CHECK(slow.step(world, {0, 0}, 1)->x == 0 && slow.state() == TAUT_FOLLOWER_PLANNING);
    INVALID(slow.step(world, {0, 0}, -1).status(), "distance");
    INVALID(world.follower({0, 0}, Options().with_radius(-1)).status(), "radius");
}

static void floors() {
    World house;
    house.add_floor(1, World()).value();
    const Id lift = *house.add_link(Link({3, 0}, {3, 0}).between_floors(0, 1));
    INVALID(house.follower({0, 0}, Options().with_floors(2, 0)).status(), "no floor 2");
    Follower follower = *house.follower({3, 4}, Options().with_floors(1, 0));
    INVALID(follower.cross().status(), "not at a link");

    CHECK(follower.step(house, {0, 0}, 9)->x == 3 && follower.describe()->link.link == lift);
    const Piece ride = *follower.cross();
    CHECK(ride.floor == 1 && ride.to_floor == 0);
    CHECK(follower.step(house, ride.end, 9)->y == 4 && follower.state() == TAUT_FOLLOWER_ARRIVED);

    follower.set_floor(1).value();
    CHECK(follower.step(house, {3, 4}, 9)->y == 0 && follower.state() == TAUT_FOLLOWER_AT_LINK);
}

static void grids() {
    const Grid grid = *Grid::from_text(".#.\n...");
    Follower follower = *grid.follower({2, 0});
    const Point next = *follower.step(grid, {0, 0}, 1.5);
    CHECK(next.x == 0.5 && next.y == 1 && follower.grid_path()->cells()->size() == 5);
    NEAR(follower.velocity(grid, next, 2, 0.25)->x, 2);
    INVALID(follower.step(*grid.any_angle(), next, 1).status(), "made for a grid");
    INVALID(follower.path().status(), "made for a grid");
    INVALID(grid.follower({9, 0}).status(), "outside");

    const auto outlines = grid.any_angle();
    Follower direct = *outlines->follower({2.5, 1.5});
    NEAR(direct.step(*outlines, {0.5, 1.5}, 1)->x, 1.5);
}

int main() {
    edits();
    floors();
    grids();
}
