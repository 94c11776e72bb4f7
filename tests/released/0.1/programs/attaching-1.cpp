#include <copse/copse.h>
#include <copse/remote/server.h>
#include <iostream>

struct Character {};

int main() try {
    copse::Pool<Character> pool;
    copse::remote::Server debugger(pool);                          // 1
    std::cerr << debugger.listen({.game = "My game", .port = 0}); // 2: leave the port out for the usual one, 4517

    for (int frame = 0; frame < 60; ++frame) {
        if (debugger.poll()) {                                     // 3: false while the editor has it paused
            pool.tick(1.0 / 60);                                   // ...and the rest of your update
        }
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
