#include <copse/copse_c.h>
#include <stdio.h>
#include <string.h>

static copse_status flee(void* context, copse_call* call, void* data) {
    double* x = context;
    (void)data;
    *x -= copse_call_get(call, "speed").x * copse_call_dt(call);
    return COPSE_RUNNING;
}

int main(void) {
    const char* bytes = "{\"copse\": 1, \"root\": {\"type\": \"Flee\", \"params\": {\"speed\": 3}}}";

    copse_registry* registry = copse_registry_new();
    copse_node* node = copse_registry_add(registry, "Flee", COPSE_ACTION, "Runs from the nearest threat.", NULL);
    copse_node_add_param(node, &(copse_param){.name = "speed", .type = "float"});
    copse_node_set_hook(node, COPSE_ON_TICK, flee, NULL);

    copse_tree* tree = copse_tree_load(registry, bytes, strlen(bytes), "flee.bt.json");
    if (!tree) {
        fprintf(stderr, "%s\n", copse_error());
        return 1;
    }
    double x = 0;
    copse_pool* pool = copse_pool_new(NULL);
    copse_pool_spawn(pool, tree, &x, NULL);
    for (int frame = 0; frame < 60; ++frame) {
        if (copse_pool_poll(pool)) { /* After copse_pool_listen, this serves the editor. */
            copse_pool_tick(pool, 1.0 / 60);
        }
    }
    printf("x = %.1f\n", x);

    copse_pool_free(pool);
    copse_tree_free(tree);
    copse_registry_free(registry);
    return 0;
}
