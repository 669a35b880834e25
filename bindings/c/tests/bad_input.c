// What only C can get wrong: pointers, counts, numbers for enums, and zeroed options.
#include "check.h"

static const taut_point start = {0, 0}, goal = {10, 0};
static const taut_point block[] = {{3, -4}, {7, -4}, {7, 4}, {3, 4}};

static double length_with(const taut_world *world, const taut_options *options) {
    taut_path *path;
    taut_path_info info;
    OK(taut_world_find_path(world, start, goal, options, &path));
    OK(taut_path_describe(path, &info));
    taut_path_free(path);
    return info.length;
}

static void pointers_and_counts(taut_world *world) {
    taut_path *path = (taut_path *)world;
    INVALID(taut_world_find_path(NULL, start, goal, NULL, &path), "`world` is NULL");
    CHECK(path == NULL);
    INVALID(taut_world_find_path(world, start, goal, NULL, NULL), "`path` is NULL");
    INVALID(taut_world_add_polygon(world, NULL, 3, NULL), "`points` is NULL");
    INVALID(taut_world_add_polygon(world, NULL, 0, NULL), "no vertices");
    INVALID(taut_world_add_polygon(world, block, (size_t)-1, NULL), "cannot have");
    INVALID(taut_world_matrix(world, block, 4, block, 4, NULL, NULL), "`distances` is NULL");
    OK(taut_world_matrix(world, NULL, 0, block, 4, NULL, NULL));

    taut_point *points = (taut_point *)world;
    size_t count = 7;
    INVALID(taut_path_points(NULL, &points, &count), "`path` is NULL");
    CHECK(points == NULL && count == 0);

    taut_grid *grid;
    const uint8_t cells[4] = {0};
    INVALID(taut_grid_from_blocked((size_t)-1, 2, cells, &grid), "cannot have");
    INVALID(taut_grid_from_blocked(0, 2, cells, &grid), "each side");
    INVALID(taut_grid_from_text("..\n\xff.", &grid), "line 2");
    INVALID(taut_grid_from_text(NULL, &grid), "`text` is NULL");
    CHECK(strcmp(taut_status_name(-5), "unknown") == 0);
}

static void shapes(taut_world *world) {
    const size_t too_many[] = {4, 1}, wrapping[] = {(size_t)-1, 5};
    const taut_point not_a_number[] = {{0, 0}, {1, NAN}};
    const taut_shape good = {TAUT_SHAPE_POLYGON, block, 4, NULL, 0, 0};
    const struct {
        taut_shape shape;
        const char *words;
    } cases[] = {
        {{99, block, 4, NULL, 0, 0}, "shape 1: `kind` cannot be 99"},
        {{TAUT_SHAPE_POLYGON, block, 4, too_many, 2, 0}, "adds up"},
        {{TAUT_SHAPE_POLYGON, block, 4, wrapping, 2, 0}, "adds up"},
        {{TAUT_SHAPE_POLYGON, block, 4, NULL, 0, 1}, "only a circle"},
        {{TAUT_SHAPE_CIRCLE, block, 4, NULL, 0, 1}, "one point"},
        {{TAUT_SHAPE_WALL, not_a_number, 2, NULL, 0, 0}, "vertex 1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const taut_shape pair[] = {good, cases[i].shape};
        INVALID(taut_world_add(world, pair, 2, NULL), cases[i].words);
    }
    taut_id *ids;
    size_t count;
    OK(taut_world_ids(world, &ids, &count));
    CHECK(count == 1);
    taut_free(ids);
    CHECK(taut_world_remove(world, 0) == TAUT_STALE_ID);
}

static void default_options(const taut_world *world) {
    taut_path *path;
    const taut_options defaults = TAUT_OPTIONS_DEFAULT;
    NEAR(length_with(world, &defaults), 14);
    NEAR(length_with(world, NULL), 14);

    const taut_options zeroed = {0};
    INVALID(taut_world_find_path(world, start, goal, &zeroed, &path), "TAUT_OPTIONS_DEFAULT");
}

static void options_that_do_not_apply(const taut_world *world) {
    taut_path *path;
    taut_grid *grid;
    taut_grid_path *steps;
    const taut_cell cell = {0, 0};
    OK(taut_grid_new(2, 2, &grid));

    taut_options options = TAUT_OPTIONS_DEFAULT;
    options.moves = 17;
    INVALID(taut_grid_find_path(grid, cell, cell, &options, &steps), "`moves` cannot be 17");
    options.moves = TAUT_MOVES_FOUR;
    INVALID(taut_world_find_path(world, start, goal, &options, &path), "needs a grid");
    options.moves = TAUT_MOVES_EIGHT;
    options.radius = 1;
    INVALID(taut_grid_find_path(grid, cell, cell, &options, &steps), "taut_grid_any_angle");
    taut_grid_free(grid);
}

int main(void) {
    taut_world *world;
    OK(taut_world_new(&world));
    OK(taut_world_add_polygon(world, block, 4, NULL));
    pointers_and_counts(world);
    shapes(world);
    default_options(world);
    options_that_do_not_apply(world);
    taut_world_free(world);
    return 0;
}
