// Scene files, in memory.
#include <taut.hpp>

#include "check.h"

using namespace taut;

static const std::string FLOOR =
    R"({"format":"taut-scene","version":1,"units":"planar","y_down":false,"grid":{"scale":)"
    R"({"cell_size":0.5,"pose":{"translation":[10.0,20.0],"angle":0.0}},"rows":[".?.","..."]}})"
    "\n";

template <class T> static bool says(const Result<T> &result, const char *words) {
    return result.status() == TAUT_INVALID_INPUT && strstr(result.message().c_str(), words);
}

static void a_world_keeps_what_c_cannot_ask_for() {
    World world = *World::from_scene(
        R"({"format": "taut-scene", "version": 1, "crs": "EPSG:32633", "world": {"obstacles": [
              {"shape": {"wall": [[0, -4], [0, 4]]}, "feature": 0}],
            "features": [{"properties": {"name": "gate"}}]}})");
    world.translate(world.ids()->at(0), {3, 0}).value();
    const std::string text = *world.to_scene();
    CHECK(strstr(text.c_str(), "gate") && strstr(text.c_str(), "EPSG:32633"));
    NEAR(World::from_scene(text)->path({0, 0}, {6, 0})->length(), 10);
    CHECK(says(Grid::from_scene(text), "taut_world_from_scene"));
}

static void a_scale_is_never_dropped_unasked() {
    CHECK(says(Grid::from_scene(FLOOR), "`scale`"));
    taut_scale scale;
    const Grid grid = *Grid::from_scene(FLOOR, &scale);
    CHECK(scale.cell_size == 0.5 && scale.origin.x == 10 && scale.origin.y == 20 && !scale.y_down);
    NEAR(grid.path({0, 0}, {2, 0})->length(), 4);
    CHECK(*grid.to_scene(&scale) == FLOOR);
    scale.cell_size = 0;
    CHECK(grid.to_scene(&scale).status() == TAUT_INVALID_INPUT);
    NEAR(World::from_scene(FLOOR)->path({10.5, 20}, {11, 20})->length(), 1.5);
}

static void a_grid_keeps_its_costs_and_lends_its_outlines() {
    Grid grid = *Grid::from_text(".#.\n...");
    CHECK(says(Grid::from_scene(*grid.any_angle()->to_scene()), "polygons"));
    grid.set_cost({1, 1}, 7).value();
    taut_scale scale;
    const Grid copy = *Grid::from_scene(*grid.to_scene(), &scale);
    CHECK(*copy.cost({1, 1}) == 7 && scale.cell_size == 0 && scale.y_down);
    CHECK(*copy.to_scene(&scale) == *grid.to_scene());
    CHECK(*World::from_scene(*grid.to_scene())->cost_at({1.5, 1.5}) == 7);
}

static void hexagons_and_the_crs_come_back_with_the_scale() {
    const std::string level =
        R"({"format":"taut-scene","version":1,"crs":"EPSG:32633","units":"planar","y_down":true,)"
        R"("grid":{"scale":{"cell_size":28.0,"pose":{"translation":[0.0,0.0],"angle":0.0},)"
        R"("hexagons":{"side":16.0,"tip":8.0,"transposed":true}},"rows":[".~.","..."]}})"
        "\n";
    taut_scale scale;
    taut_hexagons hexagons;
    CHECK(says(Grid::from_scene(level, &scale), "`hexagons`"));
    const Grid grid = *Grid::from_scene(level, &scale, &hexagons);
    NEAR(grid.path({0, 0}, {2, 0}, Options().with_moves(TAUT_MOVES_HEX))->length(), 3);
    CHECK(*grid.to_scene(&scale, &hexagons) == level);
    CHECK(says(grid.to_scene(nullptr, &hexagons), "`scale`"));
    CHECK(!strstr(grid.to_scene()->c_str(), "EPSG"));
    CHECK(!strstr(grid.any_angle()->to_scene()->c_str(), "EPSG"));
}

static void the_text_is_bytes_with_a_size() {
    CHECK(bool(World::from_scene("\xEF\xBB\xBF" + FLOOR)));
    CHECK(says(World::from_scene(FLOOR.substr(0, 90)), "scene"));
    CHECK(says(World::from_scene("\xFF"), "UTF-8"));
    CHECK(says(World::from_scene(R"({"format": "taut-scene", "version": 2})"), "version 2"));
    char *text;
    size_t size;
    OK(taut_world_to_scene(World().get(), &text, &size));
    CHECK(size > 0 && strlen(text) == size);
    taut_free(text);
}

int main() {
    a_world_keeps_what_c_cannot_ask_for();
    a_scale_is_never_dropped_unasked();
    a_grid_keeps_its_costs_and_lends_its_outlines();
    hexagons_and_the_crs_come_back_with_the_scale();
    the_text_is_bytes_with_a_size();
}
