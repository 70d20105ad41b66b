/* Adds a vector load at an offset that is aligned to the element alone, and stores of what it loaded. */
#include "generators/kit/record.h"
#include "generators/kit/statement.h"

enum { VECTORS = 4, SKEW = 3, ROW = VECTORS * MAX_LANES + SKEW + 1 };

/* A pointer to some way into the memory, unless the access has to be aligned as a vector. */
static Node *skewed(Kit *kit, Node *pointer, bool aligned) {
    return aligned ? pointer : node_binary(kit->arena, OP_ADD, pointer, kit_small(kit, SKEW, MAY_VARY));
}

/* Halves are kept in ushorts, since only a pointer may have the type half. */
static Node *memory_of(Kit *kit, Var *pointer, bool half) {
    Node *node = node_var(kit->arena, pointer);
    if (!half) return node;
    const Type *type = pointer->type;
    return node_cast(kit->arena, type_pointer(kit->arena, type_scalar(SCALAR_HALF), type->space, type->qualifiers),
                     node);
}

static Node *load(Kit *kit, const Type *type, bool half) {
    const Type *element = type_scalar(half ? SCALAR_USHORT : type->scalar);
    KitBuffer in = kit_buffer(kit, "in", element, ROW, rng_one_in(kit->rng, 3) ? SPACE_CONSTANT : SPACE_GLOBAL, 0);
    kit_fill(kit->rng, &kit->edit->c->buffers.at[in.buffer], kit_exact_range(element));
    bool aligned = half && type->lanes > 1 && rng_one_in(kit->rng, 2);
    Node *offset = kit_small(kit, VECTORS - 1, MAY_VARY);
    Node *pointer = skewed(kit, memory_of(kit, in.pointer, half), aligned);
    Builtin builtin = !half ? BUILTIN_vload : aligned ? BUILTIN_vloada_half : BUILTIN_vload_half;
    return node_vload(kit->arena, builtin, type->lanes, offset, pointer);
}

static void store_to_global(Kit *kit, Node *value, bool half) {
    Arena *arena = kit->arena;
    const Type *element = type_scalar(half ? SCALAR_USHORT : value->type->scalar);
    unsigned stride = value->type->lanes + 1;
    Var *out = kit_buffer(kit, "out", element, stride * kit_item_bound(kit) + 1, SPACE_GLOBAL, 0).pointer;
    bool aligned = half && value->type->lanes > 1 && rng_one_in(kit->rng, 2);
    Node *pointer = memory_of(kit, out, half);
    if (!aligned) pointer = node_binary(arena, OP_ADD, pointer, node_int(arena, (int)rng_below(kit->rng, 2)));
    Builtin builtin = !half ? BUILTIN_vstore : aligned ? BUILTIN_vstorea_half : BUILTIN_vstore_half;
    Node *store = node_builtin(arena, builtin, NODES(arena, value, kit_item(kit), pointer));
    if (half) store->rounding = (Rounding)rng_below(kit->rng, ROUND_DOWN + 1);
    kit_emit(kit, store);
}

/* Stores into a private array, and loads from it at another place. */
static Node *through_private(Kit *kit, Node *value) {
    Arena *arena = kit->arena;
    const Type *type = value->type, *array = type_array(arena, type_scalar(type->scalar), type->lanes + SKEW);
    Node *object = kit_object(kit, "array", array);
    Node *to = skewed(kit, node_clone(arena, object), false);
    kit_emit(kit, node_builtin(arena, BUILTIN_vstore, NODES(arena, value, node_int(arena, 0), to)));
    return node_vload(arena, BUILTIN_vload, type->lanes, node_int(arena, 0), skewed(kit, object, false));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    if (rng_one_in(kit.rng, 2)) {
        kit_sink(&kit, load(&kit, type_vector(SCALAR_FLOAT, kit_lanes(kit.rng)), true));
        store_to_global(&kit, kit_input(&kit, kit_floating_type(&kit), MAY_VARY, RANGE_FULL), true);
    }
    Scalar scalar = kit_type(&kit)->scalar;
    Node *value = load(&kit, type_vector(scalar, kit_vector_lanes(kit.rng)), false);
    store_to_global(&kit, rng_one_in(kit.rng, 2) ? through_private(&kit, value) : value, false);
    return kit_close_beside(&kit);
}

const Mutation mutation_type_load = {
    .name = "type-load",
    .summary = "Adds vload and vstore in each address space, and their half forms",
    .weight = 10,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
