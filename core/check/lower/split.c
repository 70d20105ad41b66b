/* Finds where a sub-group may split around a call that needs only some of it.
 *
 * The specification does not say which work-items are active, nor that those which have parted ever meet again. So the
 * checker takes only what the conformance suite relies on: a whole sub-group reaches an `if`, and those that take one
 * arm stay together until the arm's first branch, loop or call. */
#include "core/check/lower/lower.h"

static bool may_part(const Node *node, const void *context) {
    (void)context;
    return node->kind == NODE_CALL || (node->kind > NODE_DECLARE && !node_is_expression(node));
}

static bool is_conditional_operand(const Node *node) {
    const Node *parent = node->parent;
    if (parent->kind == NODE_CONDITIONAL) return node != parent->cond;
    bool logical = parent->kind == NODE_BINARY && (parent->op == OP_LOGICAL_AND || parent->op == OP_LOGICAL_OR);
    return logical && node == parent->right;
}

/* Whether all that reach the node's parent together, and go on to the node, do so together. */
static bool is_reached_together(const Node *node) {
    const Node *parent = node->parent;
    if (parent->kind == NODE_IF) return node == parent->cond || !node_find(parent->cond, may_part, NULL);
    if (parent->kind > NODE_DECLARE || is_conditional_operand(node)) return false;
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
