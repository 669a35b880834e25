// Crowds in C++. Include taut.hpp instead.
#ifndef TAUT_CROWD_HPP
#define TAUT_CROWD_HPP

#include "world.hpp"

namespace taut {

using AgentId = taut_agent_id;

struct Agent : taut_agent {
    Agent(Point at, double its_radius, double top_speed) : taut_agent TAUT_AGENT_DEFAULT {
        position = at;
        radius = its_radius;
        speed = top_speed;
    }
    Agent &with_goal(Point value, int32_t on_floor = TAUT_OWN_FLOOR) {
        has_goal = 1;
        goal = value;
        goal_floor = on_floor;
        return *this;
    }
    Agent &with_floor(int32_t value) {
        floor = value;
        return *this;
    }
    Agent &with_acceleration(double value) {
        acceleration = value;
        return *this;
    }
    Agent &with_priority(int32_t value) {
        priority = value;
        return *this;
    }
    Agent &with_nearest(bool value = true) {
        nearest = value;
        return *this;
    }
    // It is not copied until the agent is added.
    Agent &with_filter(const Filter &value) {
        filter = value.get();
        return *this;
    }
};

struct Crowd : detail::Handle<taut_crowd, taut_crowd_free> {
    using Handle::Handle;
    Result<AgentId> add(const Agent &agent) {
        return detail::value<AgentId>(taut_crowd_add, get(), &agent, size_t(1));
    }
    Result<std::vector<AgentId>> add_all(Span<Agent> agents) {
        const std::vector<taut_agent> plain(agents.data, agents.data + agents.size);
        std::vector<AgentId> ids(agents.size);
        const taut_status status = taut_crowd_add(get(), plain.data(), plain.size(), ids.data());
        return {status, std::move(ids)};
    }
    Result<> remove(AgentId agent) { return taut_crowd_remove(get(), agent); }
    Result<> set_goal(AgentId agent, Point goal, int32_t floor = TAUT_OWN_FLOOR) {
        return taut_crowd_set_goal(get(), agent, goal, floor);
    }
    Result<> stop(AgentId agent) { return taut_crowd_stop(get(), agent); }
    Result<> hold(AgentId agent) { return taut_crowd_hold(get(), agent); }
    Result<> steer(AgentId agent, Point velocity) {
        return taut_crowd_steer(get(), agent, velocity);
    }
    Result<> place(AgentId agent, Point position, int32_t floor = TAUT_OWN_FLOOR) {
        return taut_crowd_place(get(), agent, position, floor);
    }
    Result<> set_speed(AgentId agent, double speed) {
        return taut_crowd_set_speed(get(), agent, speed);
    }
    Result<> set_filter(AgentId agent, const Filter &filter) {
        return taut_crowd_set_filter(get(), agent, filter.get());
    }
    Result<> set_budget(size_t work) { return taut_crowd_set_budget(get(), work); }
    Result<> set_patience(double seconds) { return taut_crowd_set_patience(get(), seconds); }

    Result<> step(const World &world, double seconds, uint32_t threads = 0) {
        return taut_crowd_step(get(), world.get(), seconds, threads);
    }
    auto cross(const World &world, AgentId agent) {
        return detail::value<bool>(taut_crowd_cross, get(), world.get(), agent);
    }

    auto describe(AgentId agent) const {
        return detail::value<taut_agent_info>(taut_crowd_describe, get(), agent);
    }
    auto agents() const { return detail::array<taut_agent_info>(taut_crowd_agents, get()); }
    auto positions() const { return detail::array<Point>(taut_crowd_positions, get()); }
    auto events() const { return detail::array<taut_crowd_event>(taut_crowd_events, get()); }
    auto store(const World &world) const {
        return detail::array<uint8_t>(taut_crowd_store, get(), world.get());
    }
};

inline Result<Crowd> World::crowd() const {
    return detail::handle<Crowd>(taut_world_make_crowd, get());
}

inline Result<Crowd> World::restore_crowd(Span<uint8_t> bytes) const {
    return detail::handle<Crowd>(taut_world_restore_crowd, get(), bytes.data, bytes.size);
}

} // namespace taut

#endif // TAUT_CROWD_HPP
