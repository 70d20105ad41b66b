/* i++  =>  i += 3,  i += 1 + n,  i = 2 * i + 1 */
#include "generators/kit/operand.h"
#include "generators/loop/counted.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    Counted counted;
    return counted_match(site, &counted);
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Counted counted = counted_loop(site);
    Node *counter = node_var(arena, counted.counter), *step = NULL;
    switch (rng_below(edit->rng, 4)) {
    case 0: {
        Node *doubled = node_binary(arena, OP_MUL, node_int(arena, 2), node_clone(arena, counter));
        step = node_assign(arena, OP_NONE, counter, site_plus(arena, doubled, 1));
        break;
    }
    case 1: {
        Kit kit = kit_open(edit, site);
        Node *amount = kit_small(&kit, 3, node_synchronises(site) ? UNIFORM : MAY_VARY);
        step = node_assign(arena, OP_ADD, counter, node_binary(arena, OP_ADD, amount, node_int(arena, 1)));
        kit_close(&kit);
        break;
    }
    default: step = counted_step(arena, counted.counter, counted.stride + rng_between(edit->rng, 1, 4)); break;
    }
    node_replace(site->step, step);
    return true;
}

const Mutation mutation_loop_stride = {
    .name = "loop-stride",
    .summary = "Steps a loop by a larger constant, by a run-time amount, or by doubling",
    .weight = 5,
    .applies = applies,
    .apply = apply,
};
