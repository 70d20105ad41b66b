/* S  =>  barrier(...); S.  Whatever is live there now lives across a barrier. */
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    if (rng_one_in(kit.rng, 8)) {
        const Builtin fences[] = {BUILTIN_mem_fence, BUILTIN_read_mem_fence, BUILTIN_write_mem_fence};
        Node *flags = kit_uint(&kit, 1 + rng_below(kit.rng, FENCE_LOCAL | FENCE_GLOBAL));
        kit_emit(&kit, node_builtin(kit.arena, RNG_PICK(kit.rng, fences), NODES(kit.arena, flags)));
    } else {
        kit_barrier(&kit, 0);
    }
    return kit_close_beside(&kit);
}

const Mutation mutation_sync_barrier = {
    .name = "sync-barrier",
    .summary = "Adds a barrier or a fence where control is uniform",
    .weight = 10,
    .keeps_result = true,
    .applies = kit_convergent_site,
    .apply = apply,
};
