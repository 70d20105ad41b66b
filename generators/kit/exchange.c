/* Barriers, and exchanges through shared memory. An exchange alternates two phases with a barrier between them:
 * each work-item writes its own element, then any may read any element of its group. */
#include "generators/kit/statement.h"

void kit_barrier(Kit *kit, unsigned fences) {
    const unsigned usual[] = {FENCE_LOCAL, FENCE_LOCAL, FENCE_GLOBAL, FENCE_LOCAL | FENCE_GLOBAL};
    if (!fences || rng_one_in(kit->rng, 6)) fences |= RNG_PICK(kit->rng, usual);
    kit_member_bound(kit); /* a barrier is about groups, so their size must be known */
    kit_emit(kit, node_barrier(kit->arena, fences));
    kit->barriers++;
}

typedef struct {
    Var *memory;
    unsigned fence;
    Var *own;        /* this work-item's index */
    uint64_t extent; /* the group's size along the line that peers are on, if it is spelled as a number; else 0 */
    bool in_rows;    /* `own` counts from the start of the group's row, which need not be 0 */
} Tile;

static bool has_one_group_width(Kit *kit, uint64_t width) {
    const Case *c = kit->edit->c;
    for (size_t i = 0; i < c->launches.count; i++)
        if (!c->launches.at[i].driver_picks_local && c->launches.at[i].local[0] != width) return false;
    return true;
}

static Tile add_tile(Kit *kit, const Type *type) {
    Tile tile = {.fence = rng_one_in(kit->rng, 5) ? FENCE_GLOBAL : FENCE_LOCAL};
    Node *own = tile.fence == FENCE_LOCAL ? kit_member(kit) : kit_item(kit);
    tile.in_rows = !node_is_builtin(own, BUILTIN_get_local_id);
    tile.memory = tile.fence == FENCE_LOCAL
                      ? kit_local_memory(kit, "tile", type, kit_member_bound(kit))
                      : kit_buffer(kit, "shared", type, kit_item_bound(kit), SPACE_GLOBAL, 0).pointer;
    const Type *index_types[] = {type_int, type_uint, type_size_t};
    tile.own = kit_let(kit, "own", node_coerce(kit->arena, RNG_PICK(kit->rng, index_types), own), SPREAD_ANY);
    kit_query(kit, BUILTIN_get_local_size, 0, &tile.extent);
    if (rng_one_in(kit->rng, 2) || !has_one_group_width(kit, tile.extent)) tile.extent = 0;
    return tile;
}

static Node *column(Kit *kit, const Tile *tile) {
    return tile->in_rows ? node_work_item(kit->arena, BUILTIN_get_local_id, 0) : node_var(kit->arena, tile->own);
}

static Node *peer_column(Kit *kit, const Tile *tile) {
    Arena *arena = kit->arena;
    Node *width = tile->extent ? node_int(arena, (int)tile->extent) : node_work_item(arena, BUILTIN_get_local_size, 0);
    Node *own = column(kit, tile);
    switch (rng_below(kit->rng, 8)) {
    case 0: return node_int(arena, 0);
    case 1: return node_binary(arena, OP_DIV, own, node_int(arena, 2));
    case 2: return node_binary(arena, OP_REM, kit_small(kit, 15, SPREAD_ANY), width);
    case 3:
    case 4:
    case 5: return node_binary(arena, OP_SUB, node_binary(arena, OP_SUB, width, node_int(arena, 1)), own);
    default: {
        Node *distance = node_int(arena, 1 + (int)rng_below(kit->rng, 3));
        return node_binary(arena, OP_REM, node_binary(arena, OP_ADD, own, distance), width);
    }
    }
}

static Node *peer_element(Kit *kit, const Tile *tile) {
    Arena *arena = kit->arena;
    Node *index = peer_column(kit, tile);
    if (tile->in_rows)
        index = node_binary(arena, OP_ADD, node_binary(arena, OP_SUB, node_var(arena, tile->own), column(kit, tile)),
                            index);
    return node_index(arena, node_var(arena, tile->memory), index);
}

static Node *own_element(Kit *kit, const Tile *tile) {
    return node_index(kit->arena, node_var(kit->arena, tile->memory), node_var(kit->arena, tile->own));
}

static void publish(Kit *kit, const Tile *tile, Node *value) {
    Node *store = node_assign(kit->arena, OP_NONE, own_element(kit, tile), value);
    kit_emit(kit, store);
    if (rng_one_in(kit->rng, 5)) { /* some work-items think again */
        Node *cond = kit_condition(kit, TRUTH_DIVERGENT), *other = kit_operand(kit, value->type, SPREAD_ANY);
        kit_emit(kit, node_if(kit->arena, cond, node_assign(kit->arena, OP_NONE, own_element(kit, tile), other), NULL));
    }
    kit_barrier(kit, tile->fence);
}

void kit_exchange(Kit *kit, const Type *type) {
    Arena *arena = kit->arena;
    Tile tile = add_tile(kit, type);
    Node *first = kit_input(kit, type, SPREAD_ANY, kit_exact_range(type));
    if (rng_one_in(kit->rng, 2)) first = kit_operate(kit, OP_ADD, first, kit_operand(kit, type, SPREAD_ANY));
    publish(kit, &tile, first);
    while (rng_one_in(kit->rng, 3)) {
        Node *held = node_var(arena, kit_let(kit, "held", peer_element(kit, &tile), SPREAD_ANY));
        kit_barrier(kit, tile.fence);
        if (rng_one_in(kit->rng, 2)) held = kit_operate(kit, OP_ADD, held, kit_operand(kit, type, SPREAD_ANY));
        publish(kit, &tile, held);
    }
    Node *last = rng_one_in(kit->rng, 6) ? own_element(kit, &tile) : peer_element(kit, &tile);
    bool holds = rng_one_in(kit->rng, 3);
    if (holds)
        last = node_var(arena, kit_let(kit, "held", last, SPREAD_ANY));
    else
        kit_consume(kit, last);
    /* The next time round, writes must wait for these reads. */
    if (holds || kit->control.repeats) kit_barrier(kit, tile.fence);
    if (holds) kit_consume(kit, last);
}
