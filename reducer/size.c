/* The weights behind size.h. Whatever takes a line of its own weighs far more than what stands within a line. */
#include "reducer/size.h"

#include "core/case/command.h"
#include "core/case/image_format.h"
#include "core/lang/query.h"

#include <math.h>
#include <string.h>

enum { LINE = 30, FUNCTION = 8 * LINE, RECORD = 2 * LINE, LAUNCH = 2 * LINE, PARAMETER = 6, DETAIL = 2 };

static uint64_t bit_count(uint64_t bits) {
    return (uint64_t)__builtin_popcountll(bits);
}

/* Grows with every step up to 2^32, and by bit length and set bits beyond, so that sums cannot overflow. */
static uint64_t size_of_magnitude(uint64_t magnitude) {
    const uint64_t exact = 1ULL << 32;
    if (magnitude < exact) return magnitude;
    return exact + (64 * (uint64_t)(64 - __builtin_clzll(magnitude))) + bit_count(magnitude);
}

uint64_t size_of_number(Scalar scalar, uint64_t bits) {
    if (scalar_is_floating(scalar)) {
        const double most_whole = 1 << 20;
        double real = scalar_to_real(scalar, bits);
        if (fabs(real) < most_whole && real == trunc(real)) return (uint64_t)fabs(real) + (signbit(real) ? 1 : 0);
        return (uint64_t)most_whole + bit_count(bits);
    }
    bool negative = scalar_is_signed(scalar) && (int64_t)bits < 0;
    return negative ? size_of_magnitude(-bits) + 1 : size_of_magnitude(bits);
}

static uint64_t size_of_scalar(const Type *type) {
    if (type->address_sized) return 1;
    switch (type->scalar) {
    case SCALAR_INT:
    case SCALAR_UINT: return 0;
    case SCALAR_FLOAT: return 3;
    case SCALAR_HALF:
    case SCALAR_DOUBLE: return 4;
    default: return 2;
    }
}

static uint64_t size_of_type(const Type *type) {
    switch (type->kind) {
    case TYPE_SCALAR: return size_of_scalar(type);
    case TYPE_VECTOR: return 3 + type->lanes + size_of_scalar(type);
    case TYPE_POINTER:
        return DETAIL + size_of_type(type->target) + bit_count(type->qualifiers) +
               (type->space == SPACE_GENERIC                                  ? 2 * DETAIL
                : type->space == SPACE_CONSTANT || type->space == SPACE_LOCAL ? DETAIL
                                                                              : 0);
    case TYPE_ARRAY: return 6 + size_of_type(type->target);
    case TYPE_VOID:
    case TYPE_INVALID: return 0;
    default: return 8;
    }
}

static void add_variable(Size *size, const Var *var) {
    size->code += size_of_type(var->type) + bit_count(var->qualifiers) + (var->aligned ? DETAIL : 0);
    if (var->space != SPACE_PRIVATE) size->code += 2 * DETAIL;
    for (const Type *type = var->type; type->kind == TYPE_ARRAY; type = type->target) size->numbers += type->length;
}

static uint64_t size_of_operator(Op op) {
    switch (op) {
    case OP_NONE:
    case OP_ADD:
    case OP_LT:
    case OP_EQ:
    case OP_PRE_INCREMENT:
    case OP_POST_INCREMENT: return 0;
    case OP_SUB:
    case OP_MUL:
    case OP_AND: return 1;
    default: return 2;
    }
}

static uint64_t size_of_builtin(const Node *call) {
    uint64_t dimension = 0;
    BuiltinGroup group = builtin_info(call->builtin)->group;
    Feature feature = builtin_info(call->builtin)->feature;
    uint64_t lateness = feature < FEATURE_CL20 ? 0 : feature <= FEATURE_SUB_GROUPS ? 2 * DETAIL : 3 * DETAIL;
    if (group == GROUP_ATOMIC || group == GROUP_LOAD_STORE) return LINE + lateness; /* more than p[i] += x */
    if (group != GROUP_WORK_ITEM) return 14 + lateness + (call->rounding ? DETAIL : 0);
    if (call->items.count > 0 && !node_constant(call->items.at[0], &dimension)) dimension = 1;
    uint64_t size = dimension ? DETAIL : 0;
    switch (call->builtin) {
    case BUILTIN_get_global_id: return size + 4;
    case BUILTIN_get_local_id: return size + 5;
    case BUILTIN_get_group_id: return size + 6;
    default: return size + 10;
    }
}

