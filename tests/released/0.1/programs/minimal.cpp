// The smallest game: two sentries patrol a yard, and an intruder crosses it.
//
//     copse-minimal                 plays twenty seconds at once, and prints what happened
//     copse-minimal --listen [PORT] plays in real time until it is stopped, and lets the editor attach

#include <copse/copse.h>
#include <copse/nav/steering.h>
#include <copse/remote/server.h>

#include <charconv>
#include <cmath>
#include <filesystem>
#include <iostream>
#include <optional>
#include <thread>

namespace {

using copse::Call;
using copse::Status;
using copse::Vec2;

constexpr double kFrameSeconds = 1.0 / 60;

struct Sentry {
    const char* name;
    const Vec2* intruder;
    Vec2 position{};
    Vec2 velocity{};

    Status walk(Vec2 goal, double speed, double dt) {
        velocity = copse::nav::seek(position, velocity, goal, speed, /*acceleration=*/30, dt);
        position = position + velocity * dt;
        return distance(position, goal) < 0.5 ? Status::Success : Status::Running;
    }
};

copse::Registry<Sentry> sentryNodes() {
    copse::Registry<Sentry> nodes;

    auto sees = nodes.condition("SeesIntruder", "Whether the intruder is near.");
    const auto range = sees.input("range", 4.0, {.min = 0});
    sees.onTick([=](Sentry& self, Call call) { return distance(self.position, *self.intruder) < call.get(range); });

    auto chase = nodes.action("Chase", "Runs at the intruder, and succeeds on reaching them.");
    const auto speed = chase.input("speed", 4.0, {.min = 0});
    chase.onTick([=](Sentry& self, Call call) { return self.walk(*self.intruder, call.get(speed), call.dt()); });

    auto walk = nodes.action("WalkTo", "Walks to a place.");
    const auto place = walk.required<Vec2>("place");
    walk.onTick([=](Sentry& self, Call call) { return self.walk(call.get(place), 3, call.dt()); });

    nodes.onReport([](Sentry& self, const copse::Report& report) {
        std::cout << self.name << ": " << report.message << '\n' << std::flush;
    });
    return nodes;
}

int play(const char* program, std::optional<std::uint16_t> port) {
    // A real game takes these bytes from its asset system.
    const auto bytes = copse::readFile(std::filesystem::path(program).replace_filename("sentry.export.json").string());
    const auto tree = copse::loadBytes(bytes.value.value_or(""), sentryNodes(), "sentry.export.json");
    if (!tree) {
        std::cerr << (bytes ? tree.problems : bytes.problems);
        return 1;
    }

    Vec2 intruder;
    copse::Pool<Sentry> pool;
    pool.spawn(*tree, {"west", &intruder, {0, 0}}, {.name = "west"});
    pool.spawn(*tree, {"east", &intruder, {9, 0}}, {.name = "east", .every = 3});

    copse::remote::Server debugger(pool);
    if (port) {
        if (const copse::Problems problems = debugger.listen({.game = "Sentries", .port = *port}); !problems.empty()) {
            std::cerr << problems.front().message << '\n';
            return 1;
        }
        std::cout << "Listening on port " << debugger.port() << '\n' << std::flush;
    }

    const bool isLive = debugger.port() != 0;
    for (double seconds = 0; isLive || seconds < 20;) {
        if (debugger.poll()) { // False while the editor has the game paused.
            seconds += kFrameSeconds;
            intruder = {5, 12 - (2 * std::fmod(seconds, 12))};
            pool.tick(kFrameSeconds);
        }
        if (isLive) {
            std::this_thread::sleep_for(std::chrono::duration<double>(kFrameSeconds));
        }
    }
    return 0;
}

bool readPort(std::string_view text, std::uint16_t& port) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), port);
    return error == std::errc() && end == text.data() + text.size();
}

} // namespace

int main(int argc, char** argv) try {
    std::uint16_t port = copse::remote::kDefaultPort;
    if (argc > 3 || (argc > 1 && std::string_view(argv[1]) != "--listen") || (argc > 2 && !readPort(argv[2], port))) {
        std::cerr << "Usage: copse-minimal [--listen [PORT]]\n";
        return 2;
    }
    return play(argv[0], argc > 1 ? std::optional(port) : std::nullopt);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
