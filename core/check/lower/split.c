/* Finds where a sub-group may split around a call that needs only some of it.
 *
 * The specification does not say which work-items are active, nor that those which have parted ever meet again. So the
 * checker takes only what the conformance suite relies on: a whole sub-group reaches an `if`, and those that take one
 * arm stay together until the arm's first branch, loop or call. */
#include "core/check/lower/lower.h"

static bool short_circuits(const Node *node) {
    bool logical = node->kind == NODE_BINARY && (node->op == OP_LOGICAL_AND || node->op == OP_LOGICAL_OR);
    return (logical || node->kind == NODE_CONDITIONAL) && node_child(node, 0)->used_as->kind != TYPE_VECTOR;
}

static bool may_part(const Node *node, const void *context) {
    (void)context;
    return node->kind == NODE_CALL || node->kind > NODE_DECLARE || short_circuits(node);
}

/* Work-items that come to one outcome by different ways, as `a || b` to true, would have to meet again. */
static bool has_one_way_to(const Node *condition, bool outcome) {
    if (condition->kind == NODE_UNARY && condition->op == OP_NOT) return has_one_way_to(condition->operand, !outcome);
    if (condition->kind == NODE_BINARY && condition->op == (outcome ? OP_LOGICAL_AND : OP_LOGICAL_OR))
        return has_one_way_to(condition->left, outcome) && has_one_way_to(condition->right, outcome);
    return !node_find(condition, may_part, NULL);
}

/* Whether all that reach the node's parent together, and go on to the node, do so together. */
static bool is_reached_together(const Node *node) {
    const Node *parent = node->parent;
    if (parent->kind == NODE_IF) return node == parent->cond || has_one_way_to(parent->cond, node == parent->then);
    if (parent->kind > NODE_DECLARE || (short_circuits(parent) && node != node_child(parent, 0))) return false;
    for (size_t i = 0; i < node_child_count(parent); i++) {
        const Node *sibling = node_child(parent, i);
        if (sibling == node && parent->kind == NODE_BLOCK) break;
        if (sibling != node && node_find(sibling, may_part, NULL)) return false;
    }
    return true;
}

const Node *split_point_of(const Node *call) {
    if (call->kind != NODE_BUILTIN || builtin_info(call->builtin)->peers != PEERS_JOINS_ACTIVE) return NULL;
    const Node *branch = NULL;
    for (const Node *node = call; node->parent && is_reached_together(node); node = node->parent)
        if (node->parent->kind == NODE_IF && node != node->parent->cond) branch = node->parent;
    return branch;
}

static bool splits_at(const Node *node, const void *branch) {
    return split_point_of(node) == branch;
}

void lower_split(Lowering *l, const Node *branch) {
    const Node *call = l->program->language >= 300 ? node_find(branch, splits_at, branch) : NULL;
    if (!call) return;
    Register together = l->anchors[branch->id].together = register_permanent(l, sizeof(uint64_t));
    emit(l, I_SPLIT, call, (Instruction){.to = together, .a = l->path});
}
