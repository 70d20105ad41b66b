/* The small helpers that several passes share: on expressions, variables, parameters, numbers and types. */
#include "reducer/passes/toolkit.h"

#include "core/case/command.h"
#include "reducer/size.h"

#include <math.h>

Node *site_constant(const Site *site, const Node *expression, unsigned form) {
    const Type *type = expression->type;
    const NodeTrace *trace = &site->check->trace[expression->id];
    if (form == VALUE_ZERO || !type_is_numeric(type)) return node_zero(site->arena, type);
    if (!trace->has_value || (form == VALUE_PLAIN && !trace->constant)) return node_number(site->arena, type, 1);

    bool uniform = true;
    for (unsigned lane = 1; lane < type->lanes; lane++) uniform &= trace->first[lane] == trace->first[0];
    NodeList lanes = {0};
    for (unsigned lane = 0; lane < (uniform ? 1 : type->lanes); lane++)
        list_push(site->arena, &lanes, node_literal(site->arena, type_scalar(type->scalar), trace->first[lane]));
    if (type->kind == TYPE_VECTOR) return node_vector(site->arena, type, lanes);

    /* A small number reads best as an int, where that does not change how it is used. */
    bool widened = expression->used_as->kind == TYPE_SCALAR && !type_equal(expression->used_as, type);
    bool is_index = expression->parent->kind == NODE_INDEX;
    if (type_is_integer(type) && trace->first[0] <= INT32_MAX && (widened || is_index))
        return node_int(site->arena, (int)trace->first[0]);
    return lanes.at[0];
}

Var *site_argument(const Site *site, const Node *node) {
    const Type *type =
        type_vector(node->type->scalar == SCALAR_BOOL ? SCALAR_INT : node->type->scalar, node->type->lanes);
    const NodeTrace *trace = &site->check->trace[node->id];
    const uint64_t zeros[MAX_LANES] = {0};
    Var *parameter = var_new(site->arena, "arg", type, SPACE_PRIVATE);
    case_add_parameter(site->arena, site->c, node->function, parameter,
                       argument_value(site->arena, type, trace->has_value ? trace->first : zeros));
    return parameter;
}

bool may_stand_in(const Type *type, const Type *has) {
    if (type->kind == TYPE_POINTER) return has->kind == TYPE_POINTER || has->kind == TYPE_ARRAY;
    return type_equal(type, has) || (type_is_numeric(type) && type_is_numeric(has));
}

Node *stand_in(Arena *arena, const Type *type, Node *operand) {
    const Type *has = operand->type;
    if (!may_stand_in(type, has)) return NULL;
    if (!type_is_numeric(type) || type_equal(type, has)) return operand;
    if (has->kind == TYPE_VECTOR && has->lanes == type->lanes) return node_coerce(arena, type, operand);
    if (has->kind == TYPE_VECTOR) operand = node_lane(arena, operand, 0);
    return type->kind == TYPE_VECTOR ? node_vector(arena, type, NODES(arena, operand)) : operand;
}

bool value_is_discarded(const Node *expression) {
    const Node *parent = expression->parent;
    return node_is_statement(expression) || (parent && parent->kind == NODE_FOR && parent->cond != expression);
}

bool value_is_literal(const Node *expression) {
    if (expression->kind == NODE_UNARY && expression->op == OP_NEGATE) expression = expression->operand;
    if (expression->kind != NODE_VECTOR) return expression->kind == NODE_LITERAL;
    for (size_t i = 0; i < expression->items.count; i++)
        if (!value_is_literal(expression->items.at[i])) return false;
    return true;
}

bool value_is_replaceable(const Node *expression) {
    if (!node_is_expression(expression) || expression->kind == NODE_INIT_LIST) return false;
    if (!type_is_numeric(expression->type) || !node_is_read(expression) || value_is_discarded(expression)) return false;
    const Node *parent = expression->parent;
    return parent->kind != NODE_BUILTIN || builtin_info(parent->builtin)->group != GROUP_SYNC;
}

bool value_is_id(const Node *expression) {
    return expression->kind == NODE_BUILTIN && builtin_info(expression->builtin)->group == GROUP_WORK_ITEM;
}

bool program_has_control(const Program *program) {
    for (size_t id = 1; id < program->nodes.count; id++) {
        const Node *node = program->nodes.at[id];
        if (node_is_loop(node) || node->kind == NODE_GOTO || node_joins_group(node)) return true;
    }
    return false;
}

