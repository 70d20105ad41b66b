/* Finds inputs for dense code. A wrong fold often shows for one value of its operand alone, and a random input seldom
 * gives an operation deep in the code that value. So this is a small fuzzer of its own: it changes inputs that it has,
 * and keeps first those that put some operation's result on a boundary where that result has not been yet. */
#include "generators/dense/dataflow.h"

#include "generators/kit/constant.h"

#include <string.h>

enum { TRIES_A_ROW = 3 };

typedef LIST(uint64_t *) RowList;

typedef struct {
    Dataflow *flow;
    Evaluation evaluation;
    NodeList operations; /* each has its index here, plus one, as its id for the time being */
    RowList boundary, plain;
    const uint64_t *latest; /* the row that the probes saw last, if it was defined */
} Search;

uint64_t dense_input_bits(Rng *rng, const DenseInput *input) {
    Scalar scalar = input->var->type->scalar;
    if (scalar_is_floating(scalar)) return kit_bits(rng, scalar, input->spare_bits ? RANGE_FULL : RANGE_SMALL);
    uint64_t bits = rng_one_in(rng, 3) ? scalar_wrap(scalar, rng_next(rng)) : kit_bits(rng, scalar, RANGE_FULL);
    return scalar_is_signed(scalar) ? (uint64_t)((int64_t)bits >> input->spare_bits) : bits >> input->spare_bits;
}

static void list_operations(Search *search, Node *node) {
    if (node_is_expression(node) && node_child_count(node) > 0 && node->kind != NODE_ASSIGN) {
        list_push(search->flow->arena, &search->operations, node);
        node->id = (uint32_t)search->operations.count;
    }
    for (size_t i = 0; i < node_child_count(node); i++) list_operations(search, node_child(node, i));
}

static void try_row(Search *search, uint64_t *row) {
    Dataflow *flow = search->flow;
    Evaluation *evaluation = &search->evaluation;
    for (unsigned i = 0; i < flow->input_lanes; i++) evaluation->variables[i] = (Lane){.bits = row[i]};
    evaluation->found_boundary = false;
    search->latest = evaluate_statements(evaluation, flow->code, 0) ? row : NULL;
    if (search->latest) list_push(flow->arena, evaluation->found_boundary ? &search->boundary : &search->plain, row);
}

static const uint64_t *draw_row(Search *search) {
    Rng *rng = search->flow->rng;
    const RowList *list = search->plain.count && rng_one_in(rng, 2) ? &search->plain : &search->boundary;
    if (!list->count) list = &search->plain;
    return list->at[rng_below(rng, list->count)];
}

/* Many results follow an input one for one, at least nearby. So the input is moved by what the result lacks. */
static uint64_t aimed(Search *search, uint64_t bits) {
    Rng *rng = search->flow->rng;
    const Node *node = search->operations.at[rng_below(rng, search->operations.count)];
    uint64_t now = search->evaluation.probes[node->id].last, wanted = boundary_value(rng_next(rng));
    if (node->kind == NODE_BINARY && op_is_comparison(node->op)) wanted = (uint64_t)rng_between(rng, -1, 1);
    size_t way = rng_below(rng, 4);
    return way == 0 ? bits ^ now ^ wanted : way == 1 ? bits + now - wanted : bits + wanted - now;
}

static uint64_t *changed_row(Search *search) {
    Dataflow *flow = search->flow;
    Rng *rng = flow->rng;
    bool aims = search->latest && search->operations.count && rng_one_in(rng, 3);
    uint64_t *row = arena_copy(flow->arena, aims ? search->latest : draw_row(search), flow->input_lanes * sizeof *row);
    for (size_t changes = aims ? 1 : 1 + rng_below(rng, flow->inputs.count); changes > 0; changes--) {
        const DenseInput *input = &flow->inputs.at[rng_below(rng, flow->inputs.count)];
        const Type *type = input->var->type;
        size_t lane = aims ? type->lanes - 1 : rng_below(rng, type->lanes), way = rng_below(rng, 8);
        uint64_t *bits = &row[input->var->id + lane];
        if (type_is_floating(type) || (!aims && way < 4)) {
            *bits = dense_input_bits(rng, input);
            continue;
        }
        if (aims)
            *bits = aimed(search, *bits);
        else if (way == 4)
            *bits = row[rng_below(rng, flow->input_lanes)];
        else if (way == 5)
            *bits += (uint64_t)rng_between(rng, -2, 2);
        else
            *bits = boundary_value(rng_next(rng));
        *bits = scalar_wrap(type->scalar, *bits);
    }
    return row;
}

const uint64_t *dense_inputs_find(Dataflow *flow, size_t count) {
    Arena *arena = flow->arena;
    size_t width = flow->input_lanes;
    Search search = {.flow = flow, .evaluation = {.mode = flow->mode}};
    for (size_t i = 0; i < flow->code.count; i++) list_operations(&search, flow->code.at[i]);
    search.evaluation.probes = NEW_ARRAY(arena, Probe, search.operations.count + 1);
    search.evaluation.variables = arena_copy(arena, dataflow_sample(flow), flow->used_lanes * sizeof(Lane));

    for (unsigned s = 0; s < SAMPLES; s++) {
        if (!(flow->defined >> s & 1)) continue;
        uint64_t *row = NEW_ARRAY(arena, uint64_t, width);
        for (size_t i = 0; i < width; i++) row[i] = flow->samples[s][i].bits;
        try_row(&search, row);
    }
    for (size_t tries = 0; tries < TRIES_A_ROW * count && search.boundary.count < count; tries++)
        try_row(&search, changed_row(&search));
    for (size_t i = 0; i < search.operations.count; i++) search.operations.at[i]->id = 0;

    RowList rows = search.boundary;
    for (size_t i = 0; i < search.plain.count; i++) list_push(arena, &rows, search.plain.at[i]);
    uint64_t *bits = NEW_ARRAY(arena, uint64_t, count * width);
    for (size_t r = 0; r < count; r++) memcpy(bits + r * width, rows.at[r % rows.count], width * sizeof *bits);
    return bits;
}
