/* a[i] = x  =>  uchar *pieces = (uchar *)(a + i);  pieces[0] = (uchar)x;  pieces[1] = (uchar)(x >> 8); ...
 * A vector is stored lane by lane, or with vstoren. */
#include "generators/width/pieces.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    return site_is_store(site) && pieces_fit(site->left);
}

static Node *piece_of(Arena *arena, Var *whole, Pieces pieces, unsigned index) {
    Node *value = node_var(arena, whole);
    if (!pieces.bits) return node_lane(arena, value, index);
    value = pieces_reinterpret(arena, pieces.bits, value);
    if (index)
        value = node_binary(arena, OP_SHR, value, node_int(arena, (int)(index * scalar_bits(pieces.type->scalar))));
    return node_cast(arena, pieces.type, value);
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Pieces pieces = pieces_of(edit->rng, site->left->type);
    Var *pointer = pieces_pointer(arena, site->left, pieces);
    Var *whole = var_new(arena, "whole", site->left->type, SPACE_PRIVATE);
    NodeList stores = NODES(arena, node_declare(arena, whole, site->right));
    if (!pieces.bits && rng_one_in(edit->rng, 2)) {
        NodeList arguments = NODES(arena, node_var(arena, whole), node_int(arena, 0), node_var(arena, pointer));
        list_push(arena, &stores, node_builtin(arena, BUILTIN_vstore, arguments));
    } else {
        unsigned first = rng_one_in(edit->rng, 2) ? 0 : (unsigned)rng_below(edit->rng, pieces.count);
        for (unsigned i = 0; i < pieces.count; i++) {
            unsigned index = (first + i) % pieces.count;
            Node *target = node_index(arena, node_var(arena, pointer), node_int(arena, (int)index));
            list_push(arena, &stores, node_assign(arena, OP_NONE, target, piece_of(arena, whole, pieces, index)));
        }
    }
    node_replace_with_all(arena, site, stores);
    return true;
}

const Mutation mutation_width_split_store = {
    .name = "width-split-store",
    .summary = "Stores a number or vector as narrower pieces",
    .weight = 6,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
