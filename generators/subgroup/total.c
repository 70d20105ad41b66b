/* Adds the way that real kernels total a launch: each sub-group reduces, and one lane adds that to a counter.
 *     uint part = sub_group_reduce_add(x);
 *     if (get_sub_group_local_id() == 0) atomic_add(total, part); */
#include "generators/subgroup/probe.h"

static bool apply(Edit *edit, Node *site) {
    static const Builtin steps[][2] = {{BUILTIN_sub_group_reduce_add, BUILTIN_atomic_add},
                                       {BUILTIN_sub_group_reduce_min, BUILTIN_atomic_min},
                                       {BUILTIN_sub_group_reduce_max, BUILTIN_atomic_max},
                                       {BUILTIN_sub_group_scan_inclusive_add, BUILTIN_atomic_add}};
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    sub_group_prepare(&kit);
    const Builtin *step = RNG_PICK(kit.rng, steps);
    KitBuffer total = kit_buffer(&kit, "total", type_uint, 1, SPACE_GLOBAL, 0);
    if (step[1] == BUILTIN_atomic_min) scalar_store(SCALAR_UINT, edit->c->buffers.at[total.buffer].data, UINT32_MAX);
    kit_filler(&kit);

    Var *part = var_new(arena, "part", type_uint, SPACE_PRIVATE);
    Node *value = kit_expression(&kit, type_uint, MAY_VARY, 2);
    kit_emit(&kit, node_declare(arena, part, node_builtin(arena, step[0], NODES(arena, value))));
    Node *speaker = node_int(arena, 0);
    if (builtin_info(step[0])->group != GROUP_REDUCE || rng_one_in(kit.rng, 4))
        speaker = node_binary(arena, OP_SUB, sub_group_query(&kit, BUILTIN_get_sub_group_size), node_int(arena, 1));
    Node *speaks = node_binary(arena, OP_EQ, sub_group_query(&kit, BUILTIN_get_sub_group_local_id), speaker);
    Node *update = node_builtin(arena, step[1], NODES(arena, node_var(arena, total.pointer), node_var(arena, part)));
    kit_emit(&kit, node_if(arena, speaks, update, NULL));
    return kit_close_beside(&kit);
}

const Mutation mutation_subgroup_total = {
    .name = "subgroup-total",
    .summary = "Adds a reduction in each sub-group, which one lane adds to a counter",
    .weight = 8,
    .optional = OPTIONAL_SUB_GROUPS,
    .applies = kit_convergent_site,
    .apply = apply,
};
