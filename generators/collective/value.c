/* x  =>  work_group_scan_inclusive_add(x) - work_group_scan_exclusive_add(x),  or a reduction of a uniform x. */
#include "generators/kit/combine.h"
#include "generators/kit/geometry.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    kit_member_bound(&kit);
    Node *same = NULL;
    if (edit_trace(edit, site)->constant) {
        Builtin builtin = rng_one_in(kit.rng, 2) ? BUILTIN_work_group_reduce_min : BUILTIN_work_group_reduce_max;
        Node *value = node_coerce(arena, type_scalar(site->type->scalar), node_clone(arena, site));
        same = node_coerce(arena, site->type, node_builtin(arena, builtin, NODES(arena, value)));
    } else {
        same = kit_scan_difference(&kit, site, BUILTIN_work_group_scan_inclusive_add,
                                   BUILTIN_work_group_scan_exclusive_add);
    }
    node_replace(site, same);
    return kit_close(&kit);
}

const Mutation mutation_collective_value = {
    .name = "collective-value",
    .summary = "Passes a value through work-group collectives that give it back",
    .weight = 10,
    .optional = OPTIONAL_COLLECTIVES,
    .keeps_result = true,
    .applies = kit_collective_value_site,
    .apply = apply,
};
