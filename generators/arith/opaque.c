/* 5  =>  n, which holds 5 at run time. */
#include "generators/kit/operand.h"

static bool applies(const Edit *edit, const Node *site) {
    return site->kind == NODE_LITERAL && kit_value_site(edit, site);
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    if (rng_one_in(kit.rng, 4)) {
        Var *var = kit_let(&kit, "opaque", node_clone(kit.arena, site), UNIFORM);
        var->qualifiers = QUAL_VOLATILE;
        node_replace(site, node_var(kit.arena, var));
    } else {
        node_replace(site, kit_argument(&kit, site->type, site->bits));
    }
    return kit_close(&kit);
}

const Mutation mutation_arith_opaque = {
    .name = "arith-opaque",
    .summary = "Turns a constant into a kernel argument or a volatile variable",
    .weight = 6,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
