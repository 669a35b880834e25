// Links, floors and one-way cells.
#include <taut.hpp>

#include "check.h"

using namespace taut;
using Floors = std::vector<int32_t>;
using Ids = std::vector<Id>;

// Round the block the way is 14 long, and with the jump 4.
static void links() {
    World world;
    world.add_rectangle({3, -4}, {7, 4}).value();
    const Id jump = *world.add_link(Link({2, 0}, {8, 0}).with_cost(1).with_one_way(), {"jump"});
    const Id buried = *world.add_link(Link({4, 0}, {5, 0}));
    CHECK(*world.link_ids() == Ids{jump, buried} && *world.blocked_link_ids() == Ids{buried});
    CHECK(world.link(jump)->one_way && world.link(jump)->cost == 1 &&
          !world.link(buried)->has_cost);
    CHECK(*world.link_tags(jump) == std::vector<std::string>{"jump"});

    const Path path = *world.path({0, 0}, {10, 0});
    const std::vector<Piece> pieces = *path.pieces();
    CHECK(pieces.size() == 3 && !pieces[0].link && pieces[1].link == jump);
    CHECK(pieces[1].length == 0 && pieces[1].link_cost == 1 && path.links()->at(0).end.x == 8);
    CHECK(path.cost() == 5 && path.after_links(1)->describe()->start.x == 8);
    INVALID(path.leg(2).status(), "last leg is 1");
    INVALID(path.after_links(2).status(), "links");
    NEAR(world.path({10, 0}, {0, 0})->length(), 14);
    Filter lame;
    NEAR(world.path({0, 0}, {10, 0}, Options().with_filter(lame.ignore_id(jump)))->length(), 14);

    taut_link forgetful = Link({0, 0}, {1, 0});
    forgetful.cost = 3;
    INVALID(world.add_link(forgetful).status(), "has_cost");
    INVALID(world.add_link(Link({0, 0}, {1, 0}).with_cost(-1)).status(), "cost");
    INVALID(world.add_link(Link({0, 0}, {1, 0}).between_floors(0, 7)).status(), "no floor 7");
    CHECK(world.link_ids()->size() == 2);

    world.remove_link(jump).value();
    CHECK(world.obstruction(path)->link == jump && world.obstruction(path)->distance == 2);
    CHECK(world.remove_link(jump).status() == TAUT_STALE_ID);
}

// The house is floor 1. Upstairs the way from the lift round the wall to 6,0 is 10 long.
static void floors() {
    World house;
    house.set_own_floor(1).value();
    house.add_floor(2, house).value();
    house.edit_floor(2, [](World &floor) { floor.add_wall({{3, -9}, {3, 4}}).value(); }).value();
    house.add_link(Link({0, 0}, {0, 0}).between_floors(1, 2).with_cost(5)).value();
    house = *World::from_scene(*house.to_scene());
    CHECK(house.own_floor() == 1 && *house.floors() == Floors{1, 2});
    CHECK(!house.cast({0, 0}, {6, 0}) && house.floor(2)->cast({0, 0}, {6, 0}));

    const Options up = Options().with_floors(TAUT_OWN_FLOOR, 2);
    const Path path = *house.path({6, 0}, {6, 0}, up);
    CHECK(path.describe()->start_floor == 1 && path.describe()->end_floor == 2);
    CHECK(*path.floor_at(6) == 1 && *path.floor_at(7) == 2);
    CHECK(path.links()->at(0).floor == 1 && path.links()->at(0).to_floor == 2);
    NEAR(path.cost(), 21);

    const Floors both{1, 2};
    const Options each = Options().with_start_floors(both).with_goal_floors(both);
    const std::vector<Point> places{{6, 0}, {6, 0}};
    CHECK(*house.matrix(places, places, each) == std::vector<double>{0, 21, 21, 0});
    CHECK(house.paths({6, 0}, places, Options().with_goal_floors(both))->at(1)->cost() == 21);
    INVALID(house.path({6, 0}, {6, 0}, each).status(), "`start_floor_count` is 2");
    NEAR((*house.nearest_free({2.5, 0}, Options().with_radius(1).with_floors(2, 2)))->x, 2);
    INVALID(house.field({0, 0}, up).status(), "floors");
    INVALID(World().field({0, 0}, up).status(), "no floor 2");
    INVALID(World().field({0, 0}, Options().with_floors(3, 0)).status(), "no floor 3");
    NEAR(*house.floor(2)->field({0, 0})->distance({6, 0}), 10);

    // An edit of a floor reaches the next query, and no copy.
    const World before = *house.clone();
    const Id wall = house.floor(2)->ids()->at(0);
    house.edit_floor(2, [&](World &floor) { floor.translate(wall, {0, 5}).value(); }).value();
    const taut_obstruction hit = *house.obstruction(path);
    CHECK(hit.obstacle == wall && hit.floor == 2 && hit.leg == 1 && !before.obstruction(path));
    NEAR(house.path({6, 0}, {6, 0}, up)->cost(), 21);

    INVALID(house.edit_floor(3, [](World &) { CHECK(false); }).status(), "no floor 3");
    INVALID(house.add_floor(2, World()).status(), "already");
    INVALID(house.add_floor(TAUT_OWN_FLOOR, World()).status(), "TAUT_OWN_FLOOR");
    INVALID(house.set_own_floor(0).status(), "before");
    house.remove_floor(2).value();
    CHECK(*house.floors() == Floors{1} && house.link_ids()->empty());
}

