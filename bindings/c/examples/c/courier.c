// A courier crosses a yard while a cart rolls into its way. It replans only when it has to.
#include <stdio.h>
#include <stdlib.h>

#include <taut.h>

static void check(taut_status status) {
    if (status == TAUT_OK) return;
    fprintf(stderr, "%s: %s\n", taut_status_name(status), taut_last_error());
    exit(1);
}

int main(void) {
    const taut_point shed[] = {{4, -6}, {8, -6}, {8, 1}, {4, 1}};
    const taut_point goal = {20, 0};
    taut_world *world;
    taut_id cart;
    check(taut_world_new(&world));
    check(taut_world_add_polygon(world, shed, 4, NULL));
    check(taut_world_add_circle(world, (taut_point){15, 6}, 1.5, &cart));

    taut_options options = TAUT_OPTIONS_DEFAULT;
    options.radius = 0.5;
    taut_point position = {0, 0};
    taut_path *path = NULL;
    taut_path_info info;
    double walked = 0;

    for (int frame = 0; !path || walked < info.length; frame++) {
        if (frame < 5) check(taut_world_translate(world, cart, (taut_point){0, -1}));

        taut_obstruction hit = {0};
        if (path) check(taut_world_check_path(world, path, &hit));
        if (!path || hit.found) {
            taut_path_free(path);
            check(taut_world_find_path(world, position, goal, &options, &path));
            check(taut_path_describe(path, &info));
            printf("frame %d: planned %.3f\n", frame, info.length);
            walked = 0;
        }
        walked += 1;
        check(taut_path_point_at(path, walked, &position));
    }
    printf("arrived at (%g, %g)\n", position.x, position.y);

    taut_path_free(path);
    taut_world_free(world);
    return 0;
}
