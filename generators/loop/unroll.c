/* for (i = 0; i < n; i++) S(i)  =>  for (i = 0; i + 1 < n; i += 2) { S(i); S(i + 1) }  for (; i < n; i++) S(i) */
#include "generators/loop/counted.h"

enum { MOST_NEW_NODES = 300 };

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    Counted counted;
    return counted_match(site, &counted) && 2 * node_count(site->body) <= MOST_NEW_NODES &&
           counted_is_regular(&counted);
}

static bool apply(Edit *edit, Node *site) {
    static const unsigned factors[] = {2, 2, 3, 4, 4, 8};
    Arena *arena = edit->arena;
    Counted counted = counted_loop(site);
    unsigned factor = RNG_PICK(edit->rng, factors);
    if (factor * node_count(site->body) > MOST_NEW_NODES || factor > loop_trips(edit, site) + 1) factor = 2;
    Node *body = counted_add_wide_loop(edit, &counted, factor);
    for (unsigned i = 0; i < factor; i++) {
        Node *counter = site_plus(arena, node_var(arena, counted.counter), i * counted.stride);
        block_append_flat(arena, body, counted_body_at(arena, &counted, counter));
    }
    return true;
}

const Mutation mutation_loop_unroll = {
    .name = "loop-unroll",
    .summary = "Unrolls a loop 2 to 8 times, with a loop for the remainder",
    .weight = 10,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
