/* Adds a stage a few times or a few dozen times, each copy under its own bit of a mask or under none. Passes whose
 * cost or tables grow with the size of a function meet their limits here. */
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    kit_variable(&kit, type_uint, MAY_VARY);
    Var *mask = rng_one_in(kit.rng, 3) ? NULL : kit_argument(&kit, type_uint, (uint32_t)rng_next(kit.rng))->var;
    size_t copies = 2 + rng_below(kit.rng, 22);

    KitScope scope = kit_enter(&kit);
    kit.control.repeats = true;
    kit.control.runs *= copies;
    kit_assignment(&kit);
    if (rng_one_in(kit.rng, 3)) kit_filler(&kit);
    if (kit.control.convergent && rng_one_in(kit.rng, 2)) kit_barrier(&kit, 0);
    Node *stage = kit_leave(&kit, scope);

    for (size_t i = 0; i < copies; i++) {
        Node *copy = node_clone(arena, stage);
        if (mask)
            copy =
                node_if(arena, node_binary(arena, OP_AND, node_var(arena, mask), kit_uint(&kit, 1U << i)), copy, NULL);
        kit_emit(&kit, copy);
    }
    return kit_close_beside(&kit);
}

const Mutation mutation_flow_repeat = {
    .name = "flow-repeat",
    .summary = "Adds many copies of one small stage, as a macro or a code generator would",
    .weight = 10,
    .applies = kit_site,
    .apply = apply,
};
