/* S  =>  switch (n) { case a: ...; case n: S; break; default: ... }  with dense or sparse labels. */
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    size_t arms = 2 + rng_below(kit.rng, 3), live = rng_below(kit.rng, arms), fallback = rng_below(kit.rng, 2 * arms);
    uint64_t gap = rng_one_in(kit.rng, 2) ? 1 : 1 + rng_below(kit.rng, 40);
    Node *selector = kit_argument(&kit, type_scalar(kit_integer_scalar(kit.rng)), live * gap);
    Node *body = node_block(arena, (NodeList){0});
    for (size_t i = 0; i < arms; i++) {
        list_push(arena, &body->items, i == fallback ? node_new(arena, NODE_DEFAULT) : node_case(arena, i * gap));
        list_push(arena, &body->items, i == live ? site : kit_dead_block(&kit));
        if (i == live || !rng_one_in(kit.rng, 3)) list_push(arena, &body->items, node_new(arena, NODE_BREAK));
    }
    kit_close(&kit);
    node_replace(site, node_switch(arena, selector, body));
    return true;
}

const Mutation mutation_flow_switch = {
    .name = "flow-switch",
    .summary = "Puts a statement in one arm of a switch on an argument",
    .weight = 6,
    .keeps_result = true,
    .applies = kit_enclosable_site,
    .apply = apply,
};
