/* Turns a row of operations.def into an expression. An optimiser's pattern is most often wrong about the code that
 * nearly matches it, so an idiom is often written with one token changed. */
#include "generators/dense/dataflow.h"

#include "generators/kit/expression.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const Operation operations[] = {
#define OPERATION(kind, text) {OPERATION_##kind, text},
#include "generators/dense/operations.def"
#undef OPERATION
};

static const Operation *draw_operation(Rng *rng, OperationKind kind) {
    const Operation *operation;
    do operation = &RNG_PICK(rng, operations);
    while (operation->kind != kind);
    return operation;
}

void operations_choose(Dataflow *flow) {
    for (OperationKind kind = 0; kind < OPERATION_KINDS; kind++) {
        unsigned most = flow->style->operations[kind];
        for (int64_t count = rng_between(flow->rng, most / 2, most); count > 0; count--)
            list_push(flow->arena, &flow->operations, draw_operation(flow->rng, kind));
    }
}

/* Operands and types */

static const Var *draw_value(Dataflow *flow) {
    const DenseValue *values = flow->values.at;
    size_t count = flow->values.count, unused = 0;
    const Var *chosen = NULL;
    for (size_t i = 0; i < count; i++)
        if (!values[i].used && rng_one_in(flow->rng, ++unused)) chosen = values[i].var;
    /* The more values wait for a use, the likelier one of them is, so that few are left over. */
    if (chosen && !rng_one_in(flow->rng, unused + 1)) return chosen;
    size_t reach = rng_one_in(flow->rng, 3) || count < 6 ? count : 6;
    return values[count - 1 - rng_below(flow->rng, reach)].var;
}

static Node *converted(Dataflow *flow, const Type *type, Node *value) {
    if (!type_is_numeric(type) || !type_is_numeric(value->type)) return node_cast(flow->arena, type_invalid, value);
    if (value->kind == NODE_LITERAL && type_is_integer(type) && type_is_integer(value->type))
        return node_number(flow->arena, type, (int64_t)value->bits);
    return kit_reshape(flow->kit, type, value);
}

/* A value other than those `taken`, and of that type, if a few draws find one. */
static const Var *draw_operand(Dataflow *flow, const Type *type, const Var *const taken[2]) {
    const Var *var = draw_value(flow);
    if (!type_equal(var->type, type)) var = draw_value(flow);
    for (int tries = 0; tries < 4 && (var == taken[0] || var == taken[1]); tries++) var = draw_value(flow);
    return var;
}

Node *operation_operand(Dataflow *flow, const Type *type) {
    return converted(flow, type, node_var(flow->arena, (Var *)draw_operand(flow, type, (const Var *[2]){0})));
}

static Scalar draw_scalar(Dataflow *flow) {
    return flow->scalars.at[rng_below(flow->rng, flow->scalars.count)];
}

/* One use of a row. */
typedef struct {
    Dataflow *flow;
    const char *at; /* the rest of the text */
    const Type *type, *narrow, *other;
    unsigned k, j;
    const Var *taken[2]; /* by `a`, and by the latest other name */
    Node *named[128];    /* by the letter */
    int altered;         /* counts tokens down; the one at 0 is changed */
} Instance;

static Instance instance_of(Dataflow *flow, const Operation *operation, unsigned lanes) {
    Rng *rng = flow->rng;
    const Var *first = draw_value(flow);
    Scalar scalar = type_is_integer(first->type) && !rng_one_in(rng, 3) ? first->type->scalar : draw_scalar(flow);
    if (operation->kind == OPERATION_FLOAT) scalar = flow->floating;
    Instance use = {.flow = flow, .at = operation->text, .type = type_vector(scalar, lanes), .taken = {first}};
    use.named['a'] = converted(flow, use.type, node_var(flow->arena, (Var *)first));

    size_t size = scalar_size(scalar) >> (1 + rng_below(rng, 2));
    use.narrow = type_vector(scalar_integer(size ? size : 1, rng_one_in(rng, 2)), lanes);
    use.other = type_vector(draw_scalar(flow), lanes);
    unsigned width = scalar_bits(scalar), edges[] = {1, width - 1, width / 2, width > 8 ? 8 : 2, width - width / 4};
    use.k = rng_one_in(rng, 2) ? RNG_PICK(rng, edges) : 1 + (unsigned)rng_below(rng, width - 1);
    use.j = rng_one_in(rng, 2) ? RNG_PICK(rng, edges) : 1 + (unsigned)rng_below(rng, width - 1);
    bool alters = operation->kind == OPERATION_IDIOM && rng_one_in(rng, 3);
    use.altered = alters ? (int)rng_below(rng, 2 + strlen(operation->text) / 3) : -1;
    return use;
}

static bool is_altered(Instance *use) {
    return use->altered-- == 0;
}

