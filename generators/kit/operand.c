/* The leaves of new expressions. */
#include "generators/kit/operand.h"

#include "generators/kit/expression.h"

enum { MOST_INPUTS = 6, GREATEST_COUNT = 4 };

Node *kit_argument(Kit *kit, const Type *type, uint64_t bits) {
    type = type_scalar(type->scalar); /* OpenCL C 1.2, 6.9 k: no kernel argument is a size_t */
    return node_var(kit->arena, kit_parameter(kit, "n", type, argument_value(kit->arena, type, &bits)));
}

static KitInput add_input(Kit *kit, const Type *type, ValueRange range) {
    Space space = rng_one_in(kit->rng, 8) ? SPACE_CONSTANT : SPACE_GLOBAL;
    Qualifiers qualifiers = space == SPACE_GLOBAL && rng_one_in(kit->rng, 2) ? QUAL_CONST : 0;
    KitBuffer added = kit_buffer(kit, "in", type, KIT_INPUT_ELEMENTS, space, qualifiers);
    Buffer *buffer = &kit->edit->c->buffers.at[added.buffer];
    buffer->readonly = true;
    kit_fill(kit->rng, buffer, range);
    KitInput input = {.pointer = added.pointer, .is_small = range == RANGE_SMALL};
    list_push(kit->arena, &kit->inputs, input);
    return input;
}

/* Once the kit has enough buffers, one of the same kind of number has to do. */
static KitInput find_input(Kit *kit, const Type *type, ValueRange range) {
    const KitInput *similar = NULL;
    for (size_t i = 0; i < kit->inputs.count; i++) {
        const KitInput *input = &kit->inputs.at[i];
        const Type *element = input->pointer->type->target;
        if (input->is_small != (range == RANGE_SMALL)) continue;
        if (type_equal(element, type)) return *input;
        if (type_is_floating(element) == type_is_floating(type)) similar = input;
    }
    return similar && kit->inputs.count >= MOST_INPUTS ? *similar : add_input(kit, type, range);
}

Var *kit_input_table(Kit *kit, const Type *type, ValueRange range) {
    Var *pointer = find_input(kit, type, range).pointer;
    return type_equal(pointer->type->target, type) ? pointer : add_input(kit, type, range).pointer;
}

Node *kit_input(Kit *kit, const Type *type, Uniformity uniformity, ValueRange range) {
    Arena *arena = kit->arena;
    KitInput input = find_input(kit, type_vector(type->scalar, type->lanes), range);
    Node *index = node_int(arena, (int)rng_below(kit->rng, KIT_INPUT_ELEMENTS));
    if (uniformity == MAY_VARY) {
        size_t items = kit_item_bound(kit);
        if (items < KIT_INPUT_ELEMENTS) index->bits %= KIT_INPUT_ELEMENTS - items + 1;
        index = node_binary(arena, OP_ADD, kit_item(kit), index);
        if (items >= KIT_INPUT_ELEMENTS)
            index = node_binary(arena, OP_AND, index, node_int(arena, KIT_INPUT_ELEMENTS - 1));
    }
    return kit_reshape(kit, type, node_index(arena, node_var(arena, input.pointer), index));
}

const KitValue *kit_pick_value(Kit *kit, bool (*test)(const KitValue *value, const void *context),
                               const void *context) {
    const KitValue *chosen = NULL;
    size_t total = 0, rank = 0;
    for (size_t i = 0; i < kit->values.count; i++) {
        if (kit->values.at[i].var == kit->excluded || !test(&kit->values.at[i], context)) continue;
        total += ++rank;
        if (rng_below(kit->rng, total) < rank) chosen = &kit->values.at[i];
    }
    return chosen;
}

Node *kit_access(Kit *kit, Var *var, Uniformity uniformity) {
    Node *node = node_var(kit->arena, var);
    if (var->type->kind != TYPE_ARRAY) return node;
    return node_index(kit->arena, node, kit_small(kit, var->type->length - 1, uniformity));
}

typedef struct {
    Uniformity uniformity;
    const Type *type;
    bool any_integer;
    uint64_t most;
} Wanted;

static bool fits_uniformity(const KitValue *value, const Wanted *wanted) {
    return value->uniform || wanted->uniformity == MAY_VARY;
}

