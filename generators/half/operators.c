/* Adds single operations on boundary values of half: the operators, and conversions from and to the other types. */
#include "generators/kit/statement.h"

static Node *operation(Kit *kit, const Type *halves) {
    static const Op ops[] = {OP_ADD, OP_SUB, OP_MUL, OP_DIV};
    Arena *arena = kit->arena;
    Scalar other = rng_one_in(kit->rng, 3) ? kit_floating_scalar(kit) : kit_integer_scalar(kit->rng);
    const Type *others = type_vector(other, halves->lanes);
    Rounding rounding = (Rounding)rng_below(kit->rng, ROUND_DOWN + 1);
    size_t choice = rng_below(kit->rng, 4);
    Node *value = kit_input(kit, choice == 0 ? others : halves, MAY_VARY, RANGE_FULL);
    if (choice == 0) return node_convert(arena, halves, false, rounding, value);
    if (choice == 1) return node_convert(arena, others, type_is_integer(others), rounding, value);
    Node *second =
        rng_one_in(kit->rng, 3) ? kit_constant(kit, halves, RANGE_FULL) : kit_input(kit, halves, MAY_VARY, RANGE_FULL);
    return node_binary(arena, choice == 2 ? RNG_PICK(kit->rng, ops) : (Op)rng_between(kit->rng, OP_EQ, OP_GE), value,
                       second);
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    const Type *halves = type_vector(SCALAR_HALF, kit_lanes(kit.rng));
    for (size_t count = 2 + rng_below(kit.rng, 3); count > 0; count--) kit_sink(&kit, operation(&kit, halves));
    return kit_close_beside(&kit);
}

const Mutation mutation_half_operators = {
    .name = "half-operators",
    .summary = "Adds operators and conversions on boundary values of half",
    .weight = 15,
    .optional = OPTIONAL_HALF,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
