/* Adds the long spellings of rotates, byte swaps, minima, saturation, averages and the like. An optimiser turns them
 * into intrinsics, which the rest of the driver must then know. */
#include "generators/kit/statement.h"

typedef struct {
    Kit *kit;
    Var *x, *y; /* of one integer type */
    const Type *type;
    int64_t bits;
} Operands;

static Node *x(const Operands *o) {
    return node_var(o->kit->arena, o->x);
}

static Node *y(const Operands *o) {
    return node_var(o->kit->arena, o->y);
}

static Node *number(const Operands *o, int64_t value) {
    return node_number(o->kit->arena, o->type, value);
}

static Node *op(const Operands *o, Node *left, Op which, Node *right) {
    return kit_operate(o->kit, which, left, right);
}

static Node *pick(const Operands *o, Node *left, Op test, Node *right, Node *then, Node *otherwise) {
    Arena *arena = o->kit->arena;
    return node_coerce(arena, o->type, node_conditional(arena, node_binary(arena, test, left, right), then, otherwise));
}

/* A rotate, or with two operands a funnel shift. */
static Node *funnel(const Operands *o) {
    Rng *rng = o->kit->rng;
    Node *low = rng_one_in(rng, 3) ? y(o) : x(o);
    Node *by =
        rng_one_in(rng, 3) ? op(o, y(o), OP_AND, number(o, o->bits - 1)) : number(o, rng_between(rng, 1, o->bits - 1));
    Node *back = op(o, number(o, o->bits), OP_SUB, node_clone(o->kit->arena, by));
    if (node_has_kind(by, NODE_VAR)) back = op(o, back, OP_AND, number(o, o->bits - 1));
    return op(o, op(o, x(o), OP_SHL, by), OP_OR, op(o, low, OP_SHR, back));
}

/* Swaps ever smaller halves: down to bytes it is a byte swap, and down to bits a reversal. */
static Node *reversal(const Operands *o) {
    Var *value = o->x;
    int64_t last = rng_one_in(o->kit->rng, 2) && o->bits > 8 ? 8 : 1;
    for (int64_t width = o->bits / 2; width >= last; width /= 2) {
        Arena *arena = o->kit->arena;
        int64_t mask = (int64_t)(UINT64_MAX / (((uint64_t)1 << width) + 1));
        Node *down = op(o, op(o, node_var(arena, value), OP_SHR, number(o, width)), OP_AND, number(o, mask));
        Node *up = op(o, op(o, node_var(arena, value), OP_AND, number(o, mask)), OP_SHL, number(o, width));
        value = kit_let(o->kit, "swapped", op(o, down, OP_OR, up), MAY_VARY);
    }
    return node_var(o->kit->arena, value);
}

static Node *extreme(const Operands *o) {
    return pick(o, x(o), (Op)rng_between(o->kit->rng, OP_LT, OP_GE), y(o), x(o), y(o));
}

static Node *magnitude(const Operands *o) {
    if (scalar_is_signed(o->type->scalar))
        return pick(o, x(o), OP_LT, number(o, 0), op(o, number(o, 0), OP_SUB, x(o)), x(o));
    return pick(o, x(o), OP_GT, y(o), op(o, x(o), OP_SUB, y(o)), op(o, y(o), OP_SUB, x(o)));
}

static Node *saturated(const Operands *o) {
    if (rng_one_in(o->kit->rng, 2)) return pick(o, x(o), OP_GT, y(o), op(o, x(o), OP_SUB, y(o)), number(o, 0));
    return pick(o, op(o, x(o), OP_ADD, y(o)), OP_LT, x(o), number(o, -1), op(o, x(o), OP_ADD, y(o)));
}

static Node *overflow_test(const Operands *o) {
    Node *odd = op(o, op(o, y(o), OP_AND, number(o, -3)), OP_OR, number(o, 1));
    Node *back = op(o, op(o, x(o), OP_MUL, odd), OP_DIV, node_clone(o->kit->arena, odd));
    return pick(o, back, OP_NE, x(o), number(o, 1), x(o));
}

