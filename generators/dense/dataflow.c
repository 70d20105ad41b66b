/* Grows the statements, stores what would otherwise die, and puts the whole in a kernel. */
#include "generators/dense/dataflow.h"

#include "generators/kit/expression.h"

#include <string.h>

enum {
    LEAST_OPERATIONS = 20,
    MOST_OPERATIONS = 72,
    MOST_OUTPUTS = 12,
    ROWS = 256,
    DEEPEST = 2,
    /* Each undefined sample narrows the inputs that are left for the rest of the code. */
    FEWEST_SAMPLES = 20,
    TRIES = 4,
};

/* Samples */

static unsigned count_of(uint64_t samples) {
    return (unsigned)__builtin_popcountll(samples);
}

static Evaluation evaluation_on(const Dataflow *flow, Lane *sample) {
    return (Evaluation){.mode = flow->mode, .variables = sample};
}

Lane *dataflow_sample(Dataflow *flow) {
    size_t index;
    do index = rng_below(flow->rng, SAMPLES);
    while (!(flow->defined >> index & 1));
    return flow->samples[index];
}

static bool are_enough(const Dataflow *flow, uint64_t defined) {
    return count_of(defined) >= FEWEST_SAMPLES && 3 * count_of(defined) >= 2 * count_of(flow->defined);
}

/* With a `result`, the values are kept in that variable. */
static uint64_t try_expression(Dataflow *flow, const Node *expression, const Var *result) {
    if (!type_is_numeric(expression->type)) return 0;
    uint64_t defined = flow->defined, seen[SAMPLES], commonest = 0;
    unsigned count = 0, lead = 0, others = 0;
    for (unsigned i = 0; i < SAMPLES; i++) {
        if (!(defined >> i & 1)) continue;
        Lane lanes[MAX_LANES];
        Evaluation evaluation = evaluation_on(flow, flow->samples[i]);
        if (!evaluate_expression(&evaluation, expression, lanes)) {
            defined &= ~(1ULL << i);
            if (!are_enough(flow, defined)) return 0;
            continue;
        }
        if (result) memcpy(flow->samples[i] + result->id, lanes, result->type->lanes * sizeof(Lane));
        /* Boyer and Moore's majority vote. */
        if (lead == 0) commonest = lanes[0].bits;
        lead = lanes[0].bits == commonest ? lead + 1 : lead - 1;
        seen[count++] = lanes[0].bits;
    }
    for (unsigned i = 0; i < count; i++) others += seen[i] != commonest;
    /* A condition may be rarely true, but all that follows from a value that hardly varies is as good as constant. */
    return others > (result ? count / 4 : 0) ? defined : 0;
}

uint64_t dataflow_try(Dataflow *flow, const Node *expression) {
    return try_expression(flow, expression, NULL);
}

/* The samples on which the innermost block is defined from its statement `first` on. */
static uint64_t run_from(Dataflow *flow, size_t first) {
    uint64_t defined = flow->defined;
    for (unsigned i = 0; i < SAMPLES; i++) {
        Evaluation evaluation = evaluation_on(flow, flow->samples[i]);
        if (defined >> i & 1 && !evaluate_statements(&evaluation, flow->code, first)) defined &= ~(1ULL << i);
    }
    return defined;
}

/* Variables */

/* Its id is its place in a sample, until the program is resolved. The place is taken when it is offered. */
static Var *variable_new(Dataflow *flow, const char *name, const Type *type) {
    Var *var = var_new(flow->arena, name, type, SPACE_PRIVATE);
    var->id = flow->used_lanes;
    return var;
}

static void offer(Dataflow *flow, Var *var) {
    flow->used_lanes += var->type->lanes;
    list_push(flow->arena, &flow->values, (DenseValue){.var = var, .ready = flow->code.count});
}

static void mark_used(Dataflow *flow, const Node *node) {
    for (size_t i = 0; node->kind == NODE_VAR && i < flow->values.count; i++)
        flow->values.at[i].used |= flow->values.at[i].var == node->var;
    for (size_t i = 0; i < node_child_count(node); i++) mark_used(flow, node_child(node, i));
}

static void emit(Dataflow *flow, Node *statement) {
    mark_used(flow, statement);
    list_push(flow->arena, &flow->code, statement);
}

/* Only for a branch or a loop, which is tried on the samples once it is whole. */
static Var *declare(Dataflow *flow, const char *name, Node *init) {
    Var *var = variable_new(flow, name, init->type);
    emit(flow, node_declare(flow->arena, var, init));
    (void)run_from(flow, flow->code.count - 1);
    offer(flow, var);
    return var;
}

/* Statements */

