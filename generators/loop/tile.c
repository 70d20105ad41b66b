/* for (i = a; i < b; i++) S  =>  for (tile = a; tile < b; tile += 4) for (i = tile; i < tile + 4 && i < b; i++) S */
#include "generators/loop/counted.h"

static bool applies(const Edit *edit, const Node *site) {
    Counted counted;
    int64_t low = 0, high = 0;
    if (!counted_match(site, &counted) || !counted.start || site->init->kind != NODE_DECLARE) return false;
    /* Stepping a tile past the bound must not wrap. */
    return scalar_size(counted.counter->type->scalar) >= 4 && site_range(edit, counted.bound, &low, &high) &&
           counted_is_regular(&counted);
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Counted counted = counted_loop(site);
    const Type *type = counted.counter->type;
    int64_t size = counted.stride * rng_between(edit->rng, 1, 5);
    Var *tile = var_new(arena, "tile", type, SPACE_PRIVATE);
    Node *outer = node_for(arena, node_declare(arena, tile, node_clone(arena, counted.start)),
                           node_binary(arena, OP_LT, node_var(arena, tile), node_clone(arena, counted.bound)),
                           counted_step(arena, tile, size), node_block(arena, (NodeList){0}));
    node_replace(counted.start, node_var(arena, tile));
    Node *end = site_plus(arena, node_var(arena, tile), size);
    if (rng_one_in(edit->rng, 2)) {
        Node *within = node_binary(arena, OP_LT, node_var(arena, counted.counter), end);
        node_replace(site->cond, node_binary(arena, OP_LOGICAL_AND, within, site->cond));
    } else {
        const Type *common = site->cond->left->used_as;
        NodeList both =
            NODES(arena, node_coerce(arena, common, end), node_coerce(arena, common, node_clone(arena, counted.bound)));
        node_replace(counted.bound, node_builtin(arena, BUILTIN_min, both));
    }
    node_replace(site, outer);
    block_append_flat(arena, outer->body, site);
    return true;
}

const Mutation mutation_loop_tile = {
    .name = "loop-tile",
    .summary = "Cuts a loop into an outer loop over tiles and an inner loop within one",
    .weight = 5,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
