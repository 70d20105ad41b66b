/* Adds two vector variables and a series of partial writes to them, from swizzles, shuffles and literals. */
#include "generators/kit/statement.h"

/* OpenCL C 1.2, 6.12.12: neither the operands nor the mask of a shuffle have three lanes. */
static Node *shuffled(Kit *kit, Var *source, unsigned lanes) {
    Arena *arena = kit->arena;
    if (lanes == 1 || lanes == 3 || source->type->lanes == 3) return kit_swizzle(kit, node_var(arena, source), lanes);
    const Type *mask_type = kit_integer_like(type_vector(source->type->scalar, lanes), false);
    Node *mask = rng_one_in(kit->rng, 2) ? kit_constant(kit, mask_type, RANGE_FULL)
                                         : kit_input(kit, mask_type, MAY_VARY, RANGE_FULL);
    if (rng_one_in(kit->rng, 2))
        return node_builtin(arena, BUILTIN_shuffle, NODES(arena, node_var(arena, source), mask));
    Node *second = kit_operand(kit, source->type, MAY_VARY);
    return node_builtin(arena, BUILTIN_shuffle2, NODES(arena, node_var(arena, source), second, mask));
}

static void write_lanes(Kit *kit, Node *target, Var *source) {
    unsigned lanes = kit_lanes(kit->rng);
    if (lanes <= target->type->lanes) target = kit_swizzle(kit, target, lanes);
    const Type *type = target->type;
    size_t choice = rng_below(kit->rng, 3);
    Node *value = choice == 0   ? shuffled(kit, source, type->lanes)
                  : choice == 1 ? kit_swizzle(kit, node_var(kit->arena, source), type->lanes)
                                : kit_expression(kit, type, MAY_VARY, 1);
    bool accumulates = !scalar_is_signed(type->scalar) && rng_one_in(kit->rng, 2);
    kit_emit(kit, node_assign(kit->arena, accumulates ? OP_ADD : OP_NONE, target, value));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Scalar scalar = kit_type(&kit)->scalar;
    Var *vectors[2];
    for (size_t i = 0; i < 2; i++) {
        const Type *type = type_vector(scalar, kit_vector_lanes(kit.rng));
        vectors[i] = kit_let(&kit, "v", kit_input(&kit, type, MAY_VARY, kit_exact_range(type)), MAY_VARY);
        kit_newest(&kit)->observed = true;
    }
    for (size_t count = 3 + rng_below(kit.rng, 5); count > 0; count--) {
        size_t which = rng_below(kit.rng, 2);
        Node *target =
            rng_one_in(kit.rng, 4) ? kit_slot(&kit, vectors[which]->type) : node_var(kit.arena, vectors[which]);
        write_lanes(&kit, target, vectors[1 - which]);
    }
    return kit_close_beside(&kit);
}

const Mutation mutation_type_swizzle = {
    .name = "type-swizzle",
    .summary = "Adds vectors that are built, swizzled, shuffled and stored to lane by lane",
    .weight = 10,
    .applies = kit_site,
    .apply = apply,
};