/* A float may have more than one right value, so it never turns into an integer, which must have just one. */
static bool fits_type(const KitValue *value, const void *context) {
    const Wanted *wanted = context;
    const Type *type = type_element(value->var->type);
    if (!fits_uniformity(value, wanted) || type_is_floating(type) != type_is_floating(wanted->type)) return false;
    return type_equal(type, wanted->type) || (wanted->any_integer && type_is_integer(type));
}

static bool is_small(const KitValue *value, const void *context) {
    const Wanted *wanted = context;
    return fits_uniformity(value, wanted) && value->bounded && value->high <= wanted->most;
}

/* A variable in scope or an element of one, converted to `type`; NULL if there is none. */
static Node *value_in_scope(Kit *kit, const Type *type, Uniformity uniformity) {
    Wanted wanted = {.uniformity = uniformity, .type = type, .any_integer = rng_one_in(kit->rng, 2)};
    const KitValue *value = kit_pick_value(kit, fits_type, &wanted);
    wanted.any_integer = true;
    if (!value) value = kit_pick_value(kit, fits_type, &wanted);
    return value ? kit_reshape(kit, type, kit_access(kit, value->var, uniformity)) : NULL;
}

Node *kit_operand(Kit *kit, const Type *type, Uniformity uniformity) {
    bool floating = type_is_floating(type);
    size_t choice = rng_below(kit->rng, 10);
    if (choice == 0) return kit_constant(kit, type, floating || rng_one_in(kit->rng, 2) ? RANGE_SMALL : RANGE_FULL);
    if (choice == 1) return kit_reshape(kit, type, kit_id(kit, uniformity, NULL));
    Node *value = choice >= 4 ? value_in_scope(kit, type, uniformity) : NULL;
    return value ? value : kit_input(kit, type, uniformity, kit_exact_range(type));
}

/* An argument from 1 to GREATEST_COUNT, such as real kernels take for the number of passes. */
static Node *count_argument(Kit *kit) {
    Var **count = &kit->counts[rng_below(kit->rng, 2)];
    if (!*count) {
        const Type *type = rng_one_in(kit->rng, 2) ? type_uint : type_int;
        *count = kit_argument(kit, type, 1 + rng_below(kit->rng, GREATEST_COUNT))->var;
    }
    return node_var(kit->arena, *count);
}

/* An unsigned value, cut down to at most `most`. */
static Node *confine(Kit *kit, Node *value, uint64_t most) {
    bool is_mask = (most & (most + 1)) == 0;
    if (!is_mask && rng_one_in(kit->rng, 2)) return node_binary(kit->arena, OP_REM, value, kit_uint(kit, most + 1));
    uint64_t mask = 0;
    while (2 * mask + 1 <= most) mask = 2 * mask + 1;
    return node_binary(kit->arena, OP_AND, value, kit_uint(kit, mask));
}

Node *kit_small(Kit *kit, uint64_t most, Uniformity uniformity) {
    size_t choice = rng_below(kit->rng, 12);
    if (choice < 4) {
        const KitValue *value = kit_pick_value(kit, is_small, &(Wanted){.uniformity = uniformity, .most = most});
        if (value) return node_var(kit->arena, value->var);
        choice = 4 + rng_below(kit->rng, 8);
    }
    if (choice < 7) {
        uint64_t high;
        Node *id = kit_id(kit, uniformity, &high);
        return high <= most ? id : confine(kit, id, most);
    }
    if (choice < 9 && most >= GREATEST_COUNT) return count_argument(kit);
    if (choice < 10) return node_int(kit->arena, (int)(most ? 1 + rng_below(kit->rng, most) : 0));
    return confine(kit, kit_operand(kit, type_uint, uniformity), most);
}

/* Conditions with a known outcome, or a known uniformity. */

enum { LIMIT = 4096 }; /* the value of an argument that is greater than any id or bounded variable in use */

static Node *limit_argument(Kit *kit) {
    if (!kit->limit) {
        const Type *type = rng_one_in(kit->rng, 2) ? type_uint : type_int;
        kit->limit = kit_parameter(kit, "limit", type, argument_value(kit->arena, type, &(uint64_t){LIMIT}));
    }
    return node_var(kit->arena, kit->limit);
}

