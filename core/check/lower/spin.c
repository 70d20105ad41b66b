/* Finds the loops that wait for another work-item: a lock, or the polling of a flag.
 *
 *     while (atomic_xchg(lock, 1)) {}          waits: a trip that fails leaves all as it was
 *     do old = *p; while (atomic_cmpxchg(p, old, old * 2) != old);        does not: each trip tries something new
 */
#include "core/check/lower/lower.h"

typedef struct {
    const Node *loop, *call;
    const Var *result; /* that keeps what the atomic returns, or NULL */
} Spin;

/* Whether making the atomic twice is the same as making it once. */
static bool is_idempotent(const Node *call) {
    Combiner combiner = builtin_info(call->builtin)->combiner;
    uint64_t operand = 1;
    if (combiner == COMBINE_COMPARE_EXCHANGE && node_is_c11_atomic(call)) return false; /* it renews its guess */
    if (combiner != COMBINE_ADD && combiner != COMBINE_SUB && combiner != COMBINE_XOR) return true;
    return call->items.count > 1 && node_constant(call->items.at[1], &operand) && operand == 0;
}

static bool varies(const Node *node, const void *context) {
    const Spin *spin = context;
    if (node->kind == NODE_CALL || (node->kind == NODE_BUILTIN && node != spin->call && node_has_effects(node)))
        return true;
    if (node->kind != NODE_VAR) return false;
    const Node *declaration = node->var->declaration;
    return (declaration && node_is_within(declaration, spin->loop)) ||
           (node->var->assigned && node_may_change(spin->loop, node->var) && node->type->kind != TYPE_ARRAY);
}

static bool tests_result(const Spin *spin, const Node *condition) {
    return condition && (node_is_within(spin->call, condition) || (spin->result && node_uses(condition, spin->result)));
}

/* Whether the node stands under an `if` that tests the atomic's result. */
static bool depends_on_result(const Spin *spin, const Node *node) {
    for (; node != spin->loop; node = node->parent)
        if (node->parent->kind == NODE_IF && node != node->parent->cond && tests_result(spin, node->parent->cond))
            return true;
    return false;
}

/* Whether it may bring the loop nearer to its end, whatever the atomic returns. */
static bool makes_progress(const Node *node, const void *context) {
    const Spin *spin = context;
    bool leaves = node->kind == NODE_BREAK || node->kind == NODE_RETURN || node->kind == NODE_GOTO;
    bool stores = node->kind == NODE_ASSIGN || node->kind == NODE_INCREMENT || node->kind == NODE_CALL ||
                  (node->kind == NODE_BUILTIN && builtin_info(node->builtin)->group == GROUP_ATOMIC);
    if (node_joins_group(node)) return true;
    bool keeps_result = node_is_within(spin->call, node) && (node == spin->call || node->op == OP_NONE);
    return (leaves || stores) && !keeps_result && !depends_on_result(spin, node);
}

bool atomic_spins(const Node *call) {
    Spin spin = {.loop = node_enclosing_loop(call), .call = call};
    uint64_t repeats = 1;
    if (!spin.loop || !is_idempotent(call) || node_find(call, varies, &spin)) return false;
    if (spin.loop->cond && node_constant(spin.loop->cond, &repeats) && !repeats) return false;
    for (const Node *above = call; above != spin.loop && !spin.result; above = above->parent)
        spin.result = above->kind == NODE_DECLARE ? above->var : node_changed_var(above);
    return !node_find(spin.loop->cond, makes_progress, &spin) && !node_find(spin.loop->body, makes_progress, &spin) &&
           !node_find(spin.loop->step, makes_progress, &spin);
}
