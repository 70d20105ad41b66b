/* Finds the loops that repeat a C11 compare-exchange until it succeeds. A spurious failure cannot show in them. If the
 * new value is the guess combined with something else, and nothing sees the guess, the loop is one atomic update:
 *
 *     int seen = atomic_load(p);
 *     while (!atomic_compare_exchange_weak(p, &seen, seen + x)) {}                     atomic_fetch_add(p, x)
 *     do next = max(seen, x); while (!atomic_compare_exchange_weak(p, &seen, next));   atomic_fetch_max(p, x)
 */
#include "core/check/lower/lower.h"

static bool is_compare_exchange(const Node *node) {
    return node_is_c11_atomic(node) && builtin_info(node->builtin)->combiner == COMBINE_COMPARE_EXCHANGE;
}

static const Node *loop_of(const Node *call) {
    const Node *negation = call->parent, *loop = negation->parent;
    if (negation->kind != NODE_UNARY || negation->op != OP_NOT) return NULL;
    return (loop->kind == NODE_WHILE || loop->kind == NODE_DO) && loop->cond == negation ? loop : NULL;
}

static bool is_plain_variable(const Node *node) {
    return node->kind == NODE_VAR && node->var->space == SPACE_PRIVATE && !node->var->address_taken;
}

/* The expression that gives each try its new value. NULL if the loop does anything but compute that. */
static const Node *new_value(const Node *call) {
    const Node *loop = is_compare_exchange(call) ? loop_of(call) : NULL;
    if (!loop) return NULL;
    for (size_t i = 0; i < call->items.count; i++)
        if (node_has_effects(call->items.at[i])) return NULL;
    const NodeList *body = &loop->body->items;
    const Node *desired = call->items.at[2];
    if (!body->count) return desired;
    const Node *store = body->at[0];
    bool only_computes = body->count == 1 && loop->kind == NODE_DO && store->kind == NODE_ASSIGN &&
                         store->op == OP_NONE && is_plain_variable(desired) && node_equal(store->left, desired) &&
                         !node_has_effects(store->right) && !node_uses(store->right, desired->var);
    return only_computes ? store->right : NULL;
}

bool atomic_is_retried(const Node *call) {
    return new_value(call) != NULL;
}

static Combiner combiner_of(const Node *value) {
    static const Combiner of_operator[OP_COUNT] = {
        [OP_ADD] = COMBINE_ADD, [OP_SUB] = COMBINE_SUB, [OP_MUL] = COMBINE_MUL,
        [OP_AND] = COMBINE_AND, [OP_OR] = COMBINE_OR,   [OP_XOR] = COMBINE_XOR};
    if (value->kind == NODE_BINARY)
        return value->op == OP_MUL && scalar_is_signed(value->type->scalar) ? COMBINE_NONE : of_operator[value->op];
    return node_is_builtin(value, BUILTIN_min)   ? COMBINE_MIN
           : node_is_builtin(value, BUILTIN_max) ? COMBINE_MAX
                                                 : COMBINE_NONE;
}

/* The variable that holds the guess, if it is named twice in all and is fresh each time that the loop begins. */
static const Var *private_guess(const Node *call) {
    const Node *address = call->items.at[1];
    if (address->kind != NODE_ADDRESS || address->operand->kind != NODE_VAR) return NULL;
    const Var *guess = address->operand->var;
    bool beside_loop = guess->declaration && guess->declaration->parent == loop_of(call)->parent;
    return beside_loop && guess->space == SPACE_PRIVATE && guess->uses == 2 ? guess : NULL;
}

static bool is_variable(const Node *node, const Var *var) {
    return node->kind == NODE_VAR && node->var == var;
}

Combiner atomic_retried_as(const Node *call) {
    const Node *value = new_value(call), *desired = value ? call->items.at[2] : NULL;
    const Var *guess = value ? private_guess(call) : NULL;
    Combiner combiner = guess ? combiner_of(value) : COMBINE_NONE;
    if (!combiner || !type_equal(value->type, guess->type) || !type_equal(desired->type, guess->type))
        return COMBINE_NONE;
    if (desired != value && desired->var->uses != 2) return COMBINE_NONE;
    bool guess_fits = is_variable(node_child(value, 0), guess) ||
                      (is_variable(node_child(value, 1), guess) && combiner != COMBINE_SUB);
    return guess_fits ? combiner : COMBINE_NONE;
}

bool atomic_is_first_guess(const Node *call) {
    const Node *declaration = call->parent;
    if (builtin_info(call->builtin)->combiner != COMBINE_LOAD || declaration->kind != NODE_DECLARE ||
        !node_is_statement(declaration))
        return false;
    const NodeList *block = &declaration->parent->items;
    size_t index = node_index_in_parent(declaration) + 1;
    while (index < block->count && block->at[index]->kind == NODE_DECLARE && !block->at[index]->init) index++;
    const Node *test = index < block->count && node_is_loop(block->at[index]) ? block->at[index]->cond : NULL;
    const Node *exchange = test && test->kind == NODE_UNARY ? test->operand : NULL;
    return exchange && atomic_retried_as(exchange) && private_guess(exchange) == declaration->var &&
           node_equal(exchange->items.at[0], call->items.at[0]);
}
