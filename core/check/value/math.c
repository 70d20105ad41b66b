/* One lane of a division, or of a math or common function: its row of the table, and what a compiler may make of it. */
#include "core/check/value/function.h"

/* Dividing by a power of two is multiplying by one, and that may be fused before it overflows or underflows. */
static bool has_exact_reciprocal(Scalar scalar, const Lane *lane) {
    double value = real_from_bits(scalar, lane->bits), magnitude = fabs(value);
    int exponent;
    return !lane->open && frexp(magnitude, &exponent) == 0.5 && magnitude >= real_min_normal(scalar) &&
           1 / magnitude >= real_min_normal(scalar);
}

bool float_divide(FloatMode mode, Scalar scalar, const Lane *a, const Lane *b, Lane *out, ValueError *error) {
    LaneCall call = {.mode = mode, .count = 2, .scalar = {scalar, scalar}, .argument = {a, b}};
    if (!function_evaluate(&real_division, &call, out, error)) return false;
    if (!has_exact_reciprocal(scalar, b)) return true;
    Lane product, reciprocal = {.bits = real_to_bits(scalar, 1 / real_from_bits(scalar, b->bits))};
    if (!float_arithmetic(mode, OP_MUL, scalar, a, &reciprocal, &product, error)) return false;
    lane_add_unrounded(mode, scalar, out, range_addend(mode, scalar, &product));
    return true;
}

/* 7.4 lets mad be fused or not, and promises nothing of it for doubles or in the embedded profile. */
static bool multiply_add(const LaneCall *call, ValueError *error) {
    FloatMode mode = call->mode;
    Scalar scalar = call->scalar[0];
    Lane product;
    mode.may_contract = true;
    mode.mad_enable = mode.mad_enable || call->builtin == BUILTIN_mad;
    if (!float_arithmetic(mode, OP_MUL, scalar, call->argument[0], call->argument[1], &product, error) ||
        !float_arithmetic(mode, OP_ADD, scalar, &product, call->argument[2], call->result, error))
        return false;
    if (call->builtin != BUILTIN_mad || (scalar != SCALAR_DOUBLE && !mode.embedded)) return true;
    return lane_settle(mode, scalar, RANGE_ANY, real_from_bits(scalar, call->result->bits), call->result, error);
}

/* Compilers turn fma(x, 1, z) into a sum and fma(x, y, 0) into a product, which they may then contract anew. */
static bool fma_may_be_split(const LaneCall *call) {
    double x[MAX_LANE_ARGUMENTS];
    for (size_t i = 0; i < MAX_LANE_ARGUMENTS; i++) x[i] = real_from_bits(call->scalar[i], call->argument[i]->bits);
    return call->mode.unsafe_math || (call->mode.may_contract && (fabs(x[0]) == 1 || fabs(x[1]) == 1 || x[2] == 0));
}

static bool evaluate_outputs(const MathFunction *function, const LaneCall *call, ValueError *error) {
    const RealFunction *result = &function->result;
    bool returns_float = result->unary || result->binary || result->typed;
    if (!returns_float && !function->integer.typed) return value_unsupported(error, call->builtin);
    if (function->integer.typed &&
        !function_evaluate_integer(&function->integer, call, returns_float ? call->stored : call->result, error))
        return false;
    if (!returns_float) return true;
    if (function->stored && !function_evaluate(function->stored, call, call->stored, error)) return false;
    if (!function_evaluate(result, call, call->result, error)) return false;
    for (size_t i = 0; i < call->count; i++)
        lane_inherit_unrounded(call->mode, call->scalar[0], call->result, call->argument[i]);
    return true;
}

bool math_lane(const LaneCall *call, ValueError *error) {
    if (call->builtin == BUILTIN_nan) {
        Scalar scalar = scalar_size(call->scalar[0]) == sizeof(float) ? SCALAR_FLOAT : SCALAR_DOUBLE;
        return lane_settle(call->mode, scalar, RANGE_NAN, NAN, call->result, error);
    }
    for (size_t i = 0; i < call->count; i++)
        if (scalar_is_floating(call->scalar[i]) &&
            !lane_require_finite(call->mode, call->scalar[i], call->argument[i], error))
            return false;
    if (call->builtin == BUILTIN_mad || (call->builtin == BUILTIN_fma && fma_may_be_split(call)))
        return multiply_add(call, error);
    return evaluate_outputs(&math_functions[call->builtin], call, error);
}