/* A narrow scalar is promoted anyway, and reads better without a cast. */
static Node *number(const Instance *use, uint64_t value) {
    const Type *type = use->type;
    if (type->lanes == 1 && type->scalar < SCALAR_INT) return node_int(use->flow->arena, (int)value);
    return node_number(use->flow->arena, type, (int64_t)value);
}

/* Often a value that `a` takes, so that comparisons with it go both ways and meet equality. */
static Node *constant(Instance *use) {
    Dataflow *flow = use->flow;
    const Type *type = use->type;
    Lane seen[MAX_LANES];
    size_t choice = rng_below(flow->rng, 8);
    if (type_is_floating(type)) return kit_constant(flow->kit, type, choice ? RANGE_SMALL : RANGE_FULL);
    if (choice < 2 && evaluate_expression(&(Evaluation){.mode = flow->mode, .variables = dataflow_sample(flow)},
                                          use->named['a'], seen))
        return number(use, seen[0].bits);
    if (choice == 2) return number(use, scalar_wrap(type->scalar, boundary_value(rng_next(flow->rng))));
    ValueRange range = choice < 5 ? RANGE_SMALL : RANGE_FULL;
    if (type->lanes > 1) return kit_constant(flow->kit, type, range);
    return number(use, kit_bits(flow->rng, type->scalar, range));
}

static Node *expression(Instance *use);

static Node *condition(Dataflow *flow, unsigned lanes) {
    for (int tries = 4;; tries--) {
        Instance use = instance_of(flow, draw_operation(flow->rng, OPERATION_CONDITION), lanes);
        Node *node = expression(&use);
        if (tries == 0 || dataflow_try(flow, node)) return node;
    }
}

Node *operation_condition(Dataflow *flow) {
    return condition(flow, 1);
}

/* The reader of rows. They are ours, and a test reads them all, so it expects no mistakes. */

static bool accept(Instance *use, const char *token) {
    use->at += strspn(use->at, " ");
    if (!string_starts_with(use->at, token)) return false;
    use->at += strlen(token);
    return true;
}

static Node *letter(Instance *use, char name) {
    Dataflow *flow = use->flow;
    Node **named = &use->named[(int)name];
    if (!*named && (name == 'p' || name == 'q')) {
        *named = condition(flow, use->type->lanes);
    } else if (!*named && (isupper(name) || (name >= 'x' && rng_below(flow->rng, 5) < 2))) {
        *named = constant(use);
    } else if (!*named) {
        use->taken[1] = draw_operand(flow, use->type, use->taken);
        *named = converted(flow, use->type, node_var(flow->arena, (Var *)use->taken[1]));
    }
    return is_altered(use) ? operation_operand(flow, use->type) : node_clone(flow->arena, *named);
}

static Node *leaf(Instance *use, const char *name) {
    Scalar scalar = use->type->scalar, narrow = use->narrow->scalar;
    unsigned width = scalar_bits(scalar);
    const struct {
        const char *name;
        uint64_t value;
    } numbers[] = {{"k", use->k},
                   {"j", use->j},
                   {"r", width - use->k},
                   {"W", width},
                   {"TOP", width - 1},
                   {"P", 1ULL << use->k},
                   {"M", (1ULL << use->j) - 1},
                   {"MIN", scalar_min(scalar)},
                   {"MAX", scalar_max(scalar)},
                   {"LO", scalar_min(narrow)},
                   {"HI", scalar_max(narrow)}};
    size_t i = 0;
    while (i < COUNT_OF(numbers) && !string_equal(name, numbers[i].name)) i++;
    if (i == COUNT_OF(numbers) && !isdigit(*name)) return letter(use, *name);
    uint64_t value = i < COUNT_OF(numbers) ? numbers[i].value : strtoull(name, NULL, 10);
    if (is_altered(use)) value += rng_one_in(use->flow->rng, 2) ? 1 : UINT64_MAX;
    return number(use, value);
}

static const Type *cast_type(Instance *use, char name) {
    const Type *type = name == 'N' ? use->narrow : name == 'I' ? use->other : use->type;
    size_t size = scalar_size(type->scalar);
    bool is_signed = name == 'S' || (name != 'U' && scalar_is_signed(type->scalar));
    if (name == 'L' && size == sizeof(uint64_t)) return type_invalid;
    return type_vector(scalar_integer(name == 'L' ? 2 * size : size, is_signed != is_altered(use)), type->lanes);
}

/* Some lanes of one vector, then some of another. */
static Node *join(Instance *use, NodeList parts) {
    Kit *kit = use->flow->kit;
    unsigned lanes = use->type->lanes, first = lanes / 2;
    Node *head = kit_swizzle(kit, parts.at[0], first), *tail = kit_swizzle(kit, parts.at[1], lanes - first);
    return node_vector(kit->arena, use->type, NODES(kit->arena, head, tail));
}