static Grid two_floors() {
    Grid grid = *Grid::from_text("...");
    grid.add_floor(1, *Grid::from_text("....")).value();
    const Link ladder = Link({1.5, 0.5}, {0.5, 0.5}).between_floors(0, 1).with_cost(2);
    grid.add_link(ladder, {"ladder"}).value();
    return grid;
}

static void grids() {
    Grid grid = two_floors();
    const Id ladder = grid.link_ids()->at(0);
    const Options up = Options().with_floors(0, 1);
    const GridPath path = *grid.path({0, 0}, {3, 0}, up);
    CHECK(path.cost() == 6 && path.cells()->size() == 6 && path.pieces()->at(1).link == ladder);
    CHECK(path.leg(1)->cells()->size() == 4 && path.after_links(1)->describe()->start_floor == 1);
    NEAR(grid.any_angle()->clone()->path({0.5, 0.5}, {3.5, 0.5}, up)->cost(), 6);

    grid.edit_floor(1, [](Grid &floor) { floor.set_blocked({2, 0}).value(); }).value();
    const taut_grid_obstruction hit = *grid.obstruction(path);
    CHECK(hit.floor == 1 && hit.leg == 1 && hit.index == 4 && !grid.floor(1)->is_free({2, 0}));
    grid.remove_link(ladder).value();
    CHECK(grid.obstruction(path)->link == ladder && grid.obstruction(path)->index == 1);

    grid.set_rect_one_way({0, 0}, {1, 0}, {1, 0}).value();
    CHECK(grid.one_way({1, 0})->x == 1 && grid.one_way({2, 0})->x == 0);
    CHECK(grid.path({2, 0}, {0, 0}).status() == TAUT_UNREACHABLE);
    INVALID(grid.set_one_way({0, 0}, {2, 0}).status(), "direction");
    INVALID(grid.any_angle()->clone().status(), "one-way");
}

// In the scene a cell is 4 wide, and the grid counts in cells again.
static void scales() {
    const taut_scale scale{4, {10, 20}, 0, 0};
    const std::string scene = *two_floors().to_scene(&scale);
    const Options up = Options().with_floors(0, 1);
    NEAR(World::from_scene(scene)->path({12, 22}, {24, 22}, up)->cost(), 24);

    taut_scale read{};
    const Grid grid = *Grid::from_scene(scene, &read);
    CHECK(read.cell_size == 4 && *grid.to_scene(&read) == scene);
    CHECK(grid.path({0, 0}, {3, 0}, up)->cost() == 6);
    CHECK(grid.link_tags(grid.link_ids()->at(0))->at(0) == "ladder");

    std::string uneven = scene;
    uneven.replace(uneven.rfind("\"cell_size\":4"), 13, "\"cell_size\":5");
    INVALID(Grid::from_scene(uneven, &read).status(), "differ in scale");
    CHECK(World::from_scene(uneven)->floors()->size() == 2);
    const taut_hexagons hexagons{2, 1, 0};
    INVALID(grid.to_scene(&scale, &hexagons).status(), "hexagons");
}

int main() {
    links();
    floors();
    grids();
    scales();
}
