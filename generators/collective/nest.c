/* Adds a nest of loops and branches with work-group votes, broadcasts, reductions and scans in it. */
#include "generators/kit/combine.h"
#include "generators/kit/statement.h"

/* The call must name an id in each of the launch's dimensions. */
static void add_broadcaster(Kit *kit, NodeList *arguments) {
    uint64_t dimensions = 1;
    kit_query(kit, BUILTIN_get_work_dim, 0, &dimensions);
    for (unsigned d = 0; d < dimensions; d++) {
        Node *size = kit_query(kit, BUILTIN_get_local_size, d, NULL), *id = node_int(kit->arena, 0);
        if (!rng_one_in(kit->rng, 3)) id = node_binary(kit->arena, OP_REM, kit_small(kit, 15, UNIFORM), size);
        list_push(kit->arena, arguments, id);
    }
}

static void guest(Kit *kit, void *unused) {
    (void)unused;
    Arena *arena = kit->arena;
    Builtin builtin = kit_pick_of_feature(kit, FEATURE_COLLECTIVES, NULL);
    const BuiltinInfo *info = builtin_info(builtin);
    kit_member_bound(kit);
    if (info->group == GROUP_VOTE) {
        Node *ballot = node_coerce(arena, type_int, kit_condition(kit, TRUTH_DIVERGENT));
        Node *carried = kit_truth(kit, node_builtin(arena, builtin, NODES(arena, ballot)));
        kit_consume(kit, node_var(arena, kit_let(kit, "carried", carried, UNIFORM)));
        return;
    }
    const Type *type = kit_collective_type(kit, builtin);
    ValueRange range = kit_operand_range(type, info->combiner);
    Node *value = range == RANGE_FULL ? kit_expression(kit, type, MAY_VARY, 1) : kit_input(kit, type, MAY_VARY, range);
    NodeList arguments = NODES(arena, value);
    if (info->group == GROUP_BROADCAST) add_broadcaster(kit, &arguments);
    bool is_uniform = info->group == GROUP_REDUCE || info->group == GROUP_BROADCAST;
    Var *got = kit_let(kit, "got", node_builtin(arena, builtin, arguments), is_uniform ? UNIFORM : MAY_VARY);
    kit_consume(kit, node_var(arena, got));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    if (rng_one_in(kit.rng, 4))
        guest(&kit, NULL);
    else
        kit_nest_around(&kit, (Guest){guest, .needs_convergence = true});
    return kit_close_beside(&kit);
}

const Mutation mutation_collective_nest = {
    .name = "collective-nest",
    .summary = "Adds work-group collectives among loops, branches and jumps",
    .weight = 30,
    .optional = OPTIONAL_COLLECTIVES,
    .applies = kit_convergent_nest_site,
    .apply = apply,
};
