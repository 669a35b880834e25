// Where an agent can get to within a cost.
#include <taut.hpp>

#include "check.h"

using namespace taut;

static void worlds() {
    World world;
    world.add_rectangle({1, -0.5}, {2, 0.5}).value();
    world.add_floor(1, World()).value();
    world.add_link(Link({-4, 0}, {0, 0}).between_floors(0, 1).with_cost(0)).value();

    const Reach reach = *world.reach({{1.5, 0}, {0, 0}}, 5);
    CHECK(*reach.blocked_starts() == std::vector<size_t>{0});
    CHECK(*reach.floors() == std::vector<int32_t>{0, 1});
    CHECK(reach.contains({4, 0}) && !reach.contains({1.5, 0}));
    CHECK(reach.contains({0.9, 0}, 1) && !reach.contains({1.1, 0}, 1));
    const std::vector<PlacedShape> polygons = *reach.polygons();
    CHECK(polygons.size() == 1 && polygons[0].ring_sizes.size() == 2);
    CHECK(reach.polygons(1)->at(0).ring_sizes.size() == 1 && reach.polygons(2)->empty());
    INVALID(reach.cells().status(), "steps");

    const Options upstairs = Options().with_floors(1, 1);
    const double disc = acos(-1);
    CHECK(fabs(world.reach({{9, 0}}, 1, upstairs, 1e-5)->area() - disc) < 1e-4);
    CHECK(world.reach({{9, 0}}, 1, upstairs, 0.1)->area() < disc - 0.01);
    INVALID(world.reach({{0, 0}}, 1, {}, -1).status(), "tolerance");
    const auto always = [] { return true; };
    CHECK(world.reach({{0, 0}}, 5, Options().with_stop(always)).status() == TAUT_CANCELLED);
}

static void grids() {
    const Grid grid = *Grid::from_text("..#.\n....");
    const Reach reach = *grid.reach({{0, 0}}, 3, Options().with_moves(TAUT_MOVES_FOUR));
    const std::vector<taut_reached> cells = *reach.cells();
    CHECK(cells.size() == 5 && cells[4].cell.x == 2 && cells[4].distance == 3);
    CHECK(reach.contains({2, 1}) && !reach.contains({3, 1}) && reach.cells(1)->empty());
    CHECK(reach.area() == 5 && reach.polygons()->size() == 1);
}

int main() {
    worlds();
    grids();
}
