/* Adds one or two counted loops with run-time bounds and a body of one line: a sum over the counters, a reduction or a
 * search over an input, or a fill or a copy of a private array. */
#include "generators/kit/record.h"
#include "generators/kit/statement.h"

enum { LENGTH = 24 };

typedef struct {
    Var *total, *input, *array; /* the last two hold LENGTH + 1 values of the first's type */
    Var *counter;
} Series;

static Node *at_counter(Kit *kit, const Series *series, Var *memory) {
    return node_index(kit->arena, node_var(kit->arena, memory), node_var(kit->arena, series->counter));
}

static Node *term(Kit *kit, const Series *series) {
    const Type *type = series->total->type;
    Node *counter = kit_reshape(kit, type, node_var(kit->arena, series->counter));
    switch (rng_below(kit->rng, 5)) {
    case 0: return counter;
    case 1: return kit_operate(kit, OP_ADD, counter, kit_operand(kit, type, MAY_VARY));
    case 2: return kit_operate(kit, OP_MUL, counter, kit_operand(kit, type, MAY_VARY));
    case 3: return kit_operate(kit, OP_MUL, at_counter(kit, series, series->input), kit_operand(kit, type, MAY_VARY));
    default: return at_counter(kit, series, series->input);
    }
}

static Node *body(Kit *kit, const Series *series) {
    Arena *arena = kit->arena;
    Node *total = node_var(arena, series->total), *old = node_var(arena, series->total), *value = term(kit, series);
    size_t choice = rng_below(kit->rng, 8);
    if (series->array) {
        if (choice < 3) value = choice == 0 ? node_zero(arena, value->type) : old;
        return node_assign(arena, OP_NONE, at_counter(kit, series, series->array), value);
    }
    if (choice == 0)
        return node_assign(arena, OP_NONE, total, node_builtin(arena, BUILTIN_max, NODES(arena, old, value)));
    if (choice == 1 && value->type->lanes == 1)
        return node_if(arena, node_binary(arena, OP_GT, at_counter(kit, series, series->input), old),
                       node_block(arena, NODES(arena, node_assign(arena, OP_NONE, total, value),
                                               rng_one_in(kit->rng, 2) ? node_new(arena, NODE_BREAK) : NULL)),
                       NULL);
    Op op = choice == 2 && type_is_integer(value->type) ? OP_XOR : OP_ADD;
    return node_assign(arena, OP_NONE, total, kit_operate(kit, op, old, value));
}

static void add_loops(Kit *kit, Series *series, unsigned depth) {
    Uniformity uniformity = rng_one_in(kit->rng, 2) ? UNIFORM : MAY_VARY;
    Node *bound = rng_one_in(kit->rng, 2) ? kit_argument(kit, type_uint, 1 + rng_below(kit->rng, LENGTH))
                                          : kit_small(kit, LENGTH, uniformity);
    KitLoop loop = kit_loop_begin(kit, bound, LENGTH, uniformity);
    series->counter = loop.counter;
    if (depth > 1)
        add_loops(kit, series, depth - 1);
    else
        kit_emit(kit, body(kit, series));
    kit_loop_end(kit, loop);
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    const Type *type = rng_one_in(kit.rng, 3) ? type_uint : kit_type(&kit);
    if (type->lanes > 4) type = type_scalar(type->scalar);
    KitBuffer input = kit_buffer(&kit, "in", type, LENGTH + 1, SPACE_GLOBAL, QUAL_CONST);
    kit_fill(kit.rng, &edit->c->buffers.at[input.buffer], kit_exact_range(type));
    Series series = {.input = input.pointer, .total = kit_variable(&kit, type, MAY_VARY)};
    if (rng_one_in(kit.rng, 4)) series.array = kit_object(&kit, "array", type_array(kit.arena, type, LENGTH + 1))->var;
    add_loops(&kit, &series, kit.control.runs <= 64 && rng_one_in(kit.rng, 4) ? 2 : 1);
    for (int i = 0; series.array && i < 3; i++) kit_sink(&kit, kit_access(&kit, series.array, MAY_VARY));
    return kit_close_beside(&kit);
}

const Mutation mutation_arith_series = {
    .name = "arith-series",
    .summary = "Adds a simple loop that an optimiser can close, vectorise or turn into a fill or a copy",
    .weight = 12,
    .applies = kit_site,
    .apply = apply,
};
