#include <copse/copse.h>
#include <iostream>

struct Slime {
    int size = 4;
};

int main() try {
    copse::Pool<Slime> pool;
    copse::Result<copse::Tree<Slime>> tree;
    copse::Registry<Slime> registry;
    registry.action("Split").onTick([&](Slime& self) {
        pool.spawn(*tree, {self.size / 2});
        pool.spawn(*tree, {self.size / 2}, {.every = 4}); // This half thinks on one frame in four.
        pool.remove(pool.current());
    });
    tree = copse::load("slime.bt.json", registry);

    pool.spawn(*tree, {}, {.name = "king"});
    for (int frame = 0; frame < 150; ++frame) {
        pool.tick(1.0 / 60);
    }
    std::cout << pool.size() << " slimes of size " << pool.context(pool.ids().front()).size << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