static void add_operation(Dataflow *flow) {
    const Operation *operation = NULL;
    for (unsigned tries = 0; tries < TRIES * TRIES; tries++) {
        /* A row gets several tries, or those that are often undefined would be rare. */
        if (tries % TRIES == 0) operation = flow->operations.at[rng_below(flow->rng, flow->operations.count)];
        Node *value = operation_write(flow, operation);
        Var *var = variable_new(flow, "v", value->type);
        uint64_t defined = value->kind == NODE_VAR ? 0 : try_expression(flow, value, var);
        if (!defined) continue;
        flow->defined = defined;
        emit(flow, node_declare(flow->arena, var, value));
        offer(flow, var);
        return;
    }
}

static void add_statement(Dataflow *flow, unsigned depth);

static const Type *integer_type(Dataflow *flow, unsigned lanes) {
    return type_vector(flow->scalars.at[rng_below(flow->rng, flow->scalars.count)], lanes);
}

/* The variables that a branch or a loop assigns, and so carries out. */
static VarList declare_carried(Dataflow *flow) {
    VarList carried = {0};
    for (size_t count = 1 + rng_below(flow->rng, 2); count > 0; count--) {
        const Type *type = integer_type(flow, flow->lanes);
        list_push(flow->arena, &carried, declare(flow, "carried", operation_operand(flow, type)));
    }
    return carried;
}

static Node *jump(Dataflow *flow) {
    Node *cond = operation_condition(flow);
    return node_if(flow->arena, cond, node_new(flow->arena, rng_one_in(flow->rng, 3) ? NODE_CONTINUE : NODE_BREAK),
                   NULL);
}

/* The newest value, with those since `first` that nothing has used, since they are about to go out of scope. */
static Node *gathered(Dataflow *flow, const Type *type, size_t first) {
    size_t last = flow->values.count - 1;
    Node *value = kit_reshape(flow->kit, type, node_var(flow->arena, flow->values.at[last].var));
    for (size_t i = first; i < last; i++) {
        if (flow->values.at[i].used) continue;
        Node *other = kit_reshape(flow->kit, type, node_var(flow->arena, flow->values.at[i].var));
        value = node_binary(flow->arena, OP_XOR, value, other);
    }
    return value;
}

/* A few statements for each carried variable, and its new value. They are tried as if they ran once on each sample. */
static Node *body(Dataflow *flow, VarList carried, bool of_loop, unsigned depth) {
    NodeList outer = flow->code;
    size_t values = flow->values.count;
    flow->code = (NodeList){0};
    for (size_t i = 0; i < carried.count; i++) {
        for (size_t count = 1 + rng_below(flow->rng, 3); count > 0; count--) add_statement(flow, depth + 1);

        if (of_loop && rng_one_in(flow->rng, 4)) emit(flow, jump(flow));
        emit(flow, node_assign(flow->arena, OP_NONE, node_var(flow->arena, carried.at[i]),
                               gathered(flow, carried.at[i]->type, values)));
    }
    Node *block = node_block(flow->arena, flow->code);
    flow->code = outer;
    flow->values.count = values;
    return block;
}

static Node *branch(Dataflow *flow, VarList carried, unsigned depth) {
    Node *cond = operation_condition(flow), *then = body(flow, carried, false, depth);
    return node_if(flow->arena, cond, then, rng_one_in(flow->rng, 2) ? body(flow, carried, false, depth) : NULL);
}

/* for (T i = 0; i < bound; i = i + 1), or downward, or with a longer step. The counter is used after the loop too. */
static Node *loop(Dataflow *flow, VarList carried, unsigned depth) {
    Arena *arena = flow->arena;
    const Type *type = integer_type(flow, 1);
    Node *bound = node_int(arena, depth || rng_one_in(flow->rng, 2) ? 3 : 7), *zero = node_int(arena, 0);
    if (rng_one_in(flow->rng, 3))
        bound->bits = 2 + rng_below(flow->rng, bound->bits);
    else
        bound = node_binary(arena, OP_AND, operation_operand(flow, type), bound);
    bool down = rng_one_in(flow->rng, 4);
    Var *counter = declare(flow, "i", node_coerce(arena, type, down ? bound : zero));
    Op test = down ? (rng_one_in(flow->rng, 2) ? OP_GT : OP_NE) : rng_one_in(flow->rng, 4) ? OP_LE : OP_LT;
    Node *cond = node_binary(arena, test, node_var(arena, counter), down ? zero : bound);
    Node *stride = node_int(arena, !down && rng_one_in(flow->rng, 5) ? 2 : 1);
    Node *next = node_binary(arena, down ? OP_SUB : OP_ADD, node_var(arena, counter), stride);
    Node *step = node_assign(arena, OP_NONE, node_var(arena, counter), next);
    return node_for(arena, NULL, cond, step, body(flow, carried, true, depth));
}

