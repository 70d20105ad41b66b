/* i * 8  <=>  i << 3      i / 8  <=>  i >> 3      i % 8  <=>  i & 7
 * a * b  <=>  mul24(a, b)                         a * b + c  <=>  mad24(a, b, c) */
#include "generators/index/subscript.h"

enum { MOST_24_BIT = (1 << 23) - 1 };

static bool is_small(const Edit *edit, const Node *node) {
    int64_t low = 0, high = 0;
    return site_range(edit, node, &low, &high) && low >= 0 && high <= MOST_24_BIT;
}

static bool is_product(const Edit *edit, const Node *node) {
    return node->kind == NODE_BINARY && node->op == OP_MUL && is_small(edit, node->left) && is_small(edit, node->right);
}

/* The same operation with a power of two, spelled the other way; NULL if the site is none. */
static Node *respelled(Arena *arena, const Node *site) {
    uint64_t k = 0;
    if (!node_constant(site->right, &k) || k > MOST_24_BIT) return NULL;
    bool is_power = k && !(k & (k - 1));
    Op op = OP_NONE;
    uint64_t operand = 0;
    if (is_power && (site->op == OP_MUL || site->op == OP_DIV)) {
        op = site->op == OP_MUL ? OP_SHL : OP_SHR;
        operand = (uint64_t)__builtin_ctzll(k);
    } else if (is_power && site->op == OP_REM) {
        op = OP_AND;
        operand = k - 1;
    } else if (k < 24 && (site->op == OP_SHL || site->op == OP_SHR)) {
        op = site->op == OP_SHL ? OP_MUL : OP_DIV;
        operand = 1U << k;
    } else if (site->op == OP_AND && !(k & (k + 1))) {
        op = OP_REM;
        operand = k + 1;
    }
    if (op == OP_NONE) return NULL;
    return node_binary(arena, op, node_coerce(arena, site->type, node_clone(arena, site->left)),
                       node_int(arena, (int)operand));
}

static bool applies(const Edit *edit, const Node *site) {
    bool is_24_bit = node_is_builtin(site, BUILTIN_mul24) || node_is_builtin(site, BUILTIN_mad24);
    if ((site->kind != NODE_BINARY && !is_24_bit) || !site_is_value(site) || !is_small(edit, site)) return false;
    if (!subscript_depends_on(site)) return false;
    if (is_24_bit || is_product(edit, site)) return true;
    if (site->op == OP_ADD) return is_product(edit, site->left) && is_small(edit, site->right);
    return is_small(edit, site->left) && respelled(edit->arena, site);
}

static Node *call_24_bit(Edit *edit, const Node *site) {
    Arena *arena = edit->arena;
    const Type *type = rng_one_in(edit->rng, 2) ? type_int : type_uint;
    const Node *product = site->op == OP_ADD ? site->left : site;
    NodeList arguments = NODES(arena, product->left, product->right, site->op == OP_ADD ? site->right : NULL);
    for (size_t i = 0; i < arguments.count; i++) arguments.at[i] = node_coerce(arena, type, arguments.at[i]);
    return node_builtin(arena, site->op == OP_ADD ? BUILTIN_mad24 : BUILTIN_mul24, arguments);
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Node *value = NULL;
    if (site->kind == NODE_BUILTIN) {
        value = node_binary(arena, OP_MUL, site->items.at[0], site->items.at[1]);
        if (site->items.count == 3) value = node_binary(arena, OP_ADD, value, site->items.at[2]);
    } else if (site->op != OP_MUL || rng_one_in(edit->rng, 2)) {
        value = respelled(arena, site);
    }
    if (!value) value = call_24_bit(edit, site);
    node_replace(site, node_coerce(arena, site->type, value));
    return true;
}

const Mutation mutation_index_arithmetic = {
    .name = "index-arithmetic",
    .summary = "Spells an index's product with a shift, mul24 or mad24, or back with a multiplication",
    .weight = 7,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
