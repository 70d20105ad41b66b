/* Adds fract, modf, sincos, frexp, lgamma_r and remquo, with the pointer in private or global memory. */
#include "generators/kit/statement.h"

static void add_call(Kit *kit, const Type *type) {
    Arena *arena = kit->arena;
    const Builtin builtins[] = {BUILTIN_fract, BUILTIN_modf,     BUILTIN_sincos,
                                BUILTIN_frexp, BUILTIN_lgamma_r, BUILTIN_remquo};
    Builtin builtin = RNG_PICK(kit->rng, builtins);
    bool stores_int = string_ends_with(builtin_info(builtin)->signature, "I");
    const Type *stored = stores_int ? type_vector(SCALAR_INT, type->lanes) : type;
    /* The sign of gamma and the bits of a quotient are only fixed for ordinary operands. */
    ValueRange range = builtin == BUILTIN_remquo || builtin == BUILTIN_lgamma_r ? RANGE_SMALL : RANGE_FULL;
    Node *x = kit_input(kit, type, MAY_VARY, range);
    if (builtin == BUILTIN_lgamma_r) x = node_binary(arena, OP_ADD, x, node_real(arena, type, 0.25));
    Node *y = builtin == BUILTIN_remquo ? kit_input(kit, type, MAY_VARY, range) : NULL;
    bool in_private = rng_one_in(kit->rng, 2);
    Node *place = in_private ? node_var(arena, kit_let(kit, "second", node_zero(arena, stored), MAY_VARY))
                             : kit_slot(kit, stored);
    kit_sink(kit, node_builtin(arena, builtin, NODES(arena, x, y, node_address(arena, place))));
    if (in_private) kit_sink(kit, node_clone(arena, place));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    const Type *type = kit_floating_type(&kit);
    for (int i = 0; i < 2; i++) add_call(&kit, type);
    return kit_close_beside(&kit);
}

const Mutation mutation_arith_split = {
    .name = "arith-split",
    .summary = "Adds calls of the math built-ins that return a second result through a pointer",
    .weight = 3,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
