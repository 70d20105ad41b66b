/* Takes the operators, built-ins and constants of one of the donor's expressions, and gives it new operands. */
#include "generators/kit/statement.h"

static bool applies(const Edit *edit, const Node *site) {
    return edit->donor && kit_site(edit, site);
}

/* It computes a number from numbers, and nothing else. */
static bool is_arithmetic(const Node *node) {
    switch (node->kind) {
    case NODE_LITERAL:
    case NODE_UNARY:
    case NODE_BINARY:
    case NODE_CONDITIONAL:
    case NODE_SWIZZLE:
    case NODE_CAST:
    case NODE_CONVERT:
    case NODE_REINTERPRET:
    case NODE_VECTOR: break;
    case NODE_BUILTIN:
        if (!((KIT_INTEGER_GROUPS | KIT_FLOATING_GROUPS) >> builtin_info(node->builtin)->group & 1)) return false;
        break;
    default: return false;
    }
    for (size_t i = 0; i < node_child_count(node); i++)
        if (!type_is_numeric(node_child(node, i)->type)) return false;
    return type_is_numeric(node->type);
}

static size_t operations(const Node *node) {
    if (!is_arithmetic(node) || node->kind == NODE_LITERAL) return 0;
    size_t count = 1;
    for (size_t i = 0; i < node_child_count(node); i++) count += operations(node_child(node, i));
    return count;
}

/* The new nodes hold nothing of the donor's, whose memory may not last. */
static Node *transplant(Kit *kit, const Node *node) {
    const Type *type = type_vector(node->type->scalar, node->type->lanes);
    if (!is_arithmetic(node)) {
        if (type->scalar == SCALAR_BOOL) return kit_expression(kit, type, MAY_VARY, 0);
        return kit_input(kit, type, MAY_VARY, scalar_is_signed(type->scalar) ? RANGE_SMALL : kit_exact_range(type));
    }
    Node *copy = node_new(kit->arena, node->kind);
    *copy = *node;
    copy->id = copy->line = 0;
    copy->items = (NodeList){0};
    if (node->named_type) copy->named_type = type;
    for (size_t i = 0; i < NODE_PARTS; i++)
        if (node->part[i]) copy->part[i] = transplant(kit, node->part[i]);
    for (size_t i = 0; i < node->items.count; i++)
        list_push(kit->arena, &copy->items, transplant(kit, node->items.at[i]));
    return node_retype(kit->arena, copy);
}

static bool apply(Edit *edit, Node *site) {
    const NodeList *nodes = &edit->donor->program->nodes;
    const Node *chosen = NULL;
    size_t total = 0;
    for (size_t id = 1; id < nodes->count; id++) {
        size_t weight = operations(nodes->at[id]);
        total += weight;
        if (weight && rng_below(edit->rng, total) < weight) chosen = nodes->at[id];
    }
    if (!chosen) return false;
    Kit kit = kit_open(edit, site);
    kit_sink(&kit, transplant(&kit, chosen));
    return kit_close_beside(&kit);
}

const Mutation mutation_splice_expression = {
    .name = "splice-expression",
    .summary = "Adds an expression of another case, over values from this one",
    .weight = 5,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
