/* Adds calls of many integer, common and relational built-ins, for a type or two. */
#include "generators/kit/expression.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    for (size_t types = 1 + rng_below(kit.rng, 2); types > 0; types--)
        kit_sweep_builtins(&kit, KIT_INTEGER_GROUPS, kit_integer_type(&kit), 9);
    return kit_close_beside(&kit);
}

const Mutation mutation_arith_integer = {
    .name = "arith-integer",
    .summary = "Adds calls of the integer built-ins on boundary values",
    .weight = 22,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
