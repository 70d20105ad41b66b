/* for (i = a; i < b; i++)  =>  for (i = b; i-- > a;),  or for a signed counter  for (i = b - 1; i >= a; i--) */
#include "generators/loop/counted.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    Counted counted;
    return counted_match(site, &counted) && counted.start && counted.stride == 1;
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Counted counted = counted_loop(site);
    const Type *type = counted.counter->type;
    Node *last = node_coerce(arena, type, node_clone(arena, counted.start));
    Node *first = node_coerce(arena, type, node_clone(arena, counted.bound));
    Node *down = node_unary(arena, OP_POST_DECREMENT, node_var(arena, counted.counter));
    bool tests_after = scalar_is_signed(type->scalar) && rng_one_in(edit->rng, 2);
    node_replace(counted.start, site_plus(arena, first, tests_after ? -1 : 0));
    node_replace(site->step, tests_after ? down : NULL);
    node_replace(site->cond, tests_after ? node_binary(arena, OP_GE, node_var(arena, counted.counter), last)
                                         : node_binary(arena, OP_GT, down, last));
    return true;
}

const Mutation mutation_loop_reverse = {
    .name = "loop-reverse",
    .summary = "Counts a loop down instead of up",
    .weight = 5,
    .applies = applies,
    .apply = apply,
};
