/* Adds calls of the work-item functions with constant and run-time dimensions. OpenCL C 1.2, 6.12.1 gives them a
 * result for every uint: past the launch's dimensions, sizes are 1 and ids and offsets 0. */
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    uint64_t most = rng_one_in(kit.rng, 3) ? 4 : 2;
    for (size_t count = 2 + rng_below(kit.rng, 5); count > 0; count--) {
        Builtin builtin = (Builtin)rng_between(kit.rng, BUILTIN_get_work_dim, BUILTIN_get_global_offset);
        Node *query = kit_query(&kit, builtin, (unsigned)rng_below(kit.rng, most + 1), NULL);
        if (query->items.count && rng_one_in(kit.rng, 3))
            query->items.at[0] = node_coerce(kit.arena, type_uint, kit_small(&kit, most, MAY_VARY));
        kit_sink(&kit, node_cast(kit.arena, type_uint, query));
    }
    return kit_close_beside(&kit);
}

const Mutation mutation_arith_query = {
    .name = "arith-query",
    .summary = "Asks the work-item functions about any dimension",
    .weight = 6,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
