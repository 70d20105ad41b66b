/* i < 16  =>  i < n, where n is passed as 16 or as something small */
#include "generators/kit/operand.h"
#include "generators/loop/counted.h"

static bool apply(Edit *edit, Node *site) {
    Counted counted = counted_loop(site);
    const NodeTrace *bound = edit_trace(edit, counted.bound);
    Kit kit = kit_open(edit, site);
    const Type *type = rng_one_in(edit->rng, 2) ? type_int : type_scalar(kit_integer_scalar(edit->rng));
    if (bound->constant && bound->low <= scalar_max(type->scalar) && !rng_one_in(edit->rng, 3)) {
        node_replace(counted.bound, kit_argument(&kit, type, bound->low));
    } else {
        uint64_t trips = 1 + rng_below(edit->rng, 5);
        counted_depend_on(edit, &counted, kit_argument(&kit, type, trips));
    }
    return kit_close(&kit);
}

const Mutation mutation_loop_bound_argument = {
    .name = "loop-bound-argument",
    .summary = "Takes a loop's bound or start from a kernel argument",
    .weight = 5,
    .applies = counted_has_start,
    .apply = apply,
};
