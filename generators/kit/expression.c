/* Random expressions. Integer operations are bare where the checker allows, and otherwise guarded; floats start from
 * small exact values and meet only operations that are correctly rounded, so that results stay narrow enough to
 * compare. */
#include "generators/kit/expression.h"

Node *kit_swizzle(Kit *kit, Node *vector, unsigned lanes) {
    unsigned have = vector->type->lanes;
    uint8_t order[MAX_LANES];
    for (unsigned i = 0; i < MAX_LANES; i++) order[i] = (uint8_t)(i % have);
    for (unsigned i = 0; i < lanes; i++) {
        size_t other = i + rng_below(kit->rng, (lanes > have ? lanes : have) - i);
        uint8_t lane = order[other];
        order[other] = order[i];
        order[i] = lane;
    }
    return node_swizzle(kit->arena, vector, order, lanes);
}

Node *kit_reshape(Kit *kit, const Type *type, Node *value) {
    Arena *arena = kit->arena;
    if (value->type->lanes > 1 && value->type->lanes != type->lanes) value = kit_swizzle(kit, value, type->lanes);
    const Type *converted = value->type->lanes == 1 && type->lanes > 1 ? type_scalar(type->scalar) : type;
    if (type_is_floating(value->type) && type_is_integer(type))
        value = node_convert(arena, type_vector(type->scalar, converted->lanes), true, ROUND_DEFAULT, value);
    value = node_coerce(arena, converted, value);
    return converted == type ? value : node_vector(arena, type, NODES(arena, value));
}

/* The same bits with the other signedness. */
static Node *as_integer(Kit *kit, const Type *type, Node *value) {
    if (type->lanes > 1 && !type_equal(type, value->type)) return node_reinterpret(kit->arena, type, value);
    return node_coerce(kit->arena, type, value);
}

Node *kit_wrap(Kit *kit, Op op, Node *left, Node *right) {
    const Type *type = left->type, *work = kit_integer_like(type, false);
    if (type->lanes == 1 && type_size(type) < 4) {
        /* Promoted to int, narrow scalars can only overflow in a product of two ushorts or in a left shift. */
        bool is_safe = op != OP_SHL && (op != OP_MUL || type->scalar != SCALAR_USHORT);
        work = is_safe ? type : type_uint;
    }
    Node *result = node_binary(kit->arena, op, as_integer(kit, work, left), as_integer(kit, work, right));
    return as_integer(kit, type, result);
}

/* Neither 0 nor, for a signed type, -1. */
static Node *divisor(Kit *kit, Node *value) {
    Arena *arena = kit->arena;
    const Type *type = value->type;
    bool is_signed = scalar_is_signed(type->scalar);
    if (value->kind == NODE_LITERAL && value->bits != 0 && !(is_signed && value->bits == UINT64_MAX)) return value;
    if (is_signed) value = node_binary(arena, OP_AND, value, node_number(arena, type, -3));
    return node_binary(arena, OP_OR, value, node_number(arena, type, 1));
}

static bool is_risky(Op op, const Type *type) {
    if (op == OP_DIV || op == OP_REM) return true;
    bool is_promoted = type->lanes == 1 && type_size(type) < 4;
    if (is_promoted) return op == OP_SHL || (op == OP_MUL && type->scalar == SCALAR_USHORT);
    return scalar_is_signed(type->scalar) && (op == OP_ADD || op == OP_SUB || op == OP_MUL || op == OP_SHL);
}

Node *kit_operate(Kit *kit, Op op, Node *left, Node *right) {
    const Type *type = left->type;
    if (type_is_floating(type)) return node_binary(kit->arena, op, left, right);
    if (is_risky(op, type)) {
        unsigned number = kit->edit->risky_operations++ % 64;
        if (!(kit->edit->guarded >> number & 1)) {
            Node *bare = node_binary(kit->arena, op, left, right);
            bare->line = BARE_OPERATION_LINE + number;
            return node_coerce(kit->arena, type, bare);
        }
    }
    if (op == OP_ADD || op == OP_SUB || op == OP_MUL || op == OP_SHL) return kit_wrap(kit, op, left, right);
    if (op == OP_DIV || op == OP_REM) right = divisor(kit, right);
    return node_coerce(kit->arena, type, node_binary(kit->arena, op, left, right));
}

static Node *binary(Kit *kit, const Type *type, Spread spread, unsigned depth) {
    const Op plain[] = {OP_ADD, OP_ADD, OP_ADD, OP_SUB, OP_MUL, OP_MUL, OP_XOR, OP_XOR, OP_AND, OP_OR, OP_SHR};
    const Op rich[] = {OP_SHL, OP_SHR, OP_DIV, OP_REM}, floating[] = {OP_ADD, OP_SUB, OP_MUL};
    Op op = RNG_PICK(kit->rng, plain);
    if (kit->rich && rng_one_in(kit->rng, 3)) op = RNG_PICK(kit->rng, rich);
    if (type_is_floating(type)) op = RNG_PICK(kit->rng, floating);
    Node *left = kit_expression(kit, type, spread, depth), *right;
    bool shifts = op == OP_SHL || op == OP_SHR;
    if (shifts && !(kit->rich && rng_one_in(kit->rng, 2)))
        right = node_number(kit->arena, type, rng_between(kit->rng, 1, scalar_bits(type->scalar) - 1));
    else if ((op == OP_DIV || op == OP_REM) && rng_one_in(kit->rng, 2))
        right = kit_constant(kit, type, RANGE_WILD);
    else
        right = kit_expression(kit, type, spread, depth);
    return kit_operate(kit, op, left, right);
}

