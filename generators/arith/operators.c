/* Adds one operation per output, so that floats may take any value and division any divisor. */
#include "generators/kit/statement.h"

static Node *operation(Kit *kit, const Type *type) {
    const Op integer[] = {OP_DIV, OP_DIV, OP_REM, OP_REM, OP_SHL, OP_SHR, OP_MUL, OP_SUB};
    const Op floating[] = {OP_ADD, OP_SUB, OP_MUL, OP_DIV};
    Uniformity uniformity = rng_one_in(kit->rng, 4) ? UNIFORM : MAY_VARY;
    Node *left = kit_input(kit, type, MAY_VARY, RANGE_FULL);
    Node *right =
        rng_one_in(kit->rng, 2) ? kit_constant(kit, type, RANGE_FULL) : kit_input(kit, type, uniformity, RANGE_FULL);
    size_t choice = rng_below(kit->rng, 8);
    if (choice == 0) return node_binary(kit->arena, (Op)rng_between(kit->rng, OP_EQ, OP_LOGICAL_OR), left, right);
    if (choice == 1) return node_unary(kit->arena, type_is_floating(type) ? OP_NEGATE : OP_NOT, left);
    Op op = type_is_floating(type) ? RNG_PICK(kit->rng, floating) : RNG_PICK(kit->rng, integer);
    return choice == 2 ? kit_operate(kit, op, right, left) : kit_operate(kit, op, left, right);
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    const Type *type = kit_type(&kit);
    for (size_t count = 4 + rng_below(kit.rng, 5); count > 0; count--) kit_sink(&kit, operation(&kit, type));
    return kit_close_beside(&kit);
}

const Mutation mutation_arith_operators = {
    .name = "arith-operators",
    .summary = "Adds single operators on boundary values, with run-time and constant operands",
    .weight = 10,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