/* A branch or a loop is dropped whole if it is undefined on too many samples. */
static void add_control(Dataflow *flow, bool is_loop, unsigned depth) {
    size_t first = flow->code.count, values = flow->values.count;
    uint64_t defined = flow->defined;
    VarList carried = declare_carried(flow);
    Node *control = is_loop ? loop(flow, carried, depth) : branch(flow, carried, depth);
    bool is_valid = type_is_numeric(control->cond->type);
    emit(flow, control);
    flow->defined = defined;
    defined = is_valid ? run_from(flow, first) : 0;
    if (!are_enough(flow, defined)) {
        flow->code.count = first;
        flow->values.count = values;
        return;
    }
    flow->defined = defined;
    for (size_t i = values; i < flow->values.count; i++) {
        flow->values.at[i].used = i >= values + carried.count && !rng_one_in(flow->rng, 3);
        flow->values.at[i].ready = flow->code.count;
    }
}

static void add_statement(Dataflow *flow, unsigned depth) {
    const DenseStyle *style = flow->style;
    size_t percent = depth < DEEPEST && flow->operations_left > 0 ? rng_below(flow->rng, 100) : 100;
    if (flow->operations_left > 0) flow->operations_left--;
    if (percent < style->branches + style->loops)
        add_control(flow, percent < style->loops, depth);
    else
        add_operation(flow);
}

/* Outputs */

static bool lanes_differ(const Lane *a, const Lane *b, const Var *var) {
    for (unsigned i = 0; i < var->type->lanes; i++)
        if (a[var->id + i].bits != b[var->id + i].bits) return true;
    return false;
}

/* Whether an output mostly shows it when the value is another. */
static bool reaches_output(Dataflow *flow, const DenseValue *value, VarList outputs, Lane *changed) {
    const Var *var = value->var;
    for (unsigned tries = 0; tries < TRIES && value->used; tries++) {
        const Lane *sample = dataflow_sample(flow), *other = dataflow_sample(flow);
        for (unsigned again = 0; again < TRIES && !lanes_differ(sample, other, var); again++)
            other = dataflow_sample(flow);
        memcpy(changed, sample, flow->used_lanes * sizeof(Lane));
        memcpy(changed + var->id, other + var->id, var->type->lanes * sizeof(Lane));
        Evaluation evaluation = evaluation_on(flow, changed);
        if (!evaluate_statements(&evaluation, flow->code, value->ready)) continue;
        for (size_t i = 0; i < outputs.count; i++)
            if (lanes_differ(sample, changed, outputs.at[i])) return true;
    }
    return false;
}

/* Last values first, since storing one keeps alive all that led to it. */
static VarList choose_outputs(Dataflow *flow) {
    VarList outputs = {0};
    Lane *scratch = NEW_ARRAY(flow->arena, Lane, flow->used_lanes);
    for (size_t i = flow->values.count; flow->values.at[--i].ready > 0 && outputs.count < MOST_OUTPUTS;)
        if (!reaches_output(flow, &flow->values.at[i], outputs, scratch))
            list_push(flow->arena, &outputs, flow->values.at[i].var);
    return outputs;
}

/* The whole */

static void choose_types(Dataflow *flow) {
    Rng *rng = flow->rng;
    for (size_t count = 2 + rng_below(rng, 4); count > 0; count--) {
        /* Hardware is mostly 32 bits wide, and has the most special instructions for that. */
        Scalar scalar = rng_one_in(rng, 4) ? scalar_integer(4, rng_one_in(rng, 2)) : kit_integer_scalar(rng);
        list_push(flow->arena, &flow->scalars, scalar);
    }
    flow->floating = flow->style->halves ? SCALAR_HALF : kit_floating_scalar(flow->kit);
    flow->lanes = flow->style->operations[OPERATION_VECTOR] ? kit_vector_lanes(rng) : 1;
}

static void add_inputs(Dataflow *flow) {
    Rng *rng = flow->rng;
    for (size_t count = 3 + rng_below(rng, 2); count > 0; count--) {
        const Type *type = integer_type(flow, flow->lanes);
        if (flow->style->operations[OPERATION_FLOAT] && rng_one_in(rng, 2))
            type = type_vector(flow->floating, flow->lanes);
        DenseInput input = {.var = variable_new(flow, "v", type)};
        if (rng_one_in(rng, 4)) input.spare_bits = (unsigned)rng_between(rng, 1, scalar_bits(type->scalar) / 2);
        for (unsigned i = 0; i < SAMPLES * type->lanes; i++)
            flow->samples[i % SAMPLES][input.var->id + i / SAMPLES].bits = dense_input_bits(rng, &input);
        list_push(flow->arena, &flow->inputs, input);
        offer(flow, input.var);
    }
    flow->input_lanes = flow->used_lanes;

    /* A GPU keeps an argument in other registers than a load, and has other instructions for it. */
    if (!rng_one_in(rng, 3)) return;
    const Type *type = integer_type(flow, 1);
    uint64_t bits = kit_bits(rng, type->scalar, RANGE_FULL);
    Var *argument = kit_argument(flow->kit, type, bits)->var;
    argument->id = flow->used_lanes;
    for (unsigned i = 0; i < SAMPLES; i++) flow->samples[i][argument->id].bits = bits;
    offer(flow, argument);
    flow->values.at[flow->values.count - 1].used = true;
}