/* Signed arithmetic as people write it, which the optimiser may assume never overflows. */
static Node *small_signed(Kit *kit, Spread spread) {
    const Op ops[] = {OP_ADD, OP_SUB, OP_SUB, OP_MUL};
    Node *left = node_coerce(kit->arena, type_int, kit_small(kit, 255, spread));
    Node *right = node_coerce(kit->arena, type_int, kit_small(kit, 255, spread));
    return node_binary(kit->arena, RNG_PICK(kit->rng, ops), left, right);
}

/* 0 or 1 for a scalar, and 0 or -1 in each lane of a vector, as wide as `type`. */
static Node *comparison(Kit *kit, const Type *type, Spread spread, unsigned depth) {
    const Type *compared = kit_integer_like(type, rng_one_in(kit->rng, 2));
    Node *left = kit_expression(kit, compared, spread, depth), *right = kit_operand(kit, compared, spread);
    return node_binary(kit->arena, (Op)rng_between(kit->rng, OP_EQ, OP_LOGICAL_OR), left, right);
}

static Node *choice(Kit *kit, const Type *type, Spread spread, unsigned depth) {
    Node *cond = type->lanes > 1 && rng_one_in(kit->rng, 2)
                     ? comparison(kit, type, spread, 0)
                     : kit_condition(kit, spread == SPREAD_ANY ? TRUTH_DIVERGENT : TRUTH_UNIFORM);
    Node *then = kit_expression(kit, type, spread, depth), *otherwise = kit_operand(kit, type, spread);
    return node_coerce(kit->arena, type, node_conditional(kit->arena, cond, then, otherwise));
}

/* (T4)(a, b.xy, c) */
static Node *assembled(Kit *kit, const Type *type, Spread spread) {
    NodeList parts = {0};
    for (unsigned left = type->lanes; left > 0;) {
        unsigned lanes = kit_lanes(kit->rng);
        if (lanes > left || lanes == type->lanes || (lanes == 1 && left > 4)) lanes = left > 8 ? 8 : left > 4 ? 4 : 1;
        list_push(kit->arena, &parts, kit_operand(kit, type_vector(type->scalar, lanes), spread));
        left -= lanes;
    }
    return node_vector(kit->arena, type, parts);
}

static Node *call(Kit *kit, Builtin builtin, const Overload *overload, Spread spread, unsigned depth) {
    NodeList arguments = {0};
    for (size_t i = 0; i < overload->count; i++)
        list_push(kit->arena, &arguments, kit_expression(kit, overload->parameters[i], spread, i ? 0 : depth));
    return kit_call(kit, builtin, arguments);
}

static Node *rich_integer(Kit *kit, const Type *type, Spread spread, unsigned depth) {
    Builtin builtin;
    Overload overload;
    switch (rng_below(kit->rng, 8)) {
    case 0:
        return node_coerce(kit->arena, type, node_unary(kit->arena, OP_COMPLEMENT, binary(kit, type, spread, depth)));
    case 1: return kit_reshape(kit, type, comparison(kit, type, spread, depth));
    case 2: return kit_reshape(kit, type, kit_expression(kit, kit_integer_type(kit), spread, depth));
    case 3: {
        Node *value = kit_expression(kit, type_vector(kit_integer_scalar(kit->rng), type->lanes), spread, depth);
        return node_convert(kit->arena, type_vector(type->scalar, type->lanes), true, ROUND_DEFAULT, value);
    }
    default:
        if (!kit_pick_builtin(kit, KIT_INTEGER_GROUPS, type, &builtin, &overload))
            return kit_operand(kit, type, spread);
        return kit_reshape(kit, type, call(kit, builtin, &overload, spread, depth));
    }
}

static Node *exact_floating(Kit *kit, const Type *type, Spread spread, unsigned depth) {
    const Builtin exact[] = {BUILTIN_fma,  BUILTIN_fma,  BUILTIN_fma,   BUILTIN_mad,
                             BUILTIN_fabs, BUILTIN_fmin, BUILTIN_floor, BUILTIN_fmax};
    Builtin builtin = RNG_PICK(kit->rng, exact);
    Overload overload;
    if (rng_one_in(kit->rng, 3) || !builtin_instance(builtin, type, &overload))
        return node_unary(kit->arena, OP_NEGATE, kit_expression(kit, type, spread, depth));
    return call(kit, builtin, &overload, spread, depth);
}

Node *kit_expression(Kit *kit, const Type *type, Spread spread, unsigned depth) {
    if (type->scalar == SCALAR_BOOL) return node_cast(kit->arena, type, kit_small(kit, 1, spread));
    if (depth == 0 || rng_one_in(kit->rng, 6)) return kit_operand(kit, type, spread);
    size_t form = rng_below(kit->rng, 20);
    if (form == 0) return choice(kit, type, spread, depth - 1);
    if (form == 1) return kit_reshape(kit, type, small_signed(kit, spread));
    if (form < 4 && type->lanes > 1) return assembled(kit, type, spread);
    if (form >= 11 && type_is_floating(type)) return exact_floating(kit, type, spread, depth - 1);
    if (form >= 11 && kit->rich) return rich_integer(kit, type, spread, depth - 1);
    return binary(kit, type, spread, depth - 1);
}
