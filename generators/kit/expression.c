/* Random expressions. Integer operations are bare where the checker allows, and otherwise guarded; floats start from
 * small exact values and meet only operations that are correctly rounded, so that results stay narrow enough to
 * compare. */
#include "generators/kit/expression.h"

#include "core/base/map.h"
#include "generators/kit/sink.h"

#include <string.h>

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

static Node *binary(Kit *kit, const Type *type, Uniformity uniformity, unsigned depth) {
    const Op plain[] = {OP_ADD, OP_ADD, OP_ADD, OP_SUB, OP_MUL, OP_MUL, OP_XOR, OP_XOR, OP_AND, OP_OR, OP_SHR};
    const Op rich[] = {OP_SHL, OP_SHR, OP_DIV, OP_REM}, floating[] = {OP_ADD, OP_SUB, OP_MUL};
    Op op = RNG_PICK(kit->rng, plain);
    if (kit->rich && rng_one_in(kit->rng, 3)) op = RNG_PICK(kit->rng, rich);
    if (type_is_floating(type)) op = RNG_PICK(kit->rng, floating);
    Node *left = kit_expression(kit, type, uniformity, depth), *right;
    bool shifts = op == OP_SHL || op == OP_SHR;
    if (shifts && !(kit->rich && rng_one_in(kit->rng, 2)))
        right = node_number(kit->arena, type, rng_between(kit->rng, 1, scalar_bits(type->scalar) - 1));
    else if ((op == OP_DIV || op == OP_REM) && rng_one_in(kit->rng, 2))
        right = kit_constant(kit, type, RANGE_FULL);
    else
        right = kit_expression(kit, type, uniformity, depth);
    return kit_operate(kit, op, left, right);
}

/* Signed arithmetic as people write it, which the optimiser may assume never overflows. */
static Node *small_signed(Kit *kit, Uniformity uniformity) {
    const Op ops[] = {OP_ADD, OP_SUB, OP_SUB, OP_MUL};
    Node *left = node_coerce(kit->arena, type_int, kit_small(kit, 255, uniformity));
    Node *right = node_coerce(kit->arena, type_int, kit_small(kit, 255, uniformity));
    return node_binary(kit->arena, RNG_PICK(kit->rng, ops), left, right);
}

/* 0 or 1 for a scalar, and 0 or -1 in each lane of a vector, as wide as `type`. */
static Node *comparison(Kit *kit, const Type *type, Uniformity uniformity, unsigned depth) {
    const Type *compared = kit_integer_like(type, rng_one_in(kit->rng, 2));
    Node *left = kit_expression(kit, compared, uniformity, depth), *right = kit_operand(kit, compared, uniformity);
    return node_binary(kit->arena, (Op)rng_between(kit->rng, OP_EQ, OP_LOGICAL_OR), left, right);
}

static Node *choice(Kit *kit, const Type *type, Uniformity uniformity, unsigned depth) {
    Node *cond = type->lanes > 1 && rng_one_in(kit->rng, 2)
                     ? comparison(kit, type, uniformity, 0)
                     : kit_condition(kit, uniformity == MAY_VARY ? TRUTH_DIVERGENT : TRUTH_UNIFORM);
    Node *then = kit_expression(kit, type, uniformity, depth), *otherwise = kit_operand(kit, type, uniformity);
    return node_coerce(kit->arena, type, node_conditional(kit->arena, cond, then, otherwise));
}

/* (T4)(a, b.xy, c) */
static Node *assembled(Kit *kit, const Type *type, Uniformity uniformity) {
    NodeList parts = {0};
    for (unsigned left = type->lanes; left > 0;) {
        unsigned lanes = kit_lanes(kit->rng);
        if (lanes > left || lanes == type->lanes || (lanes == 1 && left > 4)) lanes = left > 8 ? 8 : left > 4 ? 4 : 1;
        list_push(kit->arena, &parts, kit_operand(kit, type_vector(type->scalar, lanes), uniformity));
        left -= lanes;
    }
    return node_vector(kit->arena, type, parts);
}

static Node *call(Kit *kit, Builtin builtin, const Overload *overload, Uniformity uniformity, unsigned depth) {
    NodeList arguments = {0};
    for (size_t i = 0; i < overload->count; i++)
        list_push(kit->arena, &arguments, kit_expression(kit, overload->parameters[i], uniformity, i ? 0 : depth));
    return kit_call(kit, builtin, arguments);
}

