/* ... p[x] ...  =>  local T staged[N];
 *                   for (i = local id; i < N; i += local size) staged[i] = p[i];  barrier(...);  ... staged[x] ...
 * or the same with async_work_group_copy. */
#include "generators/kit/geometry.h"
#include "generators/space/move.h"

enum { MOST_BYTES = 2048 };

static bool applies(const Edit *edit, const Node *site) {
    return space_copy_length(edit, site, MOST_BYTES) > 0;
}

static void emit_async_copy(Kit *kit, Var *to, Var *from, size_t count) {
    Arena *arena = kit->arena;
    Var *event = var_new(arena, "copied", type_event, SPACE_PRIVATE);
    NodeList copy = NODES(arena, node_var(arena, to), node_var(arena, from),
                          node_number(arena, type_size_t, (int64_t)count), node_literal(arena, type_event, 0));
    kit_emit(kit, node_declare(arena, event, node_builtin(arena, BUILTIN_async_work_group_copy, copy)));
    NodeList wait = NODES(arena, node_int(arena, 1), node_address(arena, node_var(arena, event)));
    kit_emit(kit, node_builtin(arena, BUILTIN_wait_group_events, wait));
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Var *parameter = site->var;
    const Type *pointer = site->type;
    size_t count = space_copy_length(edit, site, MOST_BYTES);
    Kit kit = kit_open(edit, site->function->body->items.at[0]);
    Var *staged = kit_local_memory(&kit, "staged", pointer->target, count);
    node_substitute(arena, kit.function->body, parameter, node_var(arena, staged));

    bool may_be_async =
        pointer->space == SPACE_GLOBAL && type_is_numeric(pointer->target) && !(pointer->qualifiers & QUAL_VOLATILE);
    if (may_be_async && rng_one_in(edit->rng, 4)) {
        emit_async_copy(&kit, staged, parameter, count);
    } else {
        Node *first = kit_member(&kit);
        kit_emit(&kit, space_copy_loop(arena, staged, parameter, count, first, kit_member_count(&kit)));
        kit_emit(&kit, node_barrier(arena, FENCE_LOCAL));
    }
    kit_close(&kit);
    space_carry(edit);
    return true;
}

const Mutation mutation_space_stage_buffer = {
    .name = "space-stage-buffer",
    .summary = "Has the group copy an input to __local memory, wait at a barrier, and read it there",
    .weight = 6,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
