// Tags, filters, and switching obstacles off.
#include <taut.hpp>

#include "check.h"

using namespace taut;
using Names = std::vector<std::string>;

// Round the gate the way is 10 long, and through it 6.
static void worlds() {
    World world;
    const Id gate = *world.add_wall({{3, -4}, {3, 4}});
    CHECK(world.tags(gate)->empty());
    world.set_tags(gate, {"red", "gate", "Tür"}).value();
    CHECK(*world.tags(gate) == Names{"Tür", "gate", "red"});
    CHECK(*world.tag_names() == *world.tags(gate));
    CHECK(*world.ids_with_tag("red") == std::vector<Id>{gate});

    Filter red, own;
    red.ignore("red");
    own.ignore_id(gate);
    const Path through = *world.path({0, 0}, {6, 0}, Options().with_filter(red));
    NEAR(through.length(), 6);
    CHECK(world.obstruction(through) && !world.filtered(own)->obstruction(through));

    const Prepared plain = *world.prepare(), for_red = *world.prepare(Options().with_filter(red));
    NEAR(plain.path({0, 0}, {6, 0}, Options().with_filter(own))->length(), 6);
    NEAR(*for_red.distance({0, 0}, {6, 0}), 6);
    const Filter nothing;
    NEAR(for_red.path({0, 0}, {6, 0}, Options().with_filter(nothing))->length(), 10);

    world.set_enabled(gate, false).value();
    CHECK(!world.is_enabled(gate) && !world.obstruction(through));
    CHECK(world.set_enabled(gate + 1, true).status() == TAUT_STALE_ID);
    INVALID(world.set_tags(gate, {"blue", nullptr}).status(), "is NULL");
    INVALID(world.set_tags(gate, {"\xff"}).status(), "UTF-8");
    CHECK(world.tags(gate)->size() == 3);
}

static void grids() {
    Grid grid = *Grid::from_text(".#.");
    grid.set_tags({1, 0}, {"door"}).value();
    CHECK(*grid.tags({1, 0}) == Names{"door"} && *grid.tag_names() == Names{"door"});
    INVALID(grid.set_rect_tags({0, 0}, {3, 0}, {"door"}).status(), "outside");
    Filter key;
    key.ignore("door");
    CHECK(!grid.is_free({1, 0}) && grid.filtered(key)->is_free({1, 0}));
    CHECK(!grid.any_angle()->filtered(key)->cast({0.5, 0.5}, {2.5, 0.5}));
}

int main() {
    worlds();
    grids();
}