void statement_splice(Arena *arena, Node *statement, const Node *block) {
    node_replace_with_all(arena, statement, block ? block->items : (NodeList){0});
}

NodeList variable_uses(Arena *arena, const Program *program, const Var *var) {
    NodeList uses = {0};
    for (size_t id = program->nodes.count; id-- > 1;) {
        Node *node = program->nodes.at[id];
        if (node->kind == NODE_VAR && node->var == var) list_push(arena, &uses, node);
    }
    return uses;
}

Reduction reduction_of_variable(const Var *var) {
    if (var->declaration) return (Reduction){.node = var->declaration};
    return (Reduction){.node = var->function->body, .name = var->name, .gain = 10};
}

Var *site_variable(const Site *site) {
    if (site->node->kind == NODE_DECLARE) return site->node->var;
    VarList parameters = site->node->function->parameters;
    for (size_t i = 0; i < parameters.count; i++)
        if (string_equal(parameters.at[i]->name, site->name)) return parameters.at[i];
    return NULL;
}

Argument *parameter_argument(const Launch *launch, const Var *parameter) {
    if (parameter->declaration || !parameter->function->is_kernel) return NULL;
    if (!string_equal(launch->kernel, parameter->function->name)) return NULL;
    return &launch->arguments.at[parameter_index(parameter)];
}

NodeList function_calls(Arena *arena, const Program *program, const Function *function) {
    NodeList calls = {0};
    for (size_t id = program->nodes.count; id-- > 1;) {
        Node *node = program->nodes.at[id];
        if (node->kind == NODE_CALL && node->callee == function) list_push(arena, &calls, node);
    }
    return calls;
}

void parameter_drop(Arena *arena, Case *c, const Var *parameter) {
    Function *function = parameter->function;
    size_t index = parameter_index(parameter);
    NodeList calls = function_calls(arena, c->program, function);
    for (size_t i = 0; i < calls.count; i++) list_remove(&calls.at[i]->items, index);
    for (size_t i = 0; i < c->launches.count; i++) {
        Launch *launch = &c->launches.at[i];
        if (parameter_argument(launch, parameter)) list_remove(&launch->arguments, index);
    }
    list_remove(&function->parameters, index);
}

Buffer *parameter_first_buffer(const Case *c, const Var *parameter) {
    for (size_t i = 0; i < c->launches.count && !parameter->assigned; i++) {
        const Argument *argument = parameter_argument(&c->launches.at[i], parameter);
        if (argument && argument->kind == ARGUMENT_BUFFER) return &c->buffers.at[argument->buffer];
    }
    return NULL;
}

Buffer *site_buffer(const Site *site) {
    for (size_t i = 0; i < site->c->buffers.count; i++)
        if (string_equal(site->c->buffers.at[i].name, site->name)) return &site->c->buffers.at[i];
    return NULL;
}

bool buffer_is_passed(const Case *c, size_t buffer) {
    for (size_t i = 0; i < c->launches.count; i++) {
        for (size_t a = 0; a < c->launches.at[i].arguments.count; a++) {
            const Argument *argument = &c->launches.at[i].arguments.at[a];
            if (argument->kind == ARGUMENT_BUFFER && argument->buffer == buffer) return true;
        }
    }
    return commands_name_buffer(c, buffer);
}

Var *store_sole_output(const Case *c, const Node *store) {
    if (store->kind != NODE_ASSIGN || store->op != OP_NONE || store->left->kind != NODE_INDEX) return NULL;
    Var *pointer = store->left->left->var;
    bool is_sole = store->left->left->kind == NODE_VAR && pointer->uses == 1 && type_is_numeric(store->type);
    return is_sole && parameter_first_buffer(c, pointer) ? pointer : NULL;
}

void output_retype(Arena *arena, Case *c, const Node *store, const Type *type) {
    Var *pointer = store_sole_output(c, store);
    Buffer *buffer = parameter_first_buffer(c, pointer);
    size_t elements = buffer_size(buffer) / type_size(store->type);
    buffer->scalar = type->scalar;
    buffer->count = elements * type_size(type) / scalar_size(type->scalar);
    buffer->data = arena_alloc(arena, elements, type_size(type));
    pointer->type = type_pointer(arena, type, SPACE_GLOBAL, pointer->type->qualifiers);
}

