/* Adds the work-item functions that tell a short group from a whole one, and the linear ids. */
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    static const Builtin sized[] = {BUILTIN_get_enqueued_local_size, BUILTIN_get_local_size, BUILTIN_get_num_groups};
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    kit_member_bound(&kit);
    kit_filler(&kit);
    Builtin linear = rng_one_in(kit.rng, 2) ? BUILTIN_get_global_linear_id : BUILTIN_get_local_linear_id;
    kit_sink(&kit, node_cast(arena, type_uint, node_builtin(arena, linear, (NodeList){0})));
    for (size_t count = 1 + rng_below(kit.rng, 2); count > 0; count--) {
        Node *dimension = kit_small(&kit, 2, MAY_VARY);
        kit_sink(&kit,
                 node_cast(arena, type_uint, node_builtin(arena, RNG_PICK(kit.rng, sized), NODES(arena, dimension))));
    }
    return kit_close_beside(&kit);
}

const Mutation mutation_nonuniform_ids = {
    .name = "nonuniform-ids",
    .summary = "Adds linear ids, and queries that tell a short group from a whole one",
    .weight = 10,
    .optional = OPTIONAL_NON_UNIFORM,
    .applies = kit_site,
    .apply = apply,
};