bool size_is_plain_loop(const Node *loop) {
    uint64_t start = 1;
    return loop->kind == NODE_FOR && loop->init && loop->init->kind == NODE_DECLARE && loop->init->init &&
           node_constant(loop->init->init, &start) && start == 0 && loop->step && loop->step->kind == NODE_INCREMENT &&
           loop->cond && loop->cond->op == OP_LT && loop->cond->left->kind == NODE_VAR;
}

/* A character weighs enough for a format to lose a part at the price of a cast. The plainest conversions weigh least.
 */
static uint64_t size_of_string(const char *string) {
    uint64_t size = 4;
    for (; *string; string++) size += *string == 'h' || *string == 'l' ? 20 : strchr("duf", *string) ? 8 : 10;
    return size;
}

static uint64_t size_of_kind(const Node *node) {
    switch (node->kind) {
    case NODE_LITERAL: return node->string ? size_of_string(node->string) : 4;
    case NODE_VAR: return 5;
    case NODE_INCREMENT: return 4 + size_of_operator(node->op);
    case NODE_UNARY:
    case NODE_BINARY: return 6 + size_of_operator(node->op);
    case NODE_ASSIGN: return 6 + (node->op == OP_NONE ? 0 : DETAIL + size_of_operator(node->op));
    case NODE_INDEX: return 8;
    case NODE_DEREF: return 13; /* more than [0] */
    case NODE_CONVERT: return 10 + (node->saturate ? 2U : 0U) + (node->rounding ? 2U : 0U);
    case NODE_REINTERPRET:
    case NODE_CONDITIONAL:
    case NODE_CALL: return 12;
    case NODE_BUILTIN: return size_of_builtin(node);
    case NODE_SWIZZLE: return 6 + node->lanes;
    case NODE_COMPOUND_LITERAL:
    case NODE_STATEMENT_VALUE: return LINE;
    case NODE_GOTO: return 2 * LINE;
    case NODE_BLOCK: return node->parent && node->parent->kind == NODE_IF && node->parent->otherwise == node ? LINE : 0;
    case NODE_DECLARE: return node->parent ? 0 : LINE;
    case NODE_IF: return 10;
    case NODE_FOR: return size_is_plain_loop(node) ? 15 : 15 + LINE;
    case NODE_WHILE: return 25 + LINE;
    case NODE_DO: return 25 + (2 * LINE);
    case NODE_SWITCH: return 3 * LINE;
    default: return 6;
    }
}

static void add_node(Size *size, const Node *node) {
    size->code += size_of_kind(node) + (node->unroll ? LINE : 0);
    if (node->parent && node->parent->kind == NODE_BLOCK) size->code += LINE;
    if (node->kind == NODE_DECLARE) add_variable(size, node->var);
    if (node->kind == NODE_LITERAL) {
        size->numbers += size_of_type(node->named_type) + size_of_number(node->named_type->scalar, node->bits);
    } else if (node->named_type && node->kind != NODE_INIT_LIST) {
        size->code += size_of_type(node->named_type);
    }
    for (size_t i = 0, count = node_child_count(node); i < count; i++) add_node(size, node_child(node, i));
}

uint64_t size_of_node(const Node *node) {
    Size size = {0};
    add_node(&size, node);
    return size.code;
}

/* That is defined while no caller uses the value, but a maintainer would stop reading there. */
static bool lacks_last_return(const Function *function) {
    return function->result->kind != TYPE_VOID && !node_ends_in_return(function->body);
}

static void add_function(Size *size, const Function *function) {
    if (lacks_last_return(function)) size->code += FUNCTION;
    size->code += FUNCTION + size_of_type(function->result) + bit_count(function->attributes);
    if (function->required_group[0]) size->code += LINE;
    if (function->required_sub_group) size->code += LINE;
    for (size_t i = 0; i < function->parameters.count; i++) {
        size->code += PARAMETER;
        add_variable(size, function->parameters.at[i]);
    }
    add_node(size, function->body);
}

static void add_record(Size *size, const Record *record) {
    size->code += RECORD + (uint64_t)record->is_union + (uint64_t)record->packed + (record->aligned ? 1 : 0);
    for (size_t i = 0; i < record->fields.count; i++) {
        const Field *field = record->fields.at[i];
        size->code += LINE + size_of_type(field->type) + bit_count(field->qualifiers) + (uint64_t)field->packed +
                      (field->aligned ? 1 : 0);
    }
}