void launch_make_single(Case *c, Launch *launch) {
    launch->dimensions = 1;
    launch->driver_picks_local = false;
    Function *kernel = program_function(c->program, launch->kernel);
    for (unsigned d = 0; d < 3; d++) {
        launch->global[d] = launch->local[d] = 1;
        launch->offset[d] = kernel->required_group[d] = 0;
    }
}

/* Simpler is as size_of_number() has it, so that each step is one that the search accepts. */

static void add_if_simpler(Arena *arena, HashList *numbers, Scalar scalar, uint64_t bits, uint64_t simpler) {
    for (size_t i = 0; i < numbers->count; i++)
        if (numbers->at[i] == simpler) return;
    if (size_of_number(scalar, simpler) < size_of_number(scalar, bits)) list_push(arena, numbers, simpler);
}

HashList numbers_simpler(Arena *arena, Scalar scalar, uint64_t bits, bool thorough) {
    HashList numbers = {0};
    for (uint64_t small = thorough ? 0 : 1; small <= 2; small++)
        add_if_simpler(arena, &numbers, scalar, bits, number_converted(SCALAR_INT, scalar, small));
    if (scalar_is_floating(scalar)) {
        add_if_simpler(arena, &numbers, scalar, bits, scalar_from_real(scalar, round(scalar_to_real(scalar, bits))));
        return numbers;
    }
    bool negative = scalar_is_signed(scalar) && (int64_t)bits < 0;
    uint64_t magnitude = negative ? -bits : bits;
    if (magnitude == 0) return numbers;
    unsigned top = 63U - (unsigned)__builtin_clzll(magnitude);
    if (top < 5 && !thorough) return numbers;
    uint64_t power = 1ULL << top;
    uint64_t steps[] = {1, 1ULL << (top / 2), power / 2, power, magnitude <= 8 ? magnitude - 1 : power};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        add_if_simpler(arena, &numbers, scalar, bits, scalar_wrap(scalar, negative ? -steps[i] : steps[i]));
    return numbers;
}

uint64_t number_converted(Scalar from, Scalar to, uint64_t bits) {
    if (!scalar_is_floating(from)) {
        if (!scalar_is_floating(to)) return scalar_wrap(to, bits);
        return scalar_from_real(to, scalar_is_signed(from) ? (double)(int64_t)bits : (double)bits);
    }
    double real = scalar_to_real(from, bits);
    if (scalar_is_floating(to)) return scalar_from_real(to, real);
    return fabs(real) < INT32_MAX ? scalar_wrap(to, (uint64_t)(int64_t)real) : 1;
}

size_t size_for_form(unsigned form) {
    if (form == 0) return 1;
    return (size_t)(form % 2 ? 2 : 3) << ((form - 1) / 2);
}

unsigned forms_below(size_t size) {
    unsigned forms = 0;
    while (size_for_form(forms) < size) forms++;
    return forms;
}

/* Visits every place where a program spells a type. Literals keep their value as nearly as they can. */

const Type *changed_type(Arena *arena, const Type *type, TypeChange *change, const void *context) {
    if (type->kind == TYPE_POINTER)
        type = type_pointer(arena, changed_type(arena, type->target, change, context), type->space, type->qualifiers);
    if (type->kind == TYPE_ARRAY)
        type = type_array(arena, changed_type(arena, type->target, change, context), type->length);
    return change(arena, type, context);
}

void change_types(Arena *arena, Program *program, TypeChange *change, const void *context) {
    for (size_t i = 0; i < program->records.count; i++) {
        Record *record = program->records.at[i];
        for (size_t f = 0; f < record->fields.count; f++)
            record->fields.at[f]->type = changed_type(arena, record->fields.at[f]->type, change, context);
        record_lay_out(record);
    }
    for (size_t i = 0; i < program->vars.count; i++)
        program->vars.at[i]->type = changed_type(arena, program->vars.at[i]->type, change, context);
    for (size_t i = 0; i < program->functions.count; i++)
        program->functions.at[i]->result = changed_type(arena, program->functions.at[i]->result, change, context);
    for (size_t id = 1; id < program->nodes.count; id++) {
        Node *node = program->nodes.at[id];
        if (!node->named_type) continue;
        const Type *type = changed_type(arena, node->named_type, change, context);
        if (node->kind == NODE_LITERAL && type->kind == TYPE_SCALAR)
            node->bits = number_converted(node->named_type->scalar, type->scalar, node->bits);
        node->named_type = type;
    }
}
