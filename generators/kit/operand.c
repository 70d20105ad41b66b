/* The leaves of new expressions. */
#include "generators/kit/operand.h"

#include "generators/kit/expression.h"

enum { MOST_INPUTS = 6, GREATEST_COUNT = 4 };

Node *kit_argument(Kit *kit, const Type *type, uint64_t bits) {
    type = type_scalar(type->scalar); /* OpenCL C 1.2, 6.9 k: no kernel argument is a size_t */
    return node_var(kit->arena, kit_parameter(kit, "n", type, argument_value(kit->arena, type, &bits)));
}

static KitInput add_input(Kit *kit, const Type *type, Range range) {
    Space space = rng_one_in(kit->rng, 8) ? SPACE_CONSTANT : SPACE_GLOBAL;
    Qualifiers qualifiers = space == SPACE_GLOBAL && rng_one_in(kit->rng, 2) ? QUAL_CONST : 0;
    KitBuffer added = kit_buffer(kit, "in", type, KIT_INPUT_ELEMENTS, space, qualifiers);
    Buffer *buffer = &kit->edit->c->buffers.at[added.buffer];
    buffer->readonly = true;
    kit_fill(kit->rng, buffer, range);
    KitInput input = {.pointer = added.pointer, .modest = range == RANGE_MODEST};
    list_push(kit->arena, &kit->inputs, input);
    return input;
}

/* Once the kit has enough buffers, one of the same kind of number has to do. */
static KitInput find_input(Kit *kit, const Type *type, Range range) {
    const KitInput *similar = NULL;
    for (size_t i = 0; i < kit->inputs.count; i++) {
        const KitInput *input = &kit->inputs.at[i];
        const Type *element = input->pointer->type->target;
        if (input->modest != (range == RANGE_MODEST)) continue;
        if (type_equal(element, type)) return *input;
        if (type_is_floating(element) == type_is_floating(type)) similar = input;
    }
    return similar && kit->inputs.count >= MOST_INPUTS ? *similar : add_input(kit, type, range);
}

Node *kit_input(Kit *kit, const Type *type, Spread spread, Range range) {
    Arena *arena = kit->arena;
    KitInput input = find_input(kit, type_vector(type->scalar, type->lanes), range);
    Node *index = node_int(arena, (int)rng_below(kit->rng, KIT_INPUT_ELEMENTS));
    if (spread == SPREAD_ANY) {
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
        if (kit->values.at[i].var == kit->shunned || !test(&kit->values.at[i], context)) continue;
        total += ++rank;
        if (rng_below(kit->rng, total) < rank) chosen = &kit->values.at[i];
    }
    return chosen;
}

Node *kit_access(Kit *kit, Var *var, Spread spread) {
    Node *node = node_var(kit->arena, var);
    if (var->type->kind != TYPE_ARRAY) return node;
    return node_index(kit->arena, node, kit_small(kit, var->type->length - 1, spread));
}

typedef struct {
    Spread spread;
    const Type *type;
    bool any_integer;
    uint64_t most;
} Wanted;

static bool fits_spread(const KitValue *value, const Wanted *wanted) {
    return value->uniform || wanted->spread == SPREAD_ANY;
}

/* A float may have more than one right value, so it never turns into an integer, which must have just one. */
static bool fits_type(const KitValue *value, const void *context) {
    const Wanted *wanted = context;
    const Type *type = type_element(value->var->type);
    if (!fits_spread(value, wanted) || type_is_floating(type) != type_is_floating(wanted->type)) return false;
    return type_equal(type, wanted->type) || (wanted->any_integer && type_is_integer(type));
}

static bool is_small(const KitValue *value, const void *context) {
    const Wanted *wanted = context;
    return fits_spread(value, wanted) && value->bounded && value->high <= wanted->most;
}

/* A variable in scope or an element of one, converted to `type`; NULL if there is none. */
static Node *value_in_scope(Kit *kit, const Type *type, Spread spread) {
    Wanted wanted = {.spread = spread, .type = type, .any_integer = rng_one_in(kit->rng, 2)};
    const KitValue *value = kit_pick_value(kit, fits_type, &wanted);
    wanted.any_integer = true;
    if (!value) value = kit_pick_value(kit, fits_type, &wanted);
    return value ? kit_reshape(kit, type, kit_access(kit, value->var, spread)) : NULL;
}

Node *kit_operand(Kit *kit, const Type *type, Spread spread) {
    bool floating = type_is_floating(type);
    size_t choice = rng_below(kit->rng, 10);
    if (choice == 0) return kit_constant(kit, type, floating || rng_one_in(kit->rng, 2) ? RANGE_MODEST : RANGE_WILD);
    if (choice == 1) return kit_reshape(kit, type, kit_id(kit, spread, NULL));
    Node *value = choice >= 4 ? value_in_scope(kit, type, spread) : NULL;
    return value ? value : kit_input(kit, type, spread, kit_exact_range(type));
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

Node *kit_small(Kit *kit, uint64_t most, Spread spread) {
    size_t choice = rng_below(kit->rng, 12);
    if (choice < 4) {
        const KitValue *value = kit_pick_value(kit, is_small, &(Wanted){.spread = spread, .most = most});
        if (value) return node_var(kit->arena, value->var);
        choice = 4 + rng_below(kit->rng, 8);
    }
    if (choice < 7) {
        uint64_t high;
        Node *id = kit_id(kit, spread, &high);
        return high <= most ? id : confine(kit, id, most);
    }
    if (choice < 9 && most >= GREATEST_COUNT) return count_argument(kit);
    if (choice < 10) return node_int(kit->arena, (int)(most ? 1 + rng_below(kit->rng, most) : 0));
    return confine(kit, kit_operand(kit, type_uint, spread), most);
}
