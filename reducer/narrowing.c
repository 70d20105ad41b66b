/* The checker's trace has the extremes of each expression, which say whether a conversion of it ever wraps. */
#include "reducer/narrowing.h"

#include "reducer/passes/toolkit.h"

static const NodeTrace *trace_of(Arena *arena, Case *c, Limits limits) {
    if (case_resolve(arena, c, NULL) != STATUS_OK) return NULL;
    Check check;
    check_case(arena, c, &(CheckOptions){.limits = limits, .trace = true}, &check);
    return check.verdict == CHECK_DEFINED ? check.trace : NULL;
}

static bool is_signed_integer(const Type *type) {
    return type_is_integer(type) && scalar_is_signed(type->scalar);
}

static bool wraps(const NodeTrace *traces, const Node *value, const Type *to) {
    const NodeTrace *trace = &traces[value->id];
    if (!trace->has_value || !type_is_integer(value->type) || !is_signed_integer(to)) return false;
    if (!scalar_is_signed(value->type->scalar)) return trace->high > scalar_max(to->scalar);
    return scalar_wrap(to->scalar, trace->low) != trace->low || scalar_wrap(to->scalar, trace->high) != trace->high;
}

static Node *wrapped(Arena *arena, Node *value, Scalar to) {
    uint64_t bits;
    unsigned lanes = value->type->lanes;
    if (node_constant(value, &bits)) return node_literal(arena, type_scalar(to), scalar_wrap(to, bits));
    const Type *plain = type_vector(scalar_integer(scalar_size(to), false), lanes);
    value = value->type->address_sized ? node_cast(arena, plain, value) : node_coerce(arena, plain, value);
    return node_reinterpret(arena, type_vector(to, lanes), value);
}

/* `x += y` and `x++` as statements, which compute in another type than x's and convert back unseen. */
static bool converts_back(const Node *node) {
    if (node->kind != NODE_INCREMENT && (node->kind != NODE_ASSIGN || node->op == OP_NONE)) return false;
    return is_signed_integer(node->type) && type_is_integer(node->computed) &&
           !type_equal(node->type, node->computed) && !node_is_read(node) && !node_has_effects(node->left);
}

/* x += y  =>  x = x + y. Returns the sum. */
static Node *expand(Arena *arena, Node *node) {
    bool adds = node->op == OP_PRE_INCREMENT || node->op == OP_POST_INCREMENT;
    Node *left = node_clone(arena, node->left);
    Node *value = node->kind == NODE_ASSIGN ? node_binary(arena, node->op, left, node->right)
                                            : node_binary(arena, adds ? OP_ADD : OP_SUB, left, node_int(arena, 1));
    node_replace(node, node_assign(arena, OP_NONE, node->left, value));
    return value;
}

static void expand_those_that_wrap(Arena *arena, Case *c, Limits limits) {
    NodeList nodes = c->program->nodes, wrapping = {0};
    for (size_t id = 1; id < nodes.count; id++) {
        if (!converts_back(nodes.at[id])) continue;
        Arena scratch = {0};
        Case *copy = case_clone(&scratch, c);
        const Node *value = expand(&scratch, copy->program->nodes.at[id]);
        const NodeTrace *trace = trace_of(&scratch, copy, limits);
        if (trace && wraps(trace, value, value->used_as)) list_push(arena, &wrapping, nodes.at[id]);
        arena_free(&scratch);
    }
    for (size_t i = 0; i < wrapping.count; i++) expand(arena, wrapping.at[i]);
}

bool narrowing_spell_out(Arena *arena, Case *c, Limits limits) {
    expand_those_that_wrap(arena, c, limits);
    const NodeTrace *trace = trace_of(arena, c, limits);
    bool changed = false;
    /* Parents first, so that each still has the operand that the trace speaks of. */
    for (size_t id = 1; trace && id < c->program->nodes.count; id++) {
        Node *node = c->program->nodes.at[id], *parent = node->parent;
        if (!parent || !node_is_expression(node)) continue;
        bool is_cast = parent->kind == NODE_CAST || (parent->kind == NODE_CONVERT && !parent->saturate);
        const Type *to = is_cast ? parent->type : node->used_as;
        if (!wraps(trace, node, to)) continue;
        node_replace(is_cast && to->lanes == node->type->lanes ? parent : node, wrapped(arena, node, to->scalar));
        changed = true;
    }
    return changed;
}

bool narrowing_widen_outputs(Arena *arena, Case *c, const NodeTrace *trace) {
    bool changed = false;
    for (size_t id = 1; id < c->program->nodes.count; id++) {
        const Node *store = c->program->nodes.at[id];
        if (!store_sole_output(c, store) || !wraps(trace, store->right, store->type)) continue;
        output_retype(arena, c, store, type_vector(store->right->type->scalar, store->type->lanes));
        changed = true;
    }
    return changed;
}
