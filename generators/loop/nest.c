/* S  =>  for (i = 0; i < n; i++) { for (j = 0; j <= i; j++) { S; sum = sum * 31 + j; } }
 * The sum reaches an output, so every trip shows even if repeating S does not. */
#include "generators/kit/operand.h"
#include "generators/kit/sink.h"
#include "generators/loop/counted.h"

enum { MOST_DEPTH = 3, MOST_TRIPS = 4 };

static Node *count_trip(Arena *arena, Var *sum, Var *counter) {
    Node *scaled = node_binary(arena, OP_MUL, node_var(arena, sum), node_int(arena, 31));
    Node *counted = node_binary(arena, OP_ADD, scaled, node_coerce(arena, type_uint, node_var(arena, counter)));
    return node_assign(arena, OP_NONE, node_var(arena, sum), site_plus(arena, counted, 1));
}

static Node *empty_loop(Edit *edit, Var *counter, Node *bound) {
    Arena *arena = edit->arena;
    /* Mostly at least one trip, or the old code would seldom run. */
    if (!rng_one_in(edit->rng, 3)) bound = site_plus(arena, bound, 1);
    return node_for(arena, node_declare(arena, counter, node_int(arena, 0)),
                    node_binary(arena, OP_LT, node_var(arena, counter), bound), counted_step(arena, counter, 1),
                    node_block(arena, (NodeList){0}));
}

static bool apply(Edit *edit, Node *site) {
    static const char *const names[MOST_DEPTH] = {"lap", "pass", "turn"};
    Arena *arena = edit->arena;
    const Type *const types[] = {type_int, type_int, type_uint, type_size_t};
    size_t depth = 1 + rng_below(edit->rng, MOST_DEPTH);
    bool takes_more = rng_one_in(edit->rng, 2);
    bool synchronises = node_synchronises(takes_more ? site->parent : site);

    Kit kit = kit_open(edit, site);
    Var *sum = kit_accumulator(&kit), *counters[MOST_DEPTH] = {0};
    Node *loops[MOST_DEPTH] = {0};
    for (size_t i = 0; i < depth; i++) {
        counters[i] = var_new(arena, names[i % MOST_DEPTH], RNG_PICK(edit->rng, types), SPACE_PRIVATE);
        Node *bound = i > 0 && rng_one_in(edit->rng, 2)
                          ? node_var(arena, counters[rng_below(edit->rng, i)])
                          : kit_small(&kit, MOST_TRIPS, synchronises ? UNIFORM : MAY_VARY);
        loops[i] = empty_loop(edit, counters[i], bound);
    }
    kit_close(&kit);

    Node *inner = kit_gather(edit, site, takes_more ? 3 : 1);
    node_replace(inner, loops[0]);
    for (size_t i = depth; i-- > 0;) {
        block_append_flat(arena, loops[i]->body, inner);
        if (i == depth - 1 || rng_one_in(edit->rng, 2))
            block_append_flat(arena, loops[i]->body, count_trip(arena, sum, counters[i]));
        inner = loops[i];
    }
    return true;
}

const Mutation mutation_loop_nest = {
    .name = "loop-nest",
    .summary = "Puts statements in one to three new loops, with bounds from ids, arguments and each other",
    .weight = 14,
    .applies = kit_enclosable_site,
    .apply = apply,
};
