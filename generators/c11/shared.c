/* Adds counters that work-items share. Each meets one operation only, and nobody looks at what that returns, so the
 * order of the work-items does not matter. With the scope of a group, each group has counters of its own. */
#include "generators/c11/c11.h"
#include "generators/kit/combine.h"

enum { COUNTERS = 2 };

typedef struct {
    AtomicStyle style;
    Builtin operation;
    Var *counters;
} Shared;

static Node *counter(Kit *kit, const Shared *shared, Node *index) {
    return node_binary(kit->arena, OP_ADD, node_var(kit->arena, shared->counters), index);
}

/* The same update, as kernels write one that no built-in does:
 *     T seen = 0;  while (!atomic_compare_exchange_weak(p, &seen, seen op x)) {} */
static void emit_retry_loop(Kit *kit, const Shared *shared, Node *address, Node *operand) {
    Arena *arena = kit->arena;
    Var *word = kit_let(kit, "word", address, MAY_VARY), *term = kit_let(kit, "term", operand, MAY_VARY);
    Var *seen = var_new(arena, "seen", shared->style.type, SPACE_PRIVATE);
    Node *next =
        kit_combine(kit, builtin_info(shared->operation)->combiner, node_var(arena, seen), node_var(arena, term));
    Builtin swap = rng_one_in(kit->rng, 2) ? BUILTIN_atomic_compare_exchange_weak_explicit
                                           : BUILTIN_atomic_compare_exchange_strong_explicit;
    Node *call = c11_call(kit, &shared->style, swap,
                          NODES(arena, node_var(arena, word), node_address(arena, node_var(arena, seen)), next));
    Node *loop = node_loop(arena, NODE_WHILE, node_unary(arena, OP_NOT, call), NULL);
    kit_emit(kit, node_block(arena, NODES(arena, node_declare(arena, seen, node_zero(arena, seen->type)), loop)));
}

static void guest(Kit *kit, void *context) {
    const Shared *shared = context;
    c11_maybe_fence(kit, &shared->style);
    Uniformity uniformity = rng_one_in(kit->rng, 2) ? UNIFORM : MAY_VARY;
    Node *address = counter(kit, shared, kit_small(kit, COUNTERS - 1, uniformity));
    Node *operand = kit_expression(kit, shared->style.type, rng_one_in(kit->rng, 3) ? uniformity : MAY_VARY, 1);
    if (!scalar_is_signed(shared->style.type->scalar) && rng_one_in(kit->rng, 3))
        emit_retry_loop(kit, shared, address, operand);
    else
        kit_emit(kit, c11_call(kit, &shared->style, shared->operation, NODES(kit->arena, address, operand)));
}

static void start_local(Kit *kit, Shared *shared) {
    Arena *arena = kit->arena;
    shared->counters = kit_local_memory(kit, "counters", type_atomic(shared->style.type->scalar), COUNTERS);
    if (kit->control.repeats) kit_barrier(kit, FENCE_LOCAL);
    NodeList starts = {0};
    for (int i = 0; i < COUNTERS; i++) {
        Node *value = kit_constant(kit, shared->style.type, RANGE_FULL);
        list_push(
            arena, &starts,
            node_builtin(arena, BUILTIN_atomic_init, NODES(arena, counter(kit, shared, node_int(arena, i)), value)));
    }
    kit_emit(kit, node_if(arena, node_unary(arena, OP_NOT, kit_member(kit)), node_block(arena, starts), NULL));
    kit_barrier(kit, FENCE_LOCAL);
}

static void start_global(Kit *kit, Shared *shared) {
    bool by_group = shared->style.scope == SCOPE_WORK_GROUP;
    shared->counters = c11_buffer(kit, &shared->style, COUNTERS * (by_group ? kit_group_bound(kit) : 1));
    if (!by_group) return;
    Node *first = node_binary(kit->arena, OP_MUL, kit_group(kit), node_int(kit->arena, COUNTERS));
    shared->counters = kit_let(kit, "counters", counter(kit, shared, first), UNIFORM);
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Shared shared = {.style = c11_style(&kit)};
    shared.operation = c11_pick_fetch(&kit);
    bool is_local = kit.control.convergent && rng_one_in(kit.rng, 2);
    (is_local ? start_local : start_global)(&kit, &shared);
    kit_nest_around(&kit, (Guest){guest, &shared, .needs_convergence = false});
    if (is_local) {
        kit_barrier(&kit, FENCE_LOCAL);
        Node *address = counter(&kit, &shared, kit_small(&kit, COUNTERS - 1, MAY_VARY));
        kit_sink(&kit, c11_call(&kit, &shared.style, BUILTIN_atomic_load_explicit, NODES(kit.arena, address)));
    }
    return kit_close_beside(&kit);
}

const Mutation mutation_c11_shared = {
    .name = "c11-shared",
    .summary = "Adds C11 atomic updates of shared counters, in any order with one result",
    .weight = 15,
    .optional = OPTIONAL_C11,
    .applies = kit_nest_site,
    .apply = apply,
};