static Node *element(Kit *kit, const KitBuffer *buffer, Var *row) {
    return node_index(kit->arena, node_var(kit->arena, buffer->pointer), node_var(kit->arena, row));
}

static void emit_loads(Dataflow *flow, Var *row, size_t rows) {
    Kit *kit = flow->kit;
    const uint64_t *bits = dense_inputs_find(flow, rows);

    for (size_t i = 0; i < flow->inputs.count; i++) {
        Var *var = flow->inputs.at[i].var;
        const Type *type = var->type;
        KitBuffer added = kit_buffer(kit, "in", type, rows, SPACE_GLOBAL, 0);
        Buffer *buffer = &kit->edit->c->buffers.at[added.buffer];
        for (size_t r = 0; r < rows; r++)
            for (unsigned lane = 0; lane < type->lanes; lane++)
                scalar_store(type->scalar, buffer->data + r * type_size(type) + lane * scalar_size(type->scalar),
                             bits[r * flow->input_lanes + var->id + lane]);
        kit_emit(kit, node_declare(kit->arena, var, element(kit, &added, row)));
    }
}

bool dense_emit(Kit *kit, const DenseStyle *style, Var *row, size_t *rows) {
    Dataflow flow = {.kit = kit, .arena = kit->arena, .rng = kit->rng, .style = style, .defined = UINT64_MAX};
    flow.mode = float_mode_of(kit->edit->c, false);
    choose_types(&flow);
    operations_choose(&flow);
    /* A GPU's compiler takes vectors apart, so each lane costs it as much as a scalar. */
    flow.operations_left = (unsigned)rng_between(flow.rng, LEAST_OPERATIONS, MOST_OPERATIONS) / (1 + flow.lanes / 4);
    /* A statement declares up to three variables. Inputs, and the blocks that are open at the end, take the rest. */
    size_t lanes = (3 * (size_t)flow.operations_left + 32) * flow.lanes;
    for (unsigned i = 0; i < SAMPLES; i++) flow.samples[i] = NEW_ARRAY(flow.arena, Lane, lanes);
    add_inputs(&flow);
    while (flow.operations_left > 0) add_statement(&flow, 0);
    VarList outputs = choose_outputs(&flow);
    if (!outputs.count) return false;

    if (*rows == 0) *rows = flow.lanes == 1 ? ROWS : flow.lanes <= 4 ? ROWS / 2 : ROWS / 8;
    emit_loads(&flow, row, *rows);
    for (size_t i = 0; i < flow.code.count; i++) kit_emit(kit, flow.code.at[i]);
    for (size_t i = 0; i < outputs.count; i++) {
        KitBuffer buffer = kit_buffer(kit, "out", outputs.at[i]->type, *rows, SPACE_GLOBAL, 0);
        kit_emit(kit,
                 node_assign(kit->arena, OP_NONE, element(kit, &buffer, row), node_var(kit->arena, outputs.at[i])));
    }
    return true;
}

bool dense_site(const Edit *edit, const Node *site) {
    if (!kit_convergent_site(edit, site) || !site->function->is_kernel || site->function->calls) return false;
    return !node_enclosing_loop(site) && edit_trace(edit, site)->runs == edit_trace(edit, site->function->body)->runs;
}

bool dense_insert(Edit *edit, Node *site, const DenseStyle *style) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    Var *row = var_new(arena, "row", type_size_t, SPACE_PRIVATE);
    size_t items = kit_item_bound(&kit), rows = items >= ROWS ? items : 0;
    Node *first = node_declare(arena, row, kit_item_in_full(&kit));
    if (rows) kit_emit(&kit, first);
    KitScope scope = kit_enter(&kit);
    if (!dense_emit(&kit, style, row, &rows)) return false;
    Node *code = kit_leave(&kit, scope);
    if (items < ROWS)
        code = node_for(arena, first, node_binary(arena, OP_LT, node_var(arena, row), node_int(arena, (int)rows)),
                        node_assign(arena, OP_ADD, node_var(arena, row), node_int(arena, (int)items)), code);
    kit_emit(&kit, code);
    return kit_close_beside(&kit);
}
