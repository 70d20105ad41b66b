/* The relational functions of OpenCL C 1.2, 6.12.6, that work lane by lane. */
#include "core/check/value/evaluate.h"

enum { CLASS_TINY = 1, CLASS_NORMAL = 2, CLASS_INFINITE = 4, CLASS_NAN = 8 };
enum { SIGN_CLEAR = 1, SIGN_SET = 2 };

/* The answers for which each test is true: ORDER_ flags for two arguments, CLASS_ or SIGN_ flags for one. */
static const unsigned true_for[BUILTIN_COUNT] = {
    [BUILTIN_isequal] = ORDER_EQUAL,
    [BUILTIN_isnotequal] = ORDER_LESS | ORDER_GREATER | ORDER_NONE,
    [BUILTIN_isgreater] = ORDER_GREATER,
    [BUILTIN_isgreaterequal] = ORDER_GREATER | ORDER_EQUAL,
    [BUILTIN_isless] = ORDER_LESS,
    [BUILTIN_islessequal] = ORDER_LESS | ORDER_EQUAL,
    [BUILTIN_islessgreater] = ORDER_LESS | ORDER_GREATER,
    [BUILTIN_isordered] = ORDER_LESS | ORDER_EQUAL | ORDER_GREATER,
    [BUILTIN_isunordered] = ORDER_NONE,
    [BUILTIN_isfinite] = CLASS_TINY | CLASS_NORMAL,
    [BUILTIN_isinf] = CLASS_INFINITE,
    [BUILTIN_isnan] = CLASS_NAN,
    [BUILTIN_isnormal] = CLASS_NORMAL,
    [BUILTIN_signbit] = SIGN_SET,
};

static unsigned classes_of(Scalar scalar, Range range) {
    unsigned classes = range.nan ? CLASS_NAN : 0;
    if (!range_has_number(range)) return classes;
    if (range_least(range) < real_min_normal(scalar)) classes |= CLASS_TINY;
    if (range_greatest(range) >= real_min_normal(scalar) && isfinite(range_least(range))) classes |= CLASS_NORMAL;
    return range_has_infinity(range) ? classes | CLASS_INFINITE : classes;
}

/* A NaN or a denormal that was only copied keeps its sign; a NaN that an operation made has either. */
static unsigned signs_of(FloatMode mode, Scalar scalar, const Lane *lane) {
    Range range = range_operand(mode, scalar, lane);
    bool is_tiny = real_is_denormal(scalar, real_from_bits(scalar, lane->bits)) && !mode.no_signed_zeros;
    if ((range.nan || is_tiny) && !lane->tracked)
        return lane->bits >> (scalar_bits(scalar) - 1) ? SIGN_SET : SIGN_CLEAR;
    if (range.nan) return SIGN_SET | SIGN_CLEAR;
    return (signbit(range.low) ? SIGN_SET : 0) | (signbit(range.high) ? 0 : SIGN_CLEAR);
}

static unsigned answers_of(const LaneCall *call) {
    Scalar scalar = call->scalar[0];
    if (call->builtin == BUILTIN_signbit) return signs_of(call->mode, scalar, call->argument[0]);
    Range first = range_operand(call->mode, scalar, call->argument[0]);
    if (call->count == 1) return classes_of(scalar, first);
    return range_orders(first, range_operand(call->mode, scalar, call->argument[1]));
}

static unsigned usual_answer(const LaneCall *call) {
    Scalar scalar = call->scalar[0];
    uint64_t bits = call->argument[0]->bits;
    if (call->builtin == BUILTIN_signbit) return bits >> (scalar_bits(scalar) - 1) ? SIGN_SET : SIGN_CLEAR;
    Range first = range_point(real_from_bits(scalar, bits));
    if (call->count == 1) return classes_of(scalar, first);
    return range_orders(first, range_point(real_from_bits(scalar, call->argument[1]->bits)));
}

static bool test(const LaneCall *call, ValueError *error) {
    for (size_t i = 0; i < call->count; i++)
        if (!lane_require_finite(call->mode, call->scalar[i], call->argument[i], error)) return false;
    unsigned answers = answers_of(call), wanted = true_for[call->builtin];
    uint64_t truth = call->vector ? UINT64_MAX : 1;
    if ((answers & wanted) && (answers & ~wanted)) {
        value_not_comparable(error, "float-comparison", "%s may be true or false", call_text(call).text);
        error->outcomes =
            (Outcomes){.first = call->vector ? truth : 0, .count = 2, .usual = usual_answer(call) & wanted ? truth : 0};
        return false;
    }
    *call->result = (Lane){.bits = answers & wanted ? truth : 0};
    return true;
}

static bool bitselect(const LaneCall *call, ValueError *error) {
    const Lane *a = call->argument[0], *b = call->argument[1], *mask = call->argument[2];
    if (a->open || b->open || mask->open)
        return value_not_comparable(error, "float-result", "%s takes the bits of an inexact value",
                                    call_text(call).text);
    uint64_t bits = (a->bits & ~mask->bits) | (b->bits & mask->bits);
    *call->result = bits == a->bits ? *a : bits == b->bits ? *b : (Lane){.bits = bits};
    return true;
}

/* A vector's lanes choose by their top bit, a scalar by being non-zero. */
static void select_lane(const LaneCall *call) {
    uint64_t choice = call->argument[2]->bits;
    if (call->vector) choice = (choice >> (scalar_bits(call->scalar[2]) - 1)) & 1;
    *call->result = *call->argument[choice ? 1 : 0];
}

bool relational_lane(const LaneCall *call, ValueError *error) {
    if (call->builtin == BUILTIN_bitselect) return bitselect(call, error);
    if (call->builtin == BUILTIN_select) {
        select_lane(call);
        return true;
    }
    return true_for[call->builtin] ? test(call, error) : value_unsupported(error, call->builtin);
}
