/* Passes that keep a construct in its place and swap it for the commonest of its kind. What survives them is odd
 * because the bug needs it, which is what lets findings be told apart by their constructs. */
#include "reducer/passes/toolkit.h"

/* plain-operator: a ^ b, min(a, b)  =>  a + b;  a >= b  =>  a < b;  x ^= y  =>  x += y, x = y;  *p  =>  p[0];
 * convert_T_sat(x), as_T(x)  =>  (T)x;  atomic_add(p, x)  =>  p[0] += x;  vload4(i, p)  =>  (T4)(p[i]). */

enum { SPELL_USUAL, SPELL_PLAIN_STORE };

static Node *plain_binary(Arena *arena, const Node *node, unsigned form) {
    if (!op_is_comparison(node->op)) return node_binary(arena, OP_ADD, node->left, node->right);
    if (node->op == OP_GT || node->op == OP_GE) return node_binary(arena, OP_LT, node->right, node->left);
    return node_binary(arena, form ? OP_EQ : OP_LT, node->left, node->right);
}

static Node *plain_conversion(Arena *arena, const Node *node) {
    if (node->type->kind == TYPE_SCALAR) return node_cast(arena, node->type, node->operand);
    return node_convert(arena, node->type, false, ROUND_DEFAULT, node->operand);
}

static bool is_pointer_sum(const Node *node) {
    return node->kind == NODE_BINARY && node->op == OP_ADD && !type_is_numeric(node->left->type);
}

static Node *plain_access(Arena *arena, Node *pointer, Node *index) {
    if (!is_pointer_sum(pointer)) return node_index(arena, pointer, index);
    bool is_zero = index->kind == NODE_LITERAL && index->bits == 0;
    return node_index(arena, pointer->left,
                      is_zero ? pointer->right : node_binary(arena, OP_ADD, pointer->right, index));
}

static Node *plain_builtin(Arena *arena, const Node *call) {
    NodeList items = call->items;
    switch (builtin_info(call->builtin)->group) {
    case GROUP_ATOMIC:
        return node_assign(arena, OP_ADD, node_index(arena, items.at[0], node_int(arena, 0)),
                           items.count > 1 ? items.at[items.count - 1] : node_int(arena, 1));
    case GROUP_LOAD_STORE:
        if (items.count == 2) return stand_in(arena, call->type, node_index(arena, items.at[1], items.at[0]));
        return node_assign(arena, OP_NONE, node_index(arena, items.at[2], items.at[1]),
                           items.at[0]->type->lanes > 1 ? node_lane(arena, items.at[0], 0) : items.at[0]);
    default: break;
    }
    Node *sum = NULL;
    for (size_t i = 0; i < items.count; i++) {
        if (!type_is_numeric(items.at[i]->type) || value_is_literal(items.at[i])) continue;
        sum = sum ? node_binary(arena, OP_ADD, sum, items.at[i]) : items.at[i];
    }
    return sum ? stand_in(arena, call->type, sum) : NULL;
}

static void list_operator(Listing *listing, const Node *node) {
    Reduction reduction = {.node = node, .chance = 0.6, .gain = 2};
    switch (node->kind) {
    case NODE_BINARY:
        reduction.forms = op_is_comparison(node->op) ? 2 : 1;
        if (node->op != OP_ADD && node->op != OP_LT && node->op != OP_EQ) listing_add(listing, reduction);
        return;
    case NODE_ASSIGN:
        if (node->op != OP_NONE && node->op != OP_ADD) listing_add(listing, reduction);
        if (node->op != OP_NONE)
            listing_add(listing, (Reduction){.node = node, .choice = SPELL_PLAIN_STORE, .chance = 0.5, .gain = 4});
        return;
    case NODE_INDEX:
        if (!is_pointer_sum(node->left)) return;
        break;
    case NODE_DEREF: reduction.chance = 0.95; break;
    case NODE_CONVERT:
    case NODE_REINTERPRET: break;
    case NODE_BUILTIN:
        if (value_is_id(node) || node->items.count == 0) return;
        break;
    default: return;
    }
    listing_add(listing, reduction);
}

static bool plain_operator(const Site *site) {
    Arena *arena = site->arena;
    Node *node = site->node, *plain = NULL;
    switch (node->kind) {
    case NODE_ASSIGN: node->op = site->choice == SPELL_PLAIN_STORE ? OP_NONE : OP_ADD; return true;
    case NODE_BINARY: plain = plain_binary(arena, node, site->form); break;
    case NODE_BUILTIN: plain = plain_builtin(arena, node); break;
    case NODE_DEREF: plain = plain_access(arena, node->operand, node_int(arena, 0)); break;
    case NODE_INDEX: plain = plain_access(arena, node->left, node->right); break;
    default: plain = plain_conversion(arena, node); break;
    }
    if (!plain) return false;
    /* What is known about its operands still holds. */
    if (node->kind == NODE_BINARY) plain->line = node->line;
    node_replace(node, plain);
    return true;
}

const Pass pass_plain_operator = {"plain-operator", "use a plainer operator", TIER_POLISH, .list_at = list_operator,
                                  .apply = plain_operator};

/* plain-id: any id or size  =>  get_global_id(0), else get_local_id(0), else the same in dimension 0. */

