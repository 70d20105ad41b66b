/* Adds a half that lives through a nest of loops and branches, and is added to on the way. */
#include "generators/kit/statement.h"

static void guest(Kit *kit, void *sum) {
    Node *place = node_var(kit->arena, sum);
    kit_emit(kit, node_assign(kit->arena, OP_ADD, place, kit_expression(kit, place->type, MAY_VARY, 1)));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Var *sum = kit_variable(&kit, type_vector(SCALAR_HALF, kit_lanes(kit.rng)), MAY_VARY);
    kit_nest_around(&kit, (Guest){guest, sum, .needs_convergence = false});
    return kit_close_beside(&kit);
}

const Mutation mutation_half_nest = {
    .name = "half-nest",
    .summary = "Adds arithmetic on halves among loops, branches and barriers",
    .weight = 8,
    .optional = OPTIONAL_HALF,
    .applies = kit_nest_site,
    .apply = apply,
};
