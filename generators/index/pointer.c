/* a[i]      =>  *(a + i),  (a + i + 2)[-2],  *(T *)((char *)a + i * sizeof(T)),  or  T *p = a + i; ... *p
 * a[i + j]  =>  (a + i)[j]
 * *(a + i)  =>  a[i] */
#include "generators/index/subscript.h"

static bool is_sum(const Node *node) {
    return node->kind == NODE_BINARY && node->op == OP_ADD;
}

static bool applies(const Edit *edit, const Node *site) {
    if (site->kind == NODE_DEREF) return site->function && site->type->kind != TYPE_ARRAY;
    return site->kind == NODE_INDEX && subscript_is_small(edit, site->right);
}

static bool terms_are_small(const Edit *edit, const Node *sum) {
    int64_t low = 0, high = 0;
    return site_range(edit, sum->left, &low, &high) && low >= 0 && site_range(edit, sum->right, &low, &high) &&
           low >= 0;
}

static Node *in_bytes(Arena *arena, const Node *site) {
    const Type *pointer = site->left->used_as;
    const Type *bytes = type_pointer(arena, type_scalar(SCALAR_CHAR), pointer->space, pointer->qualifiers);
    Node *size = node_number(arena, type_size_t, (int64_t)type_size(site->type));
    Node *moved =
        node_binary(arena, OP_ADD, node_cast(arena, bytes, site->left), node_binary(arena, OP_MUL, site->right, size));
    return node_deref(arena, node_cast(arena, pointer, moved));
}

static Node *through_variable(Arena *arena, const Node *site) {
    Node *address = node_binary(arena, OP_ADD, site->left, site->right);
    Var *pointer = var_new(arena, "place", address->type, SPACE_PRIVATE);
    node_insert_before(arena, node_statement(site), node_declare(arena, pointer, address));
    return node_deref(arena, node_var(arena, pointer));
}

/* The size of a type that holds pointers is the device's own. */
static bool has_fixed_size(const Type *type) {
    return type_is_numeric(type) && !type->address_sized && type->scalar != SCALAR_BOOL;
}

static Node *respelled(Edit *edit, const Node *site) {
    Arena *arena = edit->arena;
    Node *base = site->left, *index = site->right;
    if (is_sum(index) && terms_are_small(edit, index) && rng_one_in(edit->rng, 2))
        return node_index(arena, node_binary(arena, OP_ADD, base, index->left), index->right);
    size_t way = rng_below(edit->rng, 5);
    if (way == 0 && has_fixed_size(site->type)) return in_bytes(arena, site);
    if (way <= 2 && site_can_hoist(site)) return through_variable(arena, site);
    Node *address = node_binary(arena, OP_ADD, base, index);
    /* One past the element is always a valid pointer. */
    if (way == 3) return node_index(arena, site_plus(arena, address, 1), node_int(arena, -1));
    return node_deref(arena, address);
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    if (site->kind == NODE_INDEX) {
        node_replace(site, respelled(edit, site));
        return true;
    }
    Node *pointer = site->operand;
    bool has_offset = is_sum(pointer) && pointer->left->used_as->kind == TYPE_POINTER;
    node_replace(site, has_offset ? node_index(arena, pointer->left, pointer->right)
                                  : node_index(arena, pointer, node_int(arena, 0)));
    return true;
}

const Mutation mutation_index_pointer = {
    .name = "index-pointer",
    .summary = "Spells a subscript as pointer arithmetic, through a derived pointer or in bytes",
    .weight = 8,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
