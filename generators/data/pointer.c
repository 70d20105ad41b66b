/* Adds a pointer into one of two arrays in private, local or global memory. It is chosen by a condition, lives across
 * other code, moves along, and is stored through, so that alias analysis has to follow it. */
#include "generators/kit/record.h"
#include "generators/kit/statement.h"

enum { LENGTH = 6, LONGEST_MOVE = 2 };

static Node *somewhere_in(Kit *kit, Var *elements) {
    return node_binary(kit->arena, OP_ADD, node_var(kit->arena, elements), kit_small(kit, 2, MAY_VARY));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    const Type *type = type_scalar(kit_type(&kit)->scalar);
    Space space = (Space)rng_between(kit.rng, SPACE_PRIVATE, SPACE_LOCAL);
    Var *first = kit_own_row(&kit, type, space, LENGTH), *second = kit_own_row(&kit, type, space, LENGTH);
    Node *cond = kit_condition(&kit, rng_one_in(kit.rng, 3) ? TRUTH_UNIFORM : TRUTH_DIVERGENT);
    Node *then = somewhere_in(&kit, first), *otherwise = somewhere_in(&kit, second);
    Var *pointer = kit_let(&kit, "p", node_conditional(arena, cond, then, otherwise), MAY_VARY);
    kit_filler(&kit);

    KitLoop loop = kit_loop_begin(&kit, kit_small(&kit, LONGEST_MOVE, MAY_VARY), LONGEST_MOVE, MAY_VARY);
    Node *seen = node_index(arena, node_var(arena, first), kit_small(&kit, LENGTH - 1, MAY_VARY));
    Node *value = kit_operate(&kit, OP_ADD, seen, kit_operand(&kit, type, MAY_VARY));
    Var *stored = kit_let(&kit, "t", value, MAY_VARY);
    Node *next = node_deref(arena, node_unary(arena, OP_POST_INCREMENT, node_var(arena, pointer)));
    kit_emit(&kit, node_assign(arena, OP_NONE, next, node_var(arena, stored)));
    kit_loop_end(&kit, loop);

    kit_sink(&kit, node_binary(arena, OP_EQ, node_var(arena, pointer), somewhere_in(&kit, first)));
    kit_sink(&kit, node_deref(arena, node_var(arena, pointer)));
    for (int i = 0; i < 4; i++)
        kit_sink(&kit, node_index(arena, node_var(arena, i % 2 ? first : second), kit_small(&kit, 3, MAY_VARY)));
    return kit_close_beside(&kit);
}

const Mutation mutation_data_pointer = {
    .name = "data-pointer",
    .summary = "Adds pointers that are chosen at run time, moved and compared",
    .weight = 10,
    .applies = kit_site,
    .apply = apply,
};
