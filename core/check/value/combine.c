/* Putting the values of several work-items together. */
#include "core/check/value/evaluate.h"

uint64_t integers_combine(Combiner combiner, Scalar scalar, uint64_t a, uint64_t b) {
    bool less = wide_from_bits(scalar, a) < wide_from_bits(scalar, b);
    switch (combiner) {
    case COMBINE_ADD: return scalar_wrap(scalar, a + b);
    case COMBINE_SUB: return scalar_wrap(scalar, a - b);
    case COMBINE_MIN: return less ? a : b;
    case COMBINE_MAX: return less ? b : a;
    case COMBINE_AND: return a & b;
    case COMBINE_OR: return a | b;
    case COMBINE_XOR: return a ^ b;
    case COMBINE_EXCHANGE:
    case COMBINE_COMPARE_EXCHANGE: return b;
    case COMBINE_NONE: break;
    }
    return a;
}
