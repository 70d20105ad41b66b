/* Conditions with a known outcome, or a known spread. */
#include "generators/kit/expression.h"

enum { LIMIT = 4096 }; /* the value of an argument that is greater than any id or bounded variable in use */

static Node *limit_argument(Kit *kit) {
    if (!kit->limit) {
        const Type *type = rng_one_in(kit->rng, 2) ? type_uint : type_int;
        kit->limit = kit_parameter(kit, "limit", type, argument_value(kit->arena, type, &(uint64_t){LIMIT}));
    }
    return node_var(kit->arena, kit->limit);
}

/* A comparison of two values, the first of which is the smaller, that has the given outcome. */
static Node *compare_ordered(Kit *kit, Node *low, Node *high, bool outcome) {
    const Op holds[] = {OP_LT, OP_LT, OP_LE, OP_NE}, fails[] = {OP_GE, OP_GE, OP_GT, OP_EQ};
    return node_binary(kit->arena, outcome ? RNG_PICK(kit->rng, holds) : RNG_PICK(kit->rng, fails), low, high);
}

static Node *pointer_parameter(Kit *kit) {
    const VarList *parameters = &kit->function->parameters;
    if (!parameters->count) return NULL;
    Var *var = parameters->at[rng_below(kit->rng, parameters->count)];
    return var->type->kind == TYPE_POINTER ? node_var(kit->arena, var) : NULL;
}

static Node *known(Kit *kit, bool outcome) {
    Arena *arena = kit->arena;
    size_t choice = rng_below(kit->rng, 12);
    Node *pointer = choice == 0 ? pointer_parameter(kit) : NULL;
    if (pointer) return outcome ? pointer : node_unary(arena, OP_NOT, pointer);
    if (choice == 1) {
        Node *id = kit_query(kit, BUILTIN_get_local_id, 0, NULL);
        return compare_ordered(kit, id, node_work_item(arena, BUILTIN_get_local_size, 0), outcome);
    }
    if (choice == 2) { /* one side decides it, the other could be anything */
        Node *open = kit_condition(kit, TRUTH_DIVERGENT);
        return node_binary(arena, outcome ? OP_LOGICAL_OR : OP_LOGICAL_AND, open, known(kit, outcome));
    }
    if (choice == 3) return compare_ordered(kit, node_int(arena, 0), limit_argument(kit), outcome);
    uint64_t high = 0;
    Node *small = choice < 9 ? kit_id(kit, SPREAD_ANY, &high) : kit_small(kit, 255, SPREAD_ANY);
    if (high < LIMIT && choice != 4) return compare_ordered(kit, small, limit_argument(kit), outcome);
    Node *above = node_literal(arena, high < LIMIT ? type_int : type_ulong, high + 1 + rng_below(kit->rng, 8));
    return compare_ordered(kit, small, above, outcome);
}

static Node *either_way(Kit *kit, Spread spread) {
    Arena *arena = kit->arena;
    const Op comparisons[] = {OP_LT, OP_LT, OP_GT, OP_LE, OP_GE, OP_EQ, OP_EQ, OP_NE};
    Op op = RNG_PICK(kit->rng, comparisons);
    switch (rng_below(kit->rng, 12)) {
    case 0: {
        Node *left = either_way(kit, spread), *right = either_way(kit, spread);
        return node_binary(arena, rng_one_in(kit->rng, 2) ? OP_LOGICAL_AND : OP_LOGICAL_OR, left, right);
    }
    case 1:
    case 2: {
        Node *value = kit_expression(kit, type_uint, spread, 1);
        return node_binary(arena, OP_AND, value, kit_uint(kit, 1U << rng_below(kit->rng, 3)));
    }
    case 3: return kit_small(kit, 4, spread);
    case 4: {
        const Type *type = kit->rich ? type_scalar(kit_integer_scalar(kit->rng)) : type_uint;
        Node *left = kit_operand(kit, type, spread), *right = kit_operand(kit, type, spread);
        return node_binary(arena, op, left, right);
    }
    case 5:
    case 6:
    case 7: {
        Node *left = kit_small(kit, 7, spread), *right = kit_small(kit, 4, spread);
        return node_binary(arena, op, left, right);
    }
    default: {
        Node *left = kit_small(kit, 7, spread);
        return node_binary(arena, op, left, node_int(arena, (int)rng_below(kit->rng, 4)));
    }
    }
}

Node *kit_condition(Kit *kit, Truth truth) {
    if (truth == TRUTH_ALWAYS || truth == TRUTH_NEVER) return known(kit, truth == TRUTH_ALWAYS);
    /* The front end would fold a constant condition away, and half of the new code with it. */
    Node *condition;
    uint64_t bits;
    do condition = either_way(kit, truth == TRUTH_UNIFORM ? SPREAD_UNIFORM : SPREAD_ANY);
    while (node_constant(condition, &bits));
    return condition;
}
