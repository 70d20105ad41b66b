/* a[i]  =>  (uint)pieces[0] | (uint)pieces[1] << 8 | ...,  with  uchar *pieces = (uchar *)(a + i)
 * A vector is put together from its lanes, or loaded with vloadn. */
#include "generators/width/pieces.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    return site_is_access(site) && site_is_value(site) && pieces_fit(site);
}

static Node *shifted_together(Arena *arena, NodeList loads, Pieces pieces) {
    Node *value = node_cast(arena, pieces.bits, loads.at[0]);
    for (unsigned i = 1; i < pieces.count; i++) {
        Node *shift = node_int(arena, (int)(i * scalar_bits(pieces.type->scalar)));
        value = node_binary(arena, OP_OR, value,
                            node_binary(arena, OP_SHL, node_cast(arena, pieces.bits, loads.at[i]), shift));
    }
    return node_coerce(arena, pieces.bits, value);
}

static Node *upsampled(Arena *arena, Node *const *loads, size_t count) {
    if (count == 1) return loads[0];
    NodeList halves = NODES(arena, upsampled(arena, loads + count / 2, count / 2), upsampled(arena, loads, count / 2));
    return node_builtin(arena, BUILTIN_upsample, halves);
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Pieces pieces = pieces_of(edit->rng, site->type);
    Var *pointer = pieces_pointer(arena, site, pieces);
    NodeList loads = {0};
    for (unsigned i = 0; i < pieces.count; i++)
        list_push(arena, &loads, node_index(arena, node_var(arena, pointer), node_int(arena, (int)i)));
    bool by_builtin = rng_one_in(edit->rng, 2);
    Node *value = NULL;
    if (pieces.bits)
        value = by_builtin ? upsampled(arena, loads.at, loads.count) : shifted_together(arena, loads, pieces);
    else if (by_builtin)
        value = node_vload(arena, BUILTIN_vload, pieces.count, node_int(arena, 0), node_var(arena, pointer));
    else
        value = node_vector(arena, site->type, loads);
    node_replace(site, pieces_reinterpret(arena, site->type, value));
    return true;
}

const Mutation mutation_width_split_load = {
    .name = "width-split-load",
    .summary = "Loads a number or vector as narrower pieces",
    .weight = 4,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