/* A comparison of two values, the first of which is the smaller, that has the given outcome. */
static Node *compare_ordered(Kit *kit, Node *low, Node *high, bool outcome) {
    const Op holds[] = {OP_LT, OP_LT, OP_LE, OP_NE}, fails[] = {OP_GE, OP_GE, OP_GT, OP_EQ};
    return node_binary(kit->arena, outcome ? RNG_PICK(kit->rng, holds) : RNG_PICK(kit->rng, fails), low, high);
}

static Node *pointer_parameter(Kit *kit) {
    const VarList *parameters = &kit->function->parameters;
    if (!parameters->count) return NULL;
    Var *var = parameters->at[rng_below(kit->rng, parameters->count)];
    return var->type->kind == TYPE_POINTER ? node_var(kit->arena, var) : NULL;
}

static Node *known(Kit *kit, bool outcome) {
    Arena *arena = kit->arena;
    size_t choice = rng_below(kit->rng, 12);
    Node *pointer = choice == 0 ? pointer_parameter(kit) : NULL;
    if (pointer) return outcome ? pointer : node_unary(arena, OP_NOT, pointer);
    if (choice == 1) {
        Node *id = kit_query(kit, BUILTIN_get_local_id, 0, NULL);
        return compare_ordered(kit, id, node_work_item(arena, BUILTIN_get_local_size, 0), outcome);
    }
    if (choice == 2) { /* one side decides it, the other could be anything */
        Node *open = kit_condition(kit, TRUTH_DIVERGENT);
        return node_binary(arena, outcome ? OP_LOGICAL_OR : OP_LOGICAL_AND, open, known(kit, outcome));
    }
    if (choice == 3) return compare_ordered(kit, node_int(arena, 0), limit_argument(kit), outcome);
    uint64_t high = 0;
    Node *small = choice < 9 ? kit_id(kit, MAY_VARY, &high) : kit_small(kit, 255, MAY_VARY);
    if (high < LIMIT && choice != 4) return compare_ordered(kit, small, limit_argument(kit), outcome);
    Node *above = node_literal(arena, high < LIMIT ? type_int : type_ulong, high + 1 + rng_below(kit->rng, 8));
    return compare_ordered(kit, small, above, outcome);
}

static Node *either_way(Kit *kit, Uniformity uniformity) {
    Arena *arena = kit->arena;
    const Op comparisons[] = {OP_LT, OP_LT, OP_GT, OP_LE, OP_GE, OP_EQ, OP_EQ, OP_NE};
    Op op = RNG_PICK(kit->rng, comparisons);
    switch (rng_below(kit->rng, 12)) {
    case 0: {
        Node *left = either_way(kit, uniformity), *right = either_way(kit, uniformity);
        return node_binary(arena, rng_one_in(kit->rng, 2) ? OP_LOGICAL_AND : OP_LOGICAL_OR, left, right);
    }
    case 1:
    case 2: {
        Node *value = kit_expression(kit, type_uint, uniformity, 1);
        return node_binary(arena, OP_AND, value, kit_uint(kit, 1U << rng_below(kit->rng, 3)));
    }
    case 3: return kit_small(kit, 4, uniformity);
    case 4: {
        const Type *type = kit->rich ? type_scalar(kit_integer_scalar(kit->rng)) : type_uint;
        Node *left = kit_operand(kit, type, uniformity), *right = kit_operand(kit, type, uniformity);
        return node_binary(arena, op, left, right);
    }
    case 5:
    case 6:
    case 7: {
        Node *left = kit_small(kit, 7, uniformity), *right = kit_small(kit, 4, uniformity);
        return node_binary(arena, op, left, right);
    }
    default: {
        Node *left = kit_small(kit, 7, uniformity);
        return node_binary(arena, op, left, node_int(arena, (int)rng_below(kit->rng, 4)));
    }
    }
}

Node *kit_condition(Kit *kit, Truth truth) {
    if (truth == TRUTH_ALWAYS || truth == TRUTH_NEVER) return known(kit, truth == TRUTH_ALWAYS);
    /* The front end would fold a constant condition away, and half of the new code with it. */
    Node *condition;
    uint64_t bits;
    do condition = either_way(kit, truth == TRUTH_UNIFORM ? UNIFORM : MAY_VARY);
    while (node_constant(condition, &bits));
    return condition;
}
