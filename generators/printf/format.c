/* Adds a call of printf with a random format. */
#include "generators/printf/call.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Node *call = printf_call(&kit, false);
    if (rng_one_in(kit.rng, 16)) call = node_assign(kit.arena, OP_NONE, kit_slot(&kit, type_int), call);
    kit_emit(&kit, printf_by_one(&kit, call));
    return kit_close_beside(&kit);
}

const Mutation mutation_printf_format = {
    .name = "printf-format",
    .summary = "Adds a printf with random conversions, flags, widths and precisions",
    .weight = 25,
    .optional = OPTIONAL_PRINTF,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
