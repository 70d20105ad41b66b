/* i < n  =>  i < get_local_id(0),  i < min(n, get_global_id(0) % 3),  i = get_group_id(0) */
#include "generators/kit/geometry.h"
#include "generators/loop/counted.h"

enum { MOST_TRIPS = 16 };

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Counted counted = counted_loop(site);
    Kit kit = kit_open(edit, site);
    uint64_t high = 0;
    Node *id = kit_id(&kit, node_synchronises(site) ? UNIFORM : MAY_VARY, &high);
    if (high > MOST_TRIPS || rng_one_in(edit->rng, 3))
        id = node_binary(arena, OP_REM, id, node_int(arena, (int)rng_between(edit->rng, 2, 5)));
    if (rng_one_in(edit->rng, 2)) id = node_coerce(arena, counted.counter->type, id);
    counted_depend_on(edit, &counted, id);
    return kit_close(&kit);
}

const Mutation mutation_loop_bound_id = {
    .name = "loop-bound-id",
    .summary = "Makes a loop's bound or start depend on a work-item's or a group's id",
    .weight = 8,
    .applies = counted_has_start,
    .apply = apply,
};
