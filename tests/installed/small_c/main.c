#include <copse/copse_c.h>

#include <stdio.h>
#include <string.h>

static copse_status flee(void* context, copse_call* call, void* data) {
    (void)data;
    *(double*)context -= 3 * copse_call_dt(call);
    return COPSE_RUNNING;
}

int main(void) {
    const char* bytes = "{\"copse\": 1, \"root\": {\"type\": \"Flee\"}}";
    copse_registry* registry = copse_registry_new();
    copse_node_set_hook(copse_registry_add(registry, "Flee", COPSE_ACTION, NULL, NULL), COPSE_ON_TICK, flee, NULL);
    copse_tree* tree = copse_tree_load(registry, bytes, strlen(bytes), NULL);

    double x = 0;
    copse_pool* pool = copse_pool_new(NULL);
    copse_pool_spawn(pool, tree, &x, NULL);
    if (copse_pool_poll(pool)) {
        copse_pool_tick(pool, 1);
    }
    printf("x = %g\n", x);

    copse_pool_free(pool);
    copse_tree_free(tree);
    copse_registry_free(registry);
    return 0;
}
