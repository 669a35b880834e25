// The follower in C++. Include taut.hpp instead.
#ifndef TAUT_FOLLOWER_HPP
#define TAUT_FOLLOWER_HPP

#include "grid.hpp"

namespace taut {

struct Follower : detail::Handle<taut_follower, taut_follower_free> {
    using Handle::Handle;
    auto step(const World &world, Point position, double distance) {
        return detail::value<Point>(taut_follower_step, get(), world.get(), position, distance);
    }
    auto step(const Grid &grid, Point position, double distance) {
        return detail::value<Point>(taut_follower_grid_step, get(), grid.get(), position, distance);
    }
    auto velocity(const World &world, Point position, double speed, double seconds) {
        return detail::value<Point>(taut_follower_velocity, get(), world.get(), position, speed,
                                    seconds);
    }
    auto velocity(const Grid &grid, Point position, double speed, double seconds) {
        return detail::value<Point>(taut_follower_grid_velocity, get(), grid.get(), position, speed,
                                    seconds);
    }
    auto cross() { return detail::value<Piece>(taut_follower_cross, get()); }

    Result<taut_follower_info> describe() const {
        return detail::value<taut_follower_info>(taut_follower_describe, get());
    }
    taut_follower_state state() const { return describe()->state; }
    auto path() const { return detail::handle<Path>(taut_follower_path, get()); }
    auto grid_path() const { return detail::handle<GridPath>(taut_follower_grid_path, get()); }

    Result<> set_goal(Point goal, int32_t floor = TAUT_OWN_FLOOR) {
        return taut_follower_set_goal(get(), goal, floor);
    }
    Result<> set_floor(int32_t floor) { return taut_follower_set_floor(get(), floor); }
    Result<> set_options(Options options) { return taut_follower_set_options(get(), &options); }
    Result<> set_margin(double margin) { return taut_follower_set_margin(get(), margin); }
    Result<> set_budget(size_t steps) { return taut_follower_set_budget(get(), steps); }
};

inline Result<Follower> World::follower(Point goal, Options options) const {
    return detail::handle<Follower>(taut_world_make_follower, get(), goal, &options);
}

inline Result<Follower> Grid::follower(Cell goal, Options options) const {
    return detail::handle<Follower>(taut_grid_make_follower, get(), goal, &options);
}

} // namespace taut

#endif // TAUT_FOLLOWER_HPP