Size size_of_program(const Program *program) {
    Size size = {.code = program->contraction_off ? LINE : 0};
    for (size_t i = 0; i < program->globals.count; i++) add_node(&size, program->globals.at[i]);
    for (size_t i = 0; i < program->functions.count; i++) add_function(&size, program->functions.at[i]);
    for (size_t i = 0; i < program->records.count; i++) add_record(&size, program->records.at[i]);
    return size;
}

static uint64_t size_of_elements(Scalar scalar, const uint8_t *data, size_t count) {
    uint64_t sum = 0;
    size_t step = scalar_size(scalar);
    for (size_t i = 0; i < count; i++) sum += size_of_number(scalar, scalar_load(scalar, data + (i * step)));
    return sum;
}

static void add_buffer(Size *size, const Buffer *buffer) {
    size->code += PARAMETER + (uint64_t)buffer->readonly;
    size->numbers += buffer->count + size_of_elements(buffer->scalar, buffer->data, buffer->count);
}

static void add_launch(Size *size, const Launch *launch) {
    size->code += LAUNCH + (DETAIL * launch->dimensions) + (launch->driver_picks_local ? 1 : 0) +
                  (launch_is_non_uniform(launch) ? DETAIL : 0);
    size->numbers += launch_work_items(launch);
    for (unsigned d = 0; d < 3; d++) {
        if (launch->offset[d]) size->code += DETAIL;
        size->numbers += size_of_magnitude(launch->offset[d]) + (launch->driver_picks_local ? 0 : launch->local[d]);
    }
    for (size_t i = 0; i < launch->arguments.count; i++) {
        const Argument *argument = &launch->arguments.at[i];
        if (argument->kind == ARGUMENT_LOCAL) size->numbers += argument->size;
        if (argument->kind == ARGUMENT_BYTES)
            size->numbers += size_of_elements(SCALAR_UCHAR, argument->bytes, argument->size);
        if (argument->kind == ARGUMENT_VALUE)
            size->numbers += size_of_elements(argument->type->scalar, argument->bytes, argument->type->lanes);
    }
}

static void add_numbers(Size *size, const size_t *numbers, size_t count, size_t plain) {
    for (size_t i = 0; i < count; i++) {
        size->code += numbers[i] > plain;
        size->numbers += numbers[i];
    }
}

static void add_command(Size *size, const HostCommand *command) {
    const Region *regions[2];
    size_t sides = command_regions(command, regions);
    size->code += LINE + PARAMETER * (sides + command->waits.count + (command->event != 0) + (command->queue != 0)) +
                  (command->kind == COMMAND_FILL ? 0 : PARAMETER) + DETAIL * bit_count(command->flags) +
                  (command->flags & HOST_INVALIDATE ? DETAIL : 0);
    add_numbers(size, command->size, 3, 1);
    for (size_t i = 0; i < sides; i++) {
        size->code += regions[i]->view ? PARAMETER : 0;
        add_numbers(size, regions[i]->origin, 3, 0);
        add_numbers(size, regions[i]->pitch, 2, 0);
    }
    const Argument *pattern = &command->pattern;
    Scalar scalar = pattern->kind == ARGUMENT_VALUE ? pattern->type->scalar : SCALAR_UCHAR;
    size->numbers += pattern->size + size_of_elements(scalar, pattern->bytes, pattern->size / scalar_size(scalar));
}

Size size_of_commands(const Case *c) {
    Size size = {0};
    for (size_t i = 0; i < c->commands.count; i++) add_command(&size, &c->commands.at[i]);
    for (const Buffer *buffer = c->buffers.at; c->commands.count && buffer < c->buffers.at + c->buffers.count;
         buffer++) {
        bool is_special[] = {buffer->kind == BUFFER_SVM, buffer->image_type != IMAGE_2D, buffer->writeonly,
                             buffer->uninitialised,
                             buffer_is_image(buffer) && image_colour_scalar(buffer) != SCALAR_UINT};
        size.code += DETAIL * bit_count(buffer->host_flags);
        for (size_t i = 0; i < COUNT_OF(is_special); i++) size.code += is_special[i] ? DETAIL : 0;
    }
    return size;
}

Size size_of_case(const Case *c) {
    Size size = size_of_program(c->program), commands = size_of_commands(c);
    size.code += commands.code;
    size.numbers += commands.numbers;
    size.code += strlen(c->options);
    for (size_t i = 0; i < c->buffers.count; i++) add_buffer(&size, &c->buffers.at[i]);
    for (size_t i = 0; i < c->launches.count; i++) add_launch(&size, &c->launches.at[i]);
    return size;
}

bool size_less(Size a, Size b) {
    return a.code != b.code ? a.code < b.code : a.numbers < b.numbers;
}
