/* Work-item functions, with the bounds that the case's launches put on them. */
#include "generators/kit/geometry.h"

/* A function that is called may run in any launch. */
static bool reaches(const Kit *kit, const Launch *launch) {
    const Function *function = kit->function;
    return !function->is_kernel || function->calls || string_equal(launch->kernel, function->name);
}

static void choose_local_size(Rng *rng, Launch *launch) {
    size_t room = 64;
    for (unsigned d = 0; d < 3; d++) {
        size_t size = 1 + rng_below(rng, launch->global[d] < room ? launch->global[d] : room);
        while (launch->global[d] % size) size--;
        launch->local[d] = size;
        room /= size;
    }
    launch->driver_picks_local = false;
}

static uint64_t greatest_in(const Launch *launch, Builtin builtin, unsigned d) {
    if (builtin == BUILTIN_get_work_dim) return launch->dimensions;
    if (d >= 3) return 1;
    switch (builtin) {
    case BUILTIN_get_global_size: return launch->global[d];
    case BUILTIN_get_global_id: return launch->offset[d] + launch->global[d] - 1;
    case BUILTIN_get_global_offset: return launch->offset[d];
    case BUILTIN_get_local_size: return launch->local[d];
    case BUILTIN_get_local_id: return launch->local[d] - 1;
    case BUILTIN_get_num_groups: return (launch->global[d] - 1) / launch->local[d] + 1;
    default: return (launch->global[d] - 1) / launch->local[d];
    }
}

static uint64_t greatest(Kit *kit, Builtin builtin, unsigned dimension) {
    bool about_groups = builtin == BUILTIN_get_local_size || builtin == BUILTIN_get_local_id ||
                        builtin == BUILTIN_get_num_groups || builtin == BUILTIN_get_group_id;
    uint64_t high = 0;
    for (size_t i = 0; i < kit->edit->c->launches.count; i++) {
        Launch *launch = &kit->edit->c->launches.at[i];
        if (!reaches(kit, launch)) continue;
        if (about_groups && launch->driver_picks_local) choose_local_size(kit->rng, launch);
        uint64_t value = greatest_in(launch, builtin, dimension);
        if (value > high) high = value;
    }
    return high;
}

static unsigned dimensions(Kit *kit) {
    uint64_t count = greatest(kit, BUILTIN_get_work_dim, 0);
    return count ? (unsigned)count : 1;
}

Node *kit_query(Kit *kit, Builtin builtin, unsigned dimension, uint64_t *high) {
    uint64_t value = greatest(kit, builtin, dimension);
    if (high) *high = value;
    if (builtin == BUILTIN_get_work_dim) return node_builtin(kit->arena, builtin, (NodeList){0});
    return node_work_item(kit->arena, builtin, dimension);
}

static Node *from_zero(Kit *kit, Builtin id, unsigned d) {
    Node *index = kit_query(kit, id, d, NULL);
    if (id != BUILTIN_get_global_id || !greatest(kit, BUILTIN_get_global_offset, d)) return index;
    return node_binary(kit->arena, OP_SUB, index, node_work_item(kit->arena, BUILTIN_get_global_offset, d));
}

/* (id(2) * size(1) + id(1)) * size(0) + id(0) */
static Node *linear(Kit *kit, Builtin id, Builtin size) {
    unsigned d = dimensions(kit) - 1;
    Node *index = from_zero(kit, id, d);
    while (d-- > 0) {
        index = node_binary(kit->arena, OP_MUL, index, node_work_item(kit->arena, size, d));
        index = node_binary(kit->arena, OP_ADD, index, from_zero(kit, id, d));
    }
    return index;
}

static size_t volume(Kit *kit, Builtin size) {
    size_t product = 1;
    for (unsigned d = 0; d < 3; d++) product *= greatest(kit, size, d);
    return product ? product : 1;
}

Node *kit_item_in_full(Kit *kit) {
    return linear(kit, BUILTIN_get_global_id, BUILTIN_get_global_size);
}

Node *kit_item(Kit *kit) {
    if (!kit->item) {
        kit->item = var_new(kit->arena, "item", type_size_t, SPACE_PRIVATE);
        list_push(kit->arena, &kit->preamble, node_declare(kit->arena, kit->item, kit_item_in_full(kit)));
    }
    return node_var(kit->arena, kit->item);
}

size_t kit_item_bound(Kit *kit) {
    return volume(kit, BUILTIN_get_global_size);
}

Node *kit_member(Kit *kit) {
    return linear(kit, BUILTIN_get_local_id, BUILTIN_get_local_size);
}

size_t kit_member_bound(Kit *kit) {
    return volume(kit, BUILTIN_get_local_size);
}

Node *kit_member_count(Kit *kit) {
    Node *count = kit_query(kit, BUILTIN_get_local_size, 0, NULL);
    for (unsigned d = 1; d < dimensions(kit); d++)
        count = node_binary(kit->arena, OP_MUL, count, node_work_item(kit->arena, BUILTIN_get_local_size, d));
    return count;
}

Node *kit_group(Kit *kit) {
    return linear(kit, BUILTIN_get_group_id, BUILTIN_get_num_groups);
}

size_t kit_group_bound(Kit *kit) {
    return volume(kit, BUILTIN_get_num_groups);
}

Node *kit_id(Kit *kit, Uniformity uniformity, uint64_t *high) {
    const Builtin varying[] = {BUILTIN_get_local_id, BUILTIN_get_local_id, BUILTIN_get_global_id};
    const Builtin uniform[] = {BUILTIN_get_group_id,    BUILTIN_get_group_id,   BUILTIN_get_group_id,
                               BUILTIN_get_group_id,    BUILTIN_get_local_size, BUILTIN_get_num_groups,
                               BUILTIN_get_global_size, BUILTIN_get_local_size};
    bool varies = uniformity == MAY_VARY && !rng_one_in(kit->rng, 3);
    Builtin builtin = varies ? RNG_PICK(kit->rng, varying) : RNG_PICK(kit->rng, uniform);
    unsigned choices = rng_one_in(kit->rng, 12) ? 3 : dimensions(kit);
    return kit_query(kit, builtin, (unsigned)rng_below(kit->rng, choices), high);
}
