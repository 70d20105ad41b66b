#include "generators/c11/c11.h"

#include <string.h>

AtomicStyle c11_style(Kit *kit) {
    AtomicStyle style = {.type = rng_one_in(kit->rng, 2) ? type_int : type_uint};
    style.is_relaxed = rng_one_in(kit->rng, 3);
    style.scope = style.is_relaxed || rng_one_in(kit->rng, 3) ? SCOPE_WORK_GROUP : SCOPE_DEVICE;
    kit_member_bound(kit); /* a scope is about groups, so their size must be known */
    return style;
}

static MemoryOrder pick_order(Kit *kit, const AtomicStyle *style, Builtin builtin) {
    MemoryOrder order = style->is_relaxed ? MEMORY_RELAXED : (MemoryOrder)rng_below(kit->rng, MEMORY_SEQ_CST + 1);
    if (order == MEMORY_RELAXED || order == MEMORY_SEQ_CST) return order;
    if (builtin == BUILTIN_atomic_load_explicit) return MEMORY_ACQUIRE;
    return builtin == BUILTIN_atomic_store_explicit ? MEMORY_RELEASE : order;
}

Node *c11_call(Kit *kit, const AtomicStyle *style, Builtin builtin, NodeList arguments) {
    Arena *arena = kit->arena;
    if (style->scope == SCOPE_DEVICE && rng_one_in(kit->rng, 4)) {
        const char *name = builtin_info(builtin)->name;
        Node plain = {0};
        builtin_find(string_slice(arena, name, strlen(name) - strlen("_explicit")), &plain.builtin, &plain.lanes,
                     &plain.rounding);
        return node_builtin(arena, plain.builtin, arguments);
    }
    list_push(arena, &arguments, kit_uint(kit, pick_order(kit, style, builtin)));
    if (builtin_letter(builtin, arguments.count) == 'O') list_push(arena, &arguments, kit_uint(kit, MEMORY_RELAXED));
    if (style->scope != SCOPE_DEVICE || rng_one_in(kit->rng, 2))
        list_push(arena, &arguments, kit_uint(kit, style->scope));
    return node_builtin(arena, builtin, arguments);
}

Builtin c11_pick_fetch(Kit *kit) {
    static const Builtin fetches[] = {BUILTIN_atomic_fetch_add_explicit, BUILTIN_atomic_fetch_sub_explicit,
                                      BUILTIN_atomic_fetch_min_explicit, BUILTIN_atomic_fetch_max_explicit,
                                      BUILTIN_atomic_fetch_and_explicit, BUILTIN_atomic_fetch_or_explicit,
                                      BUILTIN_atomic_fetch_xor_explicit};
    return RNG_PICK(kit->rng, fetches);
}

Var *c11_buffer(Kit *kit, const AtomicStyle *style, size_t count) {
    KitBuffer words = kit_buffer(kit, "words", type_atomic(style->type->scalar), count, SPACE_GLOBAL, 0);
    kit_fill(kit->rng, &kit->edit->c->buffers.at[words.buffer], RANGE_FULL);
    return words.pointer;
}

void c11_maybe_fence(Kit *kit, const AtomicStyle *style) {
    Arena *arena = kit->arena;
    size_t choice = rng_below(kit->rng, 8);
    if (choice == 0 && !style->is_relaxed) {
        Node *order = kit_uint(kit, (uint64_t)rng_between(kit->rng, MEMORY_ACQUIRE, MEMORY_SEQ_CST));
        kit_emit(kit, node_builtin(arena, BUILTIN_atomic_work_item_fence,
                                   NODES(arena, kit_uint(kit, FENCE_GLOBAL), order, kit_uint(kit, style->scope))));
    } else if (choice == 1 && kit->control.convergent) {
        kit_emit(kit, node_builtin(arena, BUILTIN_work_group_barrier,
                                   NODES(arena, kit_uint(kit, FENCE_GLOBAL), kit_uint(kit, style->scope))));
    }
}
