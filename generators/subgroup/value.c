/* x  =>  sub_group_shuffle(x, lane),  or a scan with x less the scan without it,  or a broadcast of a uniform x. */
#include "generators/kit/combine.h"
#include "generators/subgroup/probe.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    sub_group_prepare(&kit);
    Node *value = node_coerce(arena, type_scalar(site->type->scalar), node_clone(arena, site)), *same = NULL,
         *zero = kit_uint(&kit, 0);
    bool is_constant = edit_trace(edit, site)->constant;
    switch (rng_below(kit.rng, is_constant ? 6 : 4)) {
    case 0:
        same = node_builtin(arena, BUILTIN_sub_group_shuffle,
                            NODES(arena, value, sub_group_query(&kit, BUILTIN_get_sub_group_local_id)));
        break;
    case 1: same = node_builtin(arena, BUILTIN_sub_group_shuffle_xor, NODES(arena, value, zero)); break;
    case 2:
    case 3:
        same =
            kit_scan_difference(&kit, site, BUILTIN_sub_group_scan_inclusive_add, BUILTIN_sub_group_scan_exclusive_add);
        break;
    case 4: same = node_builtin(arena, BUILTIN_sub_group_broadcast, NODES(arena, value, zero)); break;
    default: same = node_builtin(arena, BUILTIN_sub_group_reduce_max, NODES(arena, value)); break;
    }
    node_replace(site, node_coerce(arena, site->type, same));
    return kit_close(&kit);
}

const Mutation mutation_subgroup_value = {
    .name = "subgroup-value",
    .summary = "Passes a value through sub-group functions that give it back",
    .weight = 15,
    .optional = OPTIONAL_SUB_GROUPS,
    .keeps_result = true,
    .applies = kit_collective_value_site,
    .apply = apply,
};
