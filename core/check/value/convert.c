/* Conversions between scalar types, with each rounding mode and saturation (OpenCL C 1.2, 6.2.3). */
#include "core/check/value/evaluate.h"

uint64_t wide_saturate(Scalar scalar, Wide value) {
    if (value < wide_from_bits(scalar, scalar_min(scalar))) return scalar_min(scalar);
    if (value > wide_from_bits(scalar, scalar_max(scalar))) return scalar_max(scalar);
    return (uint64_t)value;
}

/* Far enough out, only the side matters. */
static Wide wide_from_real(Rounding rounding, double real) {
    return (Wide)real_round_integral(rounding, fmax(-0x1p65, fmin(real, 0x1p65)));
}

static bool fits(Scalar scalar, Wide value) {
    return wide_from_bits(scalar, wide_saturate(scalar, value)) == value;
}

/* 6.2.3.3: saturation takes NaN to 0; without it, a value out of range gives what the implementation likes. */
static bool float_to_integer(FloatMode mode, Scalar from, Scalar to, bool saturate, Rounding rounding, const Lane *a,
                             Lane *out, ValueError *error) {
    Range range = range_operand(mode, from, a);
    if (saturate && range.nan) range = range_with(range, 0);
    Wide low = wide_from_real(rounding, range.low), high = wide_from_real(rounding, range.high);
    bool same_side = (low < 0) == (high < 0);
    if (!saturate && (!range_has_number(range) || (!fits(to, low) && !fits(to, high) && same_side)))
        return value_undefined(error, "float-to-int-range", "%s does not fit in %s", lane_text(from, a).text,
                               scalar_name(to));
    uint64_t first = wide_saturate(to, low), last = wide_saturate(to, high);
    if (saturate ? first == last : low == high && !range.nan) {
        *out = (Lane){.bits = first};
        return true;
    }
    value_not_comparable(error, "float-conversion", "%s may convert to more than one %s%s", lane_text(from, a).text,
                         scalar_name(to), mode.unsafe_math ? " with unsafe math" : "");
    double usual = real_from_bits(from, a->bits);
    if (saturate || (fits(to, low) && fits(to, high) && !range.nan))
        error->outcomes = (Outcomes){.first = first,
                                     .count = last - first + 1,
                                     .usual = isnan(usual) ? 0 : wide_saturate(to, wide_from_real(rounding, usual))};
    return false;
}

static bool float_to_float(FloatMode mode, Scalar from, Scalar to, Rounding rounding, const Lane *a, Lane *out,
                           ValueError *error) {
    Lane operand = *a;
    Range range = range_round(to, rounding, range_flush(mode, to, range_operand(mode, from, &operand)));
    double usual = real_round(to, rounding, real_from_bits(from, operand.bits));
    if (!lane_settle(mode, to, range, usual, out, error)) return false;
    /* Compilers fuse through a widening, and narrow (float)((double)x * y) to a product that they then fuse. */
    bool plain_cast = rounding == ROUND_DEFAULT || rounding == ROUND_NEAREST_EVEN;
    if (plain_cast && !mode.keeps_halves) lane_add_unrounded(mode, to, out, range_addend(mode, from, &operand));
    return true;
}

bool lane_convert(FloatMode mode, Scalar from, Scalar to, bool saturate, Rounding rounding, const Lane *a, Lane *out,
                  ValueError *error) {
    if (from == to) {
        *out = *a;
        return true;
    }
    if (to == SCALAR_BOOL) {
        bool truth;
        if (!lane_truth(mode, from, a, &truth, error)) return false;
        *out = (Lane){.bits = truth};
        return true;
    }
    if (scalar_is_floating(from)) {
        if (!lane_require_finite(mode, from, a, error)) return false;
        return scalar_is_floating(to) ? float_to_float(mode, from, to, rounding, a, out, error)
                                      : float_to_integer(mode, from, to, saturate, rounding, a, out, error);
    }
    if (scalar_is_floating(to)) {
        long double exact = scalar_is_signed(from) ? (long double)(int64_t)a->bits : (long double)a->bits;
        *out = (Lane){.bits = real_to_bits(to, real_round(to, rounding, exact))};
        if (to == SCALAR_HALF && rounding == ROUND_DEFAULT)
            lane_add_unrounded(mode, to, out, range_point((double)exact));
        return true;
    }
    *out = (Lane){.bits = saturate ? wide_saturate(to, wide_from_bits(from, a->bits)) : scalar_wrap(to, a->bits)};
    return true;
}
