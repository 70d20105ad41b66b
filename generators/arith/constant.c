/* e  =>  5, where the checker saw e give nothing else. The optimiser then knows what it could not before. */
#include "generators/kit/kit.h"

static bool applies(const Edit *edit, const Node *site) {
    const NodeTrace *trace = edit_trace(edit, site);
    return site->kind != NODE_LITERAL && trace->has_value && trace->constant && !trace->inexact &&
           kit_value_site(edit, site) && !node_has_effects(site) && node_has_kind(site, NODE_VAR);
}

static bool apply(Edit *edit, Node *site) {
    node_replace(site, node_literal(edit->arena, type_scalar(site->type->scalar), edit_trace(edit, site)->first[0]));
    return true;
}

const Mutation mutation_arith_constant = {
    .name = "arith-constant",
    .summary = "Replaces an expression with the one value that it had",
    .weight = 4,
    .applies = applies,
    .apply = apply,
};
