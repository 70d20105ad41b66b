/* Adds calls of many math, common, geometric and relational built-ins. Each result goes straight to an output, so
 * the error that the specification allows it is not widened by further arithmetic. */
#include "generators/kit/expression.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    kit.doubles |= rng_one_in(kit.rng, 4);
    const Type *type = kit_floating_type(&kit);
    /* Some drivers inline a copy of the function for each lane, which takes seconds. */
    kit_sweep_builtins(&kit, KIT_FLOATING_GROUPS, type, type->lanes == 1 ? 8 : type->lanes <= 4 ? 5 : 2);
    return kit_close_beside(&kit);
}

const Mutation mutation_arith_math = {
    .name = "arith-math",
    .summary = "Adds calls of the floating-point built-ins on special and boundary values",
    .weight = 16,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