/* Done in a type twice as wide: the high half of a product, an average, or a clamped sum. */
static Node *widened(const Operands *o) {
    if (o->bits == 64) return overflow_test(o);
    Arena *arena = o->kit->arena;
    Scalar narrow = o->type->scalar;
    Operands wide = *o;
    wide.type = type_vector(scalar_integer(2 * scalar_size(narrow), scalar_is_signed(narrow)), o->type->lanes);
    wide.x = kit_let(o->kit, "wide", node_coerce(arena, wide.type, x(o)), MAY_VARY);
    wide.y = kit_let(o->kit, "wide", node_coerce(arena, wide.type, y(o)), MAY_VARY);
    const Operands *w = &wide;
    size_t choice = rng_below(o->kit->rng, 3);
    Node *result = op(w, x(w), choice == 0 ? OP_MUL : OP_ADD, y(w));
    if (choice == 0) result = op(w, result, OP_SHR, number(w, o->bits));
    if (choice == 1) result = op(w, op(w, result, OP_ADD, number(w, 1)), OP_SHR, number(w, 1));
    if (choice == 2)
        result = node_builtin(
            arena, BUILTIN_clamp,
            NODES(arena, result, number(w, (int64_t)scalar_min(narrow)), number(w, (int64_t)scalar_max(narrow))));
    return node_coerce(arena, o->type, result);
}

static Node *lowest_bit(const Operands *o) {
    Node *cleared = op(o, x(o), OP_AND, op(o, x(o), OP_SUB, number(o, 1)));
    if (rng_one_in(o->kit->rng, 2)) return pick(o, cleared, OP_EQ, number(o, 0), x(o), y(o));
    Node *below = op(o, op(o, x(o), OP_XOR, cleared), OP_SUB, number(o, 1));
    return node_builtin(o->kit->arena, BUILTIN_popcount, NODES(o->kit->arena, below));
}

/* A field of bits, with its sign if the type has one, or merged into another value. */
static Node *bit_field(const Operands *o) {
    int64_t left = rng_between(o->kit->rng, 0, o->bits - 1), right = rng_between(o->kit->rng, left, o->bits - 1);
    if (rng_one_in(o->kit->rng, 2)) return op(o, op(o, x(o), OP_SHL, number(o, left)), OP_SHR, number(o, right));
    int64_t mask = (int64_t)(UINT64_MAX >> (63 - right) & UINT64_MAX << left);
    return op(o, op(o, x(o), OP_AND, number(o, ~mask)), OP_OR,
              op(o, op(o, y(o), OP_SHL, number(o, left)), OP_AND, number(o, mask)));
}

static bool apply(Edit *edit, Node *site) {
    Node *(*const idioms[])(const Operands *) = {funnel,    funnel,        reversal, extreme,    magnitude,
                                                 saturated, overflow_test, widened,  lowest_bit, bit_field};
    Kit kit = kit_open(edit, site);
    Operands o = {.kit = &kit, .type = kit_integer_type(&kit)};
    if (rng_one_in(kit.rng, 3)) o.type = kit_integer_like(o.type, false);
    o.bits = scalar_bits(o.type->scalar);
    o.x = kit_let(&kit, "x", kit_input(&kit, o.type, MAY_VARY, RANGE_FULL), MAY_VARY);
    o.y = kit_let(&kit, "y", kit_input(&kit, o.type, MAY_VARY, RANGE_FULL), MAY_VARY);
    for (size_t count = 1 + rng_below(kit.rng, 4); count > 0; count--) {
        Node *(*idiom)(const Operands *) = RNG_PICK(kit.rng, idioms);
        kit_sink(&kit, idiom(&o));
    }
    return kit_close_beside(&kit);
}

const Mutation mutation_arith_idiom = {
    .name = "arith-idiom",
    .summary = "Adds arithmetic that optimisers recognise and replace with one operation",
    .weight = 12,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
