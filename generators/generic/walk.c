/* Adds a generic pointer that moves between rows in private, local and global memory as the kernel runs, so that only a
 * test at run time tells where a load or a store goes. */
#include "generators/generic/generic.h"
#include "generators/kit/record.h"
#include "generators/kit/statement.h"

/* A pointer stays within the first REACH elements of a row, and an access goes up to REACH beyond it. */
enum { REACH = 3, LENGTH = 2 * REACH, ROWS = 3 };

typedef struct {
    const Type *element, *generic;
    Var *rows[ROWS];
    Node *pointer; /* an lvalue */
} Walk;

static Node *somewhere(Kit *kit, const Walk *walk) {
    Node *row = node_var(kit->arena, walk->rows[rng_below(kit->rng, ROWS)]);
    if (rng_one_in(kit->rng, 2)) row = node_binary(kit->arena, OP_ADD, row, kit_small(kit, REACH - 1, MAY_VARY));
    return node_cast(kit->arena, walk->generic, row);
}

static Node *choice_of_two(Kit *kit, const Walk *walk) {
    Node *cond = kit_condition(kit, rng_one_in(kit->rng, 3) ? TRUTH_UNIFORM : TRUTH_DIVERGENT);
    Node *then = somewhere(kit, walk), *otherwise = somewhere(kit, walk);
    return node_conditional(kit->arena, cond, then, otherwise);
}

/* What to_global gives for a pointer into another space is up to the device. */
static Node *back_in_its_space(Kit *kit, const Walk *walk) {
    Node *row = node_var(kit->arena, walk->rows[rng_below(kit->rng, ROWS)]);
    Space space = row->type->kind == TYPE_ARRAY ? SPACE_PRIVATE : row->type->space;
    return generic_to(kit->arena, space, generic_hide(kit->edit, node_cast(kit->arena, walk->generic, row)));
}

/* The built-ins that take a pointer have an overload for generic ones. */
static void use_in_builtin(Kit *kit, const Walk *walk, Node *pointer) {
    Arena *arena = kit->arena;
    unsigned lanes = 2 + (unsigned)rng_below(kit->rng, 3);
    size_t choice = rng_below(kit->rng, type_is_floating(walk->element) ? 3 : 2);
    if (choice == 0) {
        kit_consume(kit, node_vload(arena, BUILTIN_vload, lanes, node_int(arena, 0), pointer));
    } else if (choice == 1) {
        Node *value = kit_operand(kit, type_vector(walk->element->scalar, lanes), MAY_VARY);
        kit_emit(kit, node_builtin(arena, BUILTIN_vstore, NODES(arena, value, node_int(arena, 0), pointer)));
    } else {
        Node *value = kit_operand(kit, walk->element, MAY_VARY);
        kit_emit(kit, node_builtin(arena, BUILTIN_modf, NODES(arena, value, pointer)));
    }
}

static void guest(Kit *kit, void *context) {
    const Walk *walk = context;
    Arena *arena = kit->arena;
    Node *pointer = node_clone(arena, walk->pointer);
    size_t choice = rng_below(kit->rng, 8);
    if (choice < 2) {
        kit_emit(kit, node_assign(arena, OP_NONE, pointer, choice ? choice_of_two(kit, walk) : somewhere(kit, walk)));
        return;
    }
    if (choice != 2 && rng_one_in(kit->rng, 5)) pointer = generic_hide(kit->edit, pointer);
    if (choice == 2) {
        kit_consume(kit, node_deref(arena, back_in_its_space(kit, walk)));
    } else if (choice == 3) {
        kit_consume(kit, node_binary(arena, OP_EQ, pointer, somewhere(kit, walk)));
    } else if (choice == 4) {
        use_in_builtin(kit, walk, pointer);
    } else if (choice == 5) {
        kit_consume(kit, node_index(arena, pointer, kit_small(kit, REACH, MAY_VARY)));
    } else {
        Node *place = node_index(arena, pointer, kit_small(kit, REACH, MAY_VARY));
        kit_emit(kit, node_assign(arena, OP_NONE, place, kit_operand(kit, walk->element, MAY_VARY)));
    }
}

/* A plain variable, or a part of an array or a struct, which a compiler keeps in memory. */
static Node *declare_pointer(Kit *kit, const Walk *walk) {
    Arena *arena = kit->arena;
    Node *first = choice_of_two(kit, walk);
    if (!rng_one_in(kit->rng, 3)) return node_var(arena, kit_let(kit, "p", first, MAY_VARY));
    Var *pair = var_new(arena, "pointers", type_array(arena, walk->generic, 2), SPACE_PRIVATE);
    Node *second = somewhere(kit, walk);
    kit_emit(kit, node_declare(arena, pair, node_init_list(arena, NODES(arena, first, second))));
    return node_index(arena, node_var(arena, pair), kit_small(kit, 1, MAY_VARY));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    Walk walk = {.element = type_scalar(kit_type(&kit)->scalar)};
    walk.generic = type_pointer(arena, walk.element, SPACE_GENERIC, 0);
    for (size_t i = 0; i < ROWS; i++)
        walk.rows[i] =
            i == 2 && rng_one_in(kit.rng, 2)
                ? walk.rows[0]
                : kit_own_row(&kit, walk.element, (Space)rng_between(kit.rng, SPACE_PRIVATE, SPACE_LOCAL), LENGTH);
    walk.pointer = declare_pointer(&kit, &walk);
    kit_nest_around(&kit, (Guest){guest, &walk, .needs_convergence = false});
    kit_sink(&kit, node_deref(arena, node_clone(arena, walk.pointer)));
    for (size_t i = 0; i < ROWS; i++)
        kit_sink(&kit, node_index(arena, node_var(arena, walk.rows[i]), kit_small(&kit, REACH, MAY_VARY)));
    return kit_close_beside(&kit);
}

const Mutation mutation_generic_walk = {
    .name = "generic-walk",
    .summary = "Adds a generic pointer that moves between private, local and global memory",
    .weight = 25,
    .optional = OPTIONAL_GENERIC,
    .applies = kit_nest_site,
    .apply = apply,
};