static Node *rich_integer(Kit *kit, const Type *type, Uniformity uniformity, unsigned depth) {
    Builtin builtin;
    Overload overload;
    switch (rng_below(kit->rng, 8)) {
    case 0:
        return node_coerce(kit->arena, type,
                           node_unary(kit->arena, OP_COMPLEMENT, binary(kit, type, uniformity, depth)));
    case 1: return kit_reshape(kit, type, comparison(kit, type, uniformity, depth));
    case 2: return kit_reshape(kit, type, kit_expression(kit, kit_integer_type(kit), uniformity, depth));
    case 3: {
        Node *value = kit_expression(kit, type_vector(kit_integer_scalar(kit->rng), type->lanes), uniformity, depth);
        return node_convert(kit->arena, type_vector(type->scalar, type->lanes), true, ROUND_DEFAULT, value);
    }
    default:
        if (!kit_pick_builtin(kit, KIT_INTEGER_GROUPS, type, &builtin, &overload))
            return kit_operand(kit, type, uniformity);
        return kit_reshape(kit, type, call(kit, builtin, &overload, uniformity, depth));
    }
}

static Node *exact_floating(Kit *kit, const Type *type, Uniformity uniformity, unsigned depth) {
    const Builtin exact[] = {BUILTIN_fma,  BUILTIN_fma,  BUILTIN_fma,   BUILTIN_mad,
                             BUILTIN_fabs, BUILTIN_fmin, BUILTIN_floor, BUILTIN_fmax};
    Builtin builtin = RNG_PICK(kit->rng, exact);
    if (builtin == BUILTIN_mad && type->scalar != SCALAR_FLOAT) builtin = BUILTIN_fma; /* it has no limit of error */
    Overload overload;
    if (rng_one_in(kit->rng, 3) || !builtin_instance(builtin, type, &overload))
        return node_unary(kit->arena, OP_NEGATE, kit_expression(kit, type, uniformity, depth));
    return call(kit, builtin, &overload, uniformity, depth);
}

Node *kit_expression(Kit *kit, const Type *type, Uniformity uniformity, unsigned depth) {
    if (type->scalar == SCALAR_BOOL) return node_cast(kit->arena, type, kit_small(kit, 1, uniformity));
    if (depth == 0 || rng_one_in(kit->rng, 6)) return kit_operand(kit, type, uniformity);
    size_t form = rng_below(kit->rng, 20);
    if (form == 0) return choice(kit, type, uniformity, depth - 1);
    if (form == 1) return kit_reshape(kit, type, small_signed(kit, uniformity));
    if (form < 4 && type->lanes > 1) return assembled(kit, type, uniformity);
    if (form >= 11 && type_is_floating(type)) return exact_floating(kit, type, uniformity, depth - 1);
    if (form >= 11 && kit->rich) return rich_integer(kit, type, uniformity, depth - 1);
    return binary(kit, type, uniformity, depth - 1);
}

/* Calls of the pure built-ins, within the domain that the specification gives each a result on. */

bool kit_pick_builtin(Kit *kit, unsigned groups, const Type *generic, Builtin *builtin, Overload *overload) {
    size_t found = 0;
    for (Builtin candidate = 0; candidate < BUILTIN_COUNT; candidate++) {
        Overload instance;
        if (!(groups >> builtin_info(candidate)->group & 1) || !builtin_instance(candidate, generic, &instance))
            continue;
        if (!rng_one_in(kit->rng, ++found)) continue;
        *builtin = candidate;
        *overload = instance;
    }
    return found > 0;
}

/* OpenCL C 1.2, 6.12.3: the factors of mul24 must fit in 24 bits. */
static Node *within_24_bits(Arena *arena, Node *value) {
    return node_binary(arena, OP_SHR, value, node_number(arena, value->type, 8));
}

static Node *call_two(Arena *arena, Builtin builtin, Node *a, Node *b) {
    return node_builtin(arena, builtin, NODES(arena, a, b));
}

