/* size_t i = ...; a[i]  =>  short i = ...; a[i]
 * The new type holds the values that were read, but arithmetic with it may come out otherwise. */
#include "generators/index/subscript.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    if (site->kind != NODE_DECLARE || !site->function || site->var->address_taken) return false;
    const Var *var = site->var;
    if (!type_is_scalar_integer(var->type) || var->type->scalar == SCALAR_BOOL) return false;
    return site->parent->kind == NODE_FOR || subscript_uses(var);
}

/* Built-ins and vector operations want their operands' types to match. */
static bool is_type_sensitive(const Node *use) {
    for (const Node *above = use->parent; above && node_is_expression(above); above = above->parent)
        if (above->kind == NODE_BUILTIN || above->kind == NODE_REINTERPRET || above->type->kind == TYPE_VECTOR)
            return true;
    return false;
}

static bool apply(Edit *edit, Node *site) {
    Var *var = site->var;
    int64_t least = 0, most = 0;
    NodeList nodes = node_list_all(edit->arena, site->function->body);
    for (size_t i = 0; i < nodes.count; i++) {
        Node *use = nodes.at[i];
        if (use->kind != NODE_VAR || use->var != var || !node_is_read(use)) continue;
        int64_t low = 0, high = 0;
        if (edit_trace(edit, use)->runs && !site_range(edit, use, &low, &high)) return false;
        least = low < least ? low : least;
        most = high > most ? high : most;
        if (is_type_sensitive(use)) node_replace(use, node_cast(edit->arena, var->type, use));
    }
    var->type = subscript_other_type(edit->rng, var->type, least, most);
    return true;
}

const Mutation mutation_index_variable_type = {
    .name = "index-variable-type",
    .summary = "Declares an index or a loop counter with a narrower, wider or signed type",
    .weight = 6,
    .applies = applies,
    .apply = apply,
};