static Node *call(Instance *use, const char *name, NodeList arguments) {
    Dataflow *flow = use->flow;
    Arena *arena = flow->arena;
    Node *first = arguments.at[0];
    if (!name[1]) return converted(flow, cast_type(use, *name), first);
    if (string_equal(name, "saturate")) return node_convert(arena, use->narrow, true, ROUND_DEFAULT, first);
    if (string_equal(name, "bits")) return node_reinterpret(arena, kit_integer_like(use->type, false), first);
    if (string_equal(name, "swizzle")) return kit_swizzle(flow->kit, first, use->type->lanes);
    if (string_equal(name, "lane")) return kit_swizzle(flow->kit, first, 1);
    if (string_equal(name, "join")) return join(use, arguments);

    Builtin builtin;
    Overload overload;
    if (!builtin_find(name, &builtin, &(unsigned){0}, &(Rounding){0})) return converted(flow, type_invalid, first);
    bool takes_signs = builtin == BUILTIN_any || builtin == BUILTIN_all;
    if (!takes_signs && builtin_instance(builtin, use->type, &overload))
        for (size_t i = 0; i < arguments.count; i++)
            arguments.at[i] = converted(flow, overload.parameters[i], arguments.at[i]);
    return node_builtin(arena, builtin, arguments);
}

static Node *term(Instance *use) {
    Arena *arena = use->flow->arena;
    if (accept(use, "-")) return node_unary(arena, is_altered(use) ? OP_COMPLEMENT : OP_NEGATE, term(use));
    if (accept(use, "~")) return node_unary(arena, is_altered(use) ? OP_NEGATE : OP_COMPLEMENT, term(use));
    if (accept(use, "!")) return node_unary(arena, OP_NOT, term(use));
    size_t length = 0;
    while (isalnum(use->at[length]) || use->at[length] == '_') length++;
    const char *name = string_slice(arena, use->at, length);
    use->at += length;
    if (!accept(use, "(")) return leaf(use, name);
    NodeList arguments = {0};
    do list_push(arena, &arguments, expression(use));
    while (accept(use, ","));
    accept(use, ")");
    return length ? call(use, name, arguments) : arguments.at[0];
}

static Op binary_operator(Instance *use) {
    /* Each with the one that it is mistaken for. Longer spellings come first. */
    static const Op ops[][2] = {{OP_SHL, OP_SHR},
                                {OP_SHR, OP_SHL},
                                {OP_LE, OP_LT},
                                {OP_GE, OP_GT},
                                {OP_EQ, OP_NE},
                                {OP_NE, OP_EQ},
                                {OP_LOGICAL_AND, OP_LOGICAL_OR},
                                {OP_LOGICAL_OR, OP_LOGICAL_AND},
                                {OP_LT, OP_LE},
                                {OP_GT, OP_GE},
                                {OP_ADD, OP_SUB},
                                {OP_SUB, OP_ADD},
                                {OP_MUL, OP_ADD},
                                {OP_DIV, OP_REM},
                                {OP_REM, OP_DIV},
                                {OP_AND, OP_OR},
                                {OP_OR, OP_XOR},
                                {OP_XOR, OP_OR}};
    for (size_t i = 0; i < COUNT_OF(ops); i++)
        if (accept(use, op_spelling(ops[i][0]))) return ops[i][is_altered(use)];
    return OP_NONE;
}

/* Scalars meet by C's own conversions. Vectors have none, so one is converted to the other's type. */
static Node *fitted(Instance *use, const Type *type, Node *value) {
    return type->lanes > 1 && value->type->lanes > 1 ? converted(use->flow, type, value) : value;
}

static Node *expression(Instance *use) {
    Arena *arena = use->flow->arena;
    Node *left = term(use);
    for (Op op; (op = binary_operator(use)) != OP_NONE;)
        left = node_binary(arena, op, left, fitted(use, left->type, term(use)));
    if (!accept(use, "?")) return left;
    Node *then = fitted(use, use->type, term(use));
    accept(use, ":");
    Node *otherwise = fitted(use, use->type, term(use));
    return node_conditional(arena, fitted(use, kit_integer_like(use->type, true), left), then, otherwise);
}

Node *operation_write(Dataflow *flow, const Operation *operation) {
    bool is_scalar = operation->kind != OPERATION_VECTOR && rng_one_in(flow->rng, 6);
    Instance use = instance_of(flow, operation, is_scalar ? 1 : flow->lanes);
    Node *node = expression(&use);
    /* What was promoted to int mostly goes back to T, so that the optimiser computes it in the narrow type. */
    bool is_promoted = node->kind != NODE_CAST && type_equal(node->type, type_int) && use.type->scalar < SCALAR_INT;
    return is_promoted && !rng_one_in(flow->rng, 6) ? converted(flow, type_scalar(use.type->scalar), node) : node;
}