enum { ID_GLOBAL, ID_LOCAL, ID_FIRST_DIMENSION };

static void list_plain_id(Listing *listing, const Node *node) {
    if (!value_is_id(node)) return;
    uint64_t dimension = 1;
    bool is_first = node->items.count == 1 && node_constant(node->items.at[0], &dimension) && dimension == 0;
    if (!is_first && node->items.count == 1)
        listing_add(listing, (Reduction){.node = node, .choice = ID_FIRST_DIMENSION, .chance = 0.6, .gain = 3});
    if (node->builtin != BUILTIN_get_global_id)
        listing_add(listing, (Reduction){.node = node, .forms = 2, .chance = 0.6, .gain = 2});
}

static bool plain_id(const Site *site) {
    Builtin builtin = site->form == ID_GLOBAL ? BUILTIN_get_global_id : BUILTIN_get_local_id;
    if (site->choice == ID_FIRST_DIMENSION) builtin = site->node->builtin;
    node_replace(site->node, node_work_item(site->arena, builtin, 0));
    return true;
}

const Pass pass_plain_id = {"plain-id", "use another id", TIER_POLISH, .list_at = list_plain_id, .apply = plain_id};

/* small-literal: 4096  =>  1, 2, 64, 2048;  7ul  =>  7;  both fences of a barrier  =>  one. */

static bool is_fence_flags(const Node *node) {
    const Node *parent = node->parent;
    return parent && parent->kind == NODE_BUILTIN && builtin_info(parent->builtin)->group == GROUP_SYNC;
}

static void list_literal(Listing *listing, const Node *node) {
    uint64_t flags = 0;
    if (is_fence_flags(node)) {
        if (!node_constant(node, &flags) || flags != FENCE_LOCAL)
            listing_add(listing, (Reduction){.node = node, .choice = FENCE_LOCAL, .forms = 2, .chance = 0.85});
        return;
    }
    if (node->kind != NODE_LITERAL || node->named_type->kind != TYPE_SCALAR) return;
    HashList numbers = numbers_simpler(listing->arena, node->named_type->scalar, node->bits, false);
    if (type_is_integer(node->type) && node->bits <= 2) numbers.count = 0;
    if (node->parent && node->parent->kind == NODE_INDEX && node->bits != 0)
        list_insert(listing->arena, &numbers, 0, 0);
    if (type_is_integer(node->type) && size_of_number(SCALAR_LONG, node->bits) <= INT32_MAX &&
        scalar_size(node->type->scalar) != sizeof(int32_t))
        list_push(listing->arena, &numbers, node->bits);
    for (size_t i = 0; i < numbers.count; i++)
        listing_add(listing, (Reduction){.node = node,
                                         .choice = numbers.at[i],
                                         .chance = numbers.at[i] == node->bits ? 0.85 : 0.55,
                                         .gain = numbers.count - i});
}

static bool small_literal(const Site *site) {
    Node *node = site->node;
    if (is_fence_flags(node)) {
        node_replace(node, node_literal(site->arena, type_uint, site->form ? FENCE_GLOBAL : FENCE_LOCAL));
        return true;
    }
    if (node->kind != NODE_LITERAL) return false;
    if (node->bits == site->choice) node->named_type = type_int;
    Scalar scalar = node->named_type->scalar;
    node->bits = number_converted(scalar, scalar, site->choice);
    return true;
}

const Pass pass_small_literal = {"small-literal", "use a smaller number", TIER_POLISH, .list_at = list_literal,
                                 .apply = small_literal};

/* drop-hint: pragmas, attributes and a variable's qualifiers. */

static void list_hints(Listing *listing) {
    const Program *program = listing->c->program;
    if (program->contraction_off) listing_add(listing, (Reduction){.name = "FP_CONTRACT", .chance = 0.85});
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.at[i];
        if (function->attributes || function->required_group[0])
            listing_add(listing, (Reduction){.node = function->body, .name = "", .chance = 0.85, .gain = 30});
    }
    for (size_t i = 0; i < program->vars.count; i++) {
        const Var *var = program->vars.at[i];
        if (!var->qualifiers && !var->aligned) continue;
        Reduction reduction = reduction_of_variable(var);
        reduction.chance = var->qualifiers == QUAL_CONST ? 0.96 : 0.75;
        reduction.gain = 2;
        listing_add(listing, reduction);
    }
}

static void list_unroll(Listing *listing, const Node *node) {
    if (node->unroll) listing_add(listing, (Reduction){.node = node, .chance = 0.8, .gain = 30});
}

static bool drop_hint(const Site *site) {
    if (!site->node) {
        site->c->program->contraction_off = false;
    } else if (node_is_loop(site->node)) {
        site->node->unroll = 0;
    } else if (site->name && !*site->name) {
        Function *function = site->node->function;
        function->attributes = 0;
        for (unsigned d = 0; d < 3; d++) function->required_group[d] = 0;
    } else {
        Var *var = site_variable(site);
        if (!var) return false;
        var->qualifiers = 0;
        var->aligned = 0;
    }
    return true;
}

const Pass pass_drop_hint = {"drop-hint",
                             "drop a qualifier, attribute or pragma",
                             TIER_EXPRESSION,
                             .list = list_hints,
                             .list_at = list_unroll,
                             .apply = drop_hint};
