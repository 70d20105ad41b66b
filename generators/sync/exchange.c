/* Adds an exchange of any type through local or global memory, on its own or in a uniform loop. */
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    const Type *type = kit_type(&kit);
    if (rng_one_in(kit.rng, 3)) {
        kit_variable(&kit, type, MAY_VARY);
        KitLoop loop = kit_loop_begin(&kit, kit_small(&kit, 4, UNIFORM), 4, UNIFORM);
        kit_exchange(&kit, type);
        kit_loop_end(&kit, loop);
    } else {
        kit_exchange(&kit, type);
    }
    return kit_close_beside(&kit);
}

const Mutation mutation_sync_exchange = {
    .name = "sync-exchange",
    .summary = "Passes values between work-items through shared memory",
    .weight = 20,
    .applies = kit_convergent_site,
    .apply = apply,
};
