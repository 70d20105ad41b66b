/* for (i ...) for (j = 0; j < n; j++)  =>  for (i ...) for (j = 0; j < i; j++) */
#include "generators/loop/counted.h"

enum { MOST_TRIPS = 16 };

/* The counter, as an outer loop's condition reads it. */
static const Node *outer_counter(const Node *site) {
    for (const Node *loop = node_enclosing_loop(site->parent); loop; loop = node_enclosing_loop(loop->parent)) {
        const Node *cond = loop->cond;
        if (cond && cond->kind == NODE_BINARY && cond->left->kind == NODE_VAR &&
            type_is_scalar_integer(cond->left->type))
            return cond->left;
    }
    return NULL;
}

static bool applies(const Edit *edit, const Node *site) {
    return counted_has_start(edit, site) && outer_counter(site);
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Counted counted = counted_loop(site);
    const Node *outer = outer_counter(site);
    Node *small = node_var(arena, outer->var);
    int64_t low = 0, high = 0;
    if (!site_range(edit, outer, &low, &high) || high > MOST_TRIPS)
        small = node_binary(arena, OP_AND, small, node_int(arena, 3));
    counted_depend_on(edit, &counted, small);
    return true;
}

const Mutation mutation_loop_bound_outer = {
    .name = "loop-bound-outer",
    .summary = "Makes a loop's bound or start depend on the counter of a loop around it",
    .weight = 14,
    .applies = applies,
    .apply = apply,
};
