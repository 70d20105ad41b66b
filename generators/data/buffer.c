/* Adds structs that are read from one address space, changed, and written whole to another. */
#include "generators/kit/record.h"
#include "generators/kit/statement.h"

#include <string.h>

enum { INPUTS = 3 };

static Var *record_buffer(Kit *kit, const Type *type, size_t count, Space space, bool filled) {
    Case *c = kit->edit->c;
    size_t size = type_size(type), buffer = case_add_buffer(kit->arena, c, "records", SCALAR_UCHAR, count * size);
    for (size_t i = 0; filled && i < count; i++)
        memcpy(c->buffers.at[buffer].data + i * size, kit_object_bytes(kit, type), size);
    return kit_parameter(kit, c->buffers.at[buffer].name, type_pointer(kit->arena, type, space, 0),
                         (Argument){.kind = ARGUMENT_BUFFER, .buffer = buffer});
}

/* Each work-item writes its own element, and reads the group's first. */
static Node *through_local(Kit *kit, Node *value) {
    Arena *arena = kit->arena;
    Var *tile = kit_local_memory(kit, "tile", value->type, kit_member_bound(kit));
    if (kit->control.repeats) kit_barrier(kit, FENCE_LOCAL);
    Node *own = node_index(arena, node_var(arena, tile), kit_member(kit));
    kit_emit(kit, node_assign(arena, OP_NONE, own, value));
    kit_update(kit, own);
    kit_barrier(kit, FENCE_LOCAL);
    return node_index(arena, node_var(arena, tile), rng_one_in(kit->rng, 2) ? node_int(arena, 0) : kit_member(kit));
}

static bool apply(Edit *edit, Node *site) {
    enum { MOST_LOCAL_BYTES = 8192, MOST_GLOBAL_BYTES = 32768 };
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    const Type *type = kit_record_type(&kit, false);
    Var *in = record_buffer(&kit, type, INPUTS, rng_one_in(kit.rng, 3) ? SPACE_CONSTANT : SPACE_GLOBAL, true);
    Node *object = node_index(arena, node_var(arena, in), kit_small(&kit, INPUTS - 1, MAY_VARY));
    if (rng_one_in(kit.rng, 2)) {
        object = node_var(arena, kit_let(&kit, "s", object, MAY_VARY));
        kit_update(&kit, object);
    }
    if (kit.control.convergent && rng_one_in(kit.rng, 3) &&
        kit_member_bound(&kit) * type_size(type) <= MOST_LOCAL_BYTES)
        object = through_local(&kit, object);
    if (rng_one_in(kit.rng, 2) && kit_item_bound(&kit) * type_size(type) <= MOST_GLOBAL_BYTES) {
        Var *out = record_buffer(&kit, type, kit_item_bound(&kit), SPACE_GLOBAL, false);
        Node *own = node_index(arena, node_var(arena, out), kit_item(&kit));
        kit_emit(&kit, node_assign(arena, OP_NONE, own, object));
        kit_update(&kit, own);
    } else {
        kit_sink(&kit, object);
    }
    return kit_close_beside(&kit);
}

const Mutation mutation_data_buffer = {
    .name = "data-buffer",
    .summary = "Adds an array of structs in global, constant or local memory",
    .weight = 12,
    .applies = kit_site,
    .apply = apply,
};
