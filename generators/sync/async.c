/* Adds an asynchronous copy into local memory, a use of what arrived, and perhaps a copy back out. */
#include "generators/kit/statement.h"

enum { MOST_ELEMENTS = 12, MOST_STRIDE = 3 };

static void copy_and_wait(Kit *kit, Node *to, Node *from, size_t count) {
    Arena *arena = kit->arena;
    bool strided = rng_one_in(kit->rng, 3);
    Node *stride = strided ? node_int(arena, 1 + (int)rng_below(kit->rng, MOST_STRIDE)) : NULL;
    Node *copy =
        node_builtin(arena, strided ? BUILTIN_async_work_group_strided_copy : BUILTIN_async_work_group_copy,
                     NODES(arena, to, from, node_int(arena, (int)count), stride, node_literal(arena, type_event, 0)));
    Var *event = var_new(arena, "event", type_event, SPACE_PRIVATE);
    kit_emit(kit, node_declare(arena, event, copy));
    kit_emit(kit, node_builtin(arena, BUILTIN_wait_group_events,
                               NODES(arena, node_int(arena, 1), node_address(arena, node_var(arena, event)))));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    const Type *type = kit_type(&kit);
    size_t count = 1 + rng_below(kit.rng, MOST_ELEMENTS), span = count * MOST_STRIDE, groups = kit_group_bound(&kit);
    Var *tile = kit_local_memory(&kit, "tile", type, count);
    KitBuffer source = kit_buffer(&kit, "in", type, span, SPACE_GLOBAL, QUAL_CONST);
    kit_fill(kit.rng, &edit->c->buffers.at[source.buffer], kit_exact_range(type));
    if (rng_one_in(kit.rng, 4))
        kit_emit(&kit, node_builtin(arena, BUILTIN_prefetch,
                                    NODES(arena, node_var(arena, source.pointer), node_int(arena, (int)count))));
    copy_and_wait(&kit, node_var(arena, tile), node_var(arena, source.pointer), count);
    kit_consume(&kit, node_index(arena, node_var(arena, tile), kit_small(&kit, count - 1, MAY_VARY)));
    if (rng_one_in(kit.rng, 2)) {
        kit_barrier(&kit, FENCE_LOCAL | FENCE_GLOBAL);
        Var *out = kit_buffer(&kit, "out", type, span * groups, SPACE_GLOBAL, 0).pointer;
        Node *start = node_binary(arena, OP_MUL, kit_group(&kit), node_int(arena, (int)span));
        copy_and_wait(&kit, node_binary(arena, OP_ADD, node_var(arena, out), start), node_var(arena, tile), count);
    }
    if (kit.control.repeats) kit_barrier(&kit, FENCE_LOCAL | FENCE_GLOBAL);
    return kit_close_beside(&kit);
}

const Mutation mutation_sync_async = {
    .name = "sync-async",
    .summary = "Copies between global and local memory with async_work_group_copy",
    .weight = 6,
    .applies = kit_convergent_site,
    .apply = apply,
};
