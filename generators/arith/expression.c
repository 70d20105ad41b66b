/* Adds expression trees over one type, where what goes wrong is how operations combine. */
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    kit.rich = true;
    const Type *type = kit_type(&kit);
    for (size_t count = 3 + rng_below(kit.rng, 4); count > 0; count--) {
        unsigned depth = 1 + (unsigned)rng_below(kit.rng, 3);
        kit_let(&kit, "t", kit_expression(&kit, type, MAY_VARY, depth), MAY_VARY);
        kit_newest(&kit)->observed = true;
    }
    return kit_close_beside(&kit);
}

const Mutation mutation_arith_expression = {
    .name = "arith-expression",
    .summary = "Adds random expressions of every operator, built-in and conversion",
    .weight = 20,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
