/* a[i] = x  =>  ((uchar *)(a + i))[id % 4] = (uchar)x.  A store that is too wide spoils its neighbours. */
#include "generators/width/pieces.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    return site_is_store(site) && pieces_fit(site->left) && node_space(site->left) == SPACE_GLOBAL;
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    const Type *whole = site->left->type;
    Pieces pieces = pieces_of(edit->rng, whole);
    Var *pointer = pieces_pointer(arena, site->left, pieces);
    unsigned chosen = (unsigned)rng_below(edit->rng, pieces.count);
    Node *index = node_int(arena, (int)chosen);
    if (rng_one_in(edit->rng, 2))
        index = node_binary(arena, OP_REM, node_work_item(arena, BUILTIN_get_global_id, 0),
                            node_int(arena, (int)pieces.count));
    Node *value = node_coerce(arena, whole, site->right);
    value = pieces.bits ? node_cast(arena, pieces.type, pieces_reinterpret(arena, pieces.bits, value))
                        : node_lane(arena, value, chosen);
    node_replace(site, node_assign(arena, OP_NONE, node_index(arena, node_var(arena, pointer), index), value));
    return true;
}

const Mutation mutation_width_partial_store = {
    .name = "width-partial-store",
    .summary = "Stores only one narrow piece of an element, and leaves the rest as it was",
    .weight = 4,
    .applies = applies,
    .apply = apply,
};
