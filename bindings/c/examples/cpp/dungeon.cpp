// Three ways through a dungeon: by steps, in time slices, and at any angle with a radius.
#include <chrono>
#include <iostream>

#include <taut.hpp>

int main() try {
    taut::Grid grid = taut::Grid::from_text("....#.....\n"
                                            "....#.....\n"
                                            "..........\n"
                                            "....#.....\n")
                          .value();
    const taut::Cell hero{0, 0}, door{4, 2}, chest{9, 0};
    std::cout << "by steps: " << grid.path(hero, chest)->length() << "\n";

    // A search holds no reference to its grid, so a game can keep it from frame to frame.
    taut::GridSearch search =
        grid.search(hero, {chest}, taut::Options().with_moves(TAUT_MOVES_FOUR)).value();
    while (true) {
        using Clock = std::chrono::steady_clock;
        const auto deadline = Clock::now() + std::chrono::microseconds(100);
        auto path = search.advance_until(grid, [&] { return Clock::now() >= deadline; });
        if (path.status() == TAUT_PENDING) continue;
        std::cout << "without diagonals: " << path->length() << "\n";
        break;
    }

    for (const double radius : {0.4, 0.6}) {
        auto path = grid.any_angle()->path({1, 1}, {9, 1}, taut::Options().with_radius(radius));
        std::cout << "radius " << radius << ": ";
        if (path) {
            std::cout << path->length() << "\n";
        } else {
            std::cout << path.message() << "\n";
        }
    }

    grid.set_blocked(door).value();
    std::cout << "with the door shut: " << taut_status_name(grid.path(hero, chest).status())
              << "\n";
} catch (const taut::Error &error) {
    std::cerr << error.what() << "\n";
    return 1;
}
