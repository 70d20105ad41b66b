/* The operators of OpenCL C 1.2, 6.3, on one lane. Arithmetic on floats is in arithmetic.c. */
#include "core/check/value/evaluate.h"

static bool operation_undefined(const char *kind, const char *why, Op op, Scalar scalar, const Lane *a, const Lane *b,
                                ValueError *error) {
    return value_undefined(error, kind, "%s %s %s %s %s", lane_text(scalar, a).text, op_spelling(op),
                           lane_text(scalar, b).text, why, scalar_name(scalar));
}

/* C99 6.5p5. The lanes of a vector are not promoted, so those of char and short overflow too. */
static bool signed_arithmetic(Op op, Scalar scalar, const Lane *a, const Lane *b, uint64_t *out, ValueError *error) {
    int64_t x = (int64_t)a->bits, y = (int64_t)b->bits, result;
    bool overflows = op == OP_ADD   ? __builtin_add_overflow(x, y, &result)
                     : op == OP_SUB ? __builtin_sub_overflow(x, y, &result)
                                    : __builtin_mul_overflow(x, y, &result);
    *out = (uint64_t)result;
    if (!overflows && scalar_wrap(scalar, *out) == *out) return true;
    return operation_undefined("signed-overflow", "overflows", op, scalar, a, b, error);
}

/* 6.3.a leaves both cases unspecified, and compilers treat them as undefined. */
static bool integer_division(Op op, Scalar scalar, const Lane *a, const Lane *b, uint64_t *out, ValueError *error) {
    if (b->bits == 0) return operation_undefined("division-by-zero", "divides by zero in", op, scalar, a, b, error);
    if (!scalar_is_signed(scalar)) {
        *out = op == OP_DIV ? a->bits / b->bits : a->bits % b->bits;
        return true;
    }
    int64_t x = (int64_t)a->bits, y = (int64_t)b->bits;
    if (y == -1 && a->bits == scalar_min(scalar))
        return operation_undefined("division-overflow", "has a quotient that overflows", op, scalar, a, b, error);
    *out = (uint64_t)(op == OP_DIV ? x / y : x % y);
    return true;
}

/* 6.3.j: only the low bits of the count matter, and unlike in C no shift overflows. */
static uint64_t shift(Op op, Scalar scalar, uint64_t bits, uint64_t count) {
    count &= scalar_bits(scalar) - 1;
    if (op == OP_SHL) return scalar_wrap(scalar, bits << count);
    return scalar_is_signed(scalar) ? (uint64_t)((int64_t)bits >> count) : bits >> count;
}

bool lane_arithmetic(FloatMode mode, Op op, Scalar scalar, const Lane *a, const Lane *b, Lane *out, ValueError *error) {
    if (scalar_is_floating(scalar)) return float_arithmetic(mode, op, scalar, a, b, out, error);
    uint64_t x = a->bits, y = b->bits, bits = 0;
    switch (op) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
        if (!scalar_is_signed(scalar))
            bits = scalar_wrap(scalar, op == OP_ADD ? x + y : op == OP_SUB ? x - y : x * y);
        else if (!signed_arithmetic(op, scalar, a, b, &bits, error))
            return false;
        break;
    case OP_DIV:
    case OP_REM:
        if (!integer_division(op, scalar, a, b, &bits, error)) return false;
        break;
    case OP_AND: bits = x & y; break;
    case OP_OR: bits = x | y; break;
    case OP_XOR: bits = x ^ y; break;
    default: bits = shift(op, scalar, x, y); break;
    }
    *out = (Lane){.bits = bits};
    return true;
}

static bool float_negate(FloatMode mode, Scalar scalar, const Lane *a, Lane *out, ValueError *error) {
    Lane operand = *a;
    if (!lane_require_finite(mode, scalar, &operand, error)) return false;
    Range negated = range_negate(range_operand(mode, scalar, &operand));
    if (!lane_settle(mode, scalar, negated, -real_from_bits(scalar, operand.bits), out, error)) return false;
    if (operand.tracked) lane_add_unrounded(mode, scalar, out, range_negate(range_addend(mode, scalar, &operand)));
    return true;
}

bool lane_unary(FloatMode mode, Op op, Scalar scalar, const Lane *a, Lane *out, ValueError *error) {
    if (op == OP_PLUS) {
        *out = *a;
        return true;
    }
    if (scalar_is_floating(scalar)) return float_negate(mode, scalar, a, out, error);
    if (op == OP_NEGATE && scalar_is_signed(scalar) && a->bits == scalar_min(scalar))
        return value_undefined(error, "signed-overflow", "-(%s) overflows %s", lane_text(scalar, a).text,
                               scalar_name(scalar));
    *out = (Lane){.bits = scalar_wrap(scalar, op == OP_NEGATE ? 0 - a->bits : ~a->bits)};
    return true;
}

bool float_relation(FloatMode mode, Scalar scalar, const Lane *a, const Lane *b, unsigned relation, const char *name,
                    bool *out, ValueError *error) {
    if (!lane_require_finite(mode, scalar, a, error) || !lane_require_finite(mode, scalar, b, error)) return false;
    unsigned orders = range_orders(range_operand(mode, scalar, a), range_operand(mode, scalar, b));
    bool same_value = a->identity && a->identity == b->identity && !lane_is_unbounded(mode, scalar, a);
    if (same_value) orders &= ORDER_EQUAL | ORDER_NONE;
    *out = (orders & relation) != 0;
    if (!*out || (orders & ~relation) == 0) return true;
    value_not_comparable(error, "float-comparison", "%s %s %s may be true or false%s", lane_text(scalar, a).text, name,
                         lane_text(scalar, b).text, mode.unsafe_math ? " with unsafe math" : "");
    unsigned usual =
        range_orders(range_point(real_from_bits(scalar, a->bits)), range_point(real_from_bits(scalar, b->bits)));
    error->outcomes = (Outcomes){.count = 2, .usual = (usual & relation) != 0};
    return false;
}

static unsigned relation_of(Op op) {
    switch (op) {
    case OP_EQ: return ORDER_EQUAL;
    case OP_NE: return ORDER_LESS | ORDER_GREATER | ORDER_NONE;
    case OP_LT: return ORDER_LESS;
    case OP_LE: return ORDER_LESS | ORDER_EQUAL;
    case OP_GT: return ORDER_GREATER;
    default: return ORDER_GREATER | ORDER_EQUAL;
    }
}

bool lane_compare(FloatMode mode, Op op, Scalar scalar, const Lane *a, const Lane *b, bool *out, ValueError *error) {
    if (scalar_is_floating(scalar))
        return float_relation(mode, scalar, a, b, relation_of(op), op_spelling(op), out, error);
    bool less = scalar_is_signed(scalar) ? (int64_t)a->bits < (int64_t)b->bits : a->bits < b->bits;
    unsigned order = less ? ORDER_LESS : a->bits == b->bits ? ORDER_EQUAL : ORDER_GREATER;
    *out = (order & relation_of(op)) != 0;
    return true;
}

bool lane_truth(FloatMode mode, Scalar scalar, const Lane *a, bool *out, ValueError *error) {
    if (scalar_is_floating(scalar)) return lane_compare(mode, OP_NE, scalar, a, &(Lane){0}, out, error);
    *out = a->bits != 0;
    return true;
}
