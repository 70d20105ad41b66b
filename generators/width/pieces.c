/* What the mutations that split an access share. */
#include "generators/width/pieces.h"

bool pieces_fit(const Node *access) {
    if (!site_is_access(access) || !site_can_hoist(access) || node_qualifiers(access) & QUAL_VOLATILE) return false;
    const Type *type = access->type;
    return type_size(type) >= 2 && type_size(type) <= 16 && !type->address_sized && type->scalar != SCALAR_HALF;
}

Pieces pieces_of(Rng *rng, const Type *whole) {
    if (whole->lanes > 1) return (Pieces){.type = type_scalar(whole->scalar), .count = whole->lanes};
    /* Mostly bytes, since only they may alias any type. */
    size_t size = type_size(whole), piece = 1;
    while (piece * 2 < size && rng_one_in(rng, 3)) piece *= 2;
    return (Pieces){.type = type_scalar(scalar_integer(piece, false)),
                    .count = (unsigned)(size / piece),
                    .bits = type_scalar(scalar_integer(size, false))};
}

Var *pieces_pointer(Arena *arena, const Node *access, Pieces pieces) {
    Node *address = node_clone(arena, access->operand);
    if (access->kind == NODE_INDEX) address = node_binary(arena, OP_ADD, address, node_clone(arena, access->right));
    const Type *type = type_pointer(arena, pieces.type, node_space(access), node_qualifiers(access));
    Var *pointer = var_new(arena, "pieces", type, SPACE_PRIVATE);
    node_insert_before(arena, node_statement(access), node_declare(arena, pointer, node_cast(arena, type, address)));
    return pointer;
}

Node *pieces_reinterpret(Arena *arena, const Type *type, Node *value) {
    return type_equal(value->type, type) ? value : node_reinterpret(arena, type, value);
}