Node *kit_call(Kit *kit, Builtin builtin, NodeList arguments) {
    Arena *arena = kit->arena;
    Node **at = arguments.at;
    switch (builtin) {
    case BUILTIN_mul24:
    case BUILTIN_mad24:
        at[0] = within_24_bits(arena, at[0]);
        at[1] = within_24_bits(arena, at[1]);
        if (scalar_is_signed(at[0]->type->scalar)) { /* and a signed result must not overflow */
            at[1] = node_binary(arena, OP_SHR, at[1], node_number(arena, at[1]->type, 9));
            at[0] = within_24_bits(arena, at[0]);
            if (builtin == BUILTIN_mad24) at[2] = within_24_bits(arena, at[2]);
        }
        break;
    case BUILTIN_mad_hi:
        if (scalar_is_signed(at[2]->type->scalar))
            at[2] =
                node_coerce(arena, at[2]->type, node_binary(arena, OP_SHR, at[2], node_number(arena, at[2]->type, 1)));
        break;
    case BUILTIN_clamp: at[2] = call_two(arena, BUILTIN_max, node_clone(arena, at[1]), at[2]); break;
    case BUILTIN_smoothstep: {
        Node *gap = node_binary(arena, OP_ADD, node_builtin(arena, BUILTIN_fabs, NODES(arena, at[1])),
                                node_real(arena, at[1]->type, 1));
        at[1] = node_binary(arena, OP_ADD, node_clone(arena, at[0]), gap);
        break;
    }
    case BUILTIN_mix:
        at[2] = call_two(arena, BUILTIN_fmin, node_builtin(arena, BUILTIN_fabs, NODES(arena, at[2])),
                         node_real(arena, at[2]->type, 8));
        at[2] = node_binary(arena, OP_MUL, at[2], node_real(arena, at[2]->type, 0.125));
        break;
    case BUILTIN_ilogb: /* FP_ILOGB0 and FP_ILOGBNAN differ between devices */
        at[0] = call_two(arena, BUILTIN_fmax, node_builtin(arena, BUILTIN_fabs, NODES(arena, at[0])),
                         node_real(arena, at[0]->type, at[0]->type->scalar == SCALAR_HALF ? 0x1p-14 : 0x1p-100));
        break;
    case BUILTIN_powr:
    case BUILTIN_half_powr: at[0] = node_builtin(arena, BUILTIN_fabs, NODES(arena, at[0])); break;
    default: break;
    }
    return node_builtin(arena, builtin, arguments);
}

/* Several groups promise nothing for infinities, or lose all accuracy to cancellation. */
static ValueRange range_for(Kit *kit, Builtin builtin, const Type *parameter, const Type *generic) {
    const BuiltinInfo *info = builtin_info(builtin);
    if (!type_is_floating(generic) || info->group == GROUP_RELATIONAL) return RANGE_FULL;
    if (info->group != GROUP_MATH || builtin == BUILTIN_mad || string_starts_with(info->name, "half_"))
        return RANGE_SMALL;
    return type_is_integer(parameter) && rng_one_in(kit->rng, 2) ? RANGE_SMALL : RANGE_FULL;
}

/* Some overloads take a scalar where others take a vector: the signature marks those places s or j. */
static bool may_be_scalar(Builtin builtin, size_t parameter) {
    char letter = strchr(builtin_info(builtin)->signature, ':')[1 + parameter];
    return letter == 's' || letter == 'j';
}

static Node *sweep_call(Kit *kit, Builtin builtin, const Overload *overload, const Type *generic) {
    bool scalar_form = rng_one_in(kit->rng, 3);
    bool folds = rng_one_in(kit->rng, 12); /* all constants, for the compiler's own arithmetic */
    NodeList arguments = {0};
    for (size_t i = 0; i < overload->count; i++) {
        const Type *type = overload->parameters[i];
        if (scalar_form && may_be_scalar(builtin, i)) type = type_scalar(type->scalar);
        ValueRange range = range_for(kit, builtin, type, generic);
        bool constant = folds || (i > 0 && rng_one_in(kit->rng, 8));
        list_push(kit->arena, &arguments,
                  constant ? kit_constant(kit, type, range) : kit_input(kit, type, MAY_VARY, range));
    }
    return kit_call(kit, builtin, arguments);
}

void kit_sweep_builtins(Kit *kit, unsigned groups, const Type *generic, size_t count) {
    Map used = {0};
    for (size_t i = 0; i < count; i++) {
        Builtin builtin;
        Overload overload;
        if (kit_pick_builtin(kit, groups, generic, &builtin, &overload) && map_add(kit->arena, &used, builtin))
            kit_sink(kit, sweep_call(kit, builtin, &overload, generic));
    }
}
