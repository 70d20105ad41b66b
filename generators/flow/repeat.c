/* Adds a stage a few times or a few dozen times, each copy under a condition of its own or under none. Passes whose
 * cost or tables grow with the size of a function meet their limits here. */
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    kit_variable(&kit, type_uint, MAY_VARY);
    bool is_conditional = rng_one_in(kit.rng, 2);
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
        if (is_conditional) copy = node_if(arena, kit_condition(&kit, TRUTH_UNIFORM), copy, NULL);
        kit_emit(&kit, copy);
    }
    return kit_close_beside(&kit);
}

const Mutation mutation_flow_repeat = {
    .name = "flow-repeat",
    .summary = "Adds many copies of one small stage, as a macro or a code generator would",
    .weight = 6,
    .applies = kit_site,
    .apply = apply,
};
