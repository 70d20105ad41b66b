/* The wording of what an operation could not do. */
#include "core/check/value/error.h"

#include "core/check/value/range.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

bool value_error_set(ValueError *error, CheckVerdict verdict, const char *kind, const char *format, ...) {
    error->verdict = verdict;
    error->kind = kind;
    error->outcomes = (Outcomes){0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool value_unsupported(ValueError *error, Builtin builtin) {
    return value_error_set(error, CHECK_UNSUPPORTED, "built-in", "the checker does not model %s",
                           builtin_info(builtin)->name);
}

static LaneText float_text(Scalar scalar, const Lane *lane) {
    LaneText out;
    int digits = scalar == SCALAR_DOUBLE ? 17 : 9;
    bool unrounded = scalar == SCALAR_HALF && lane->tracked;
    Range range = unrounded ? (Range){lane->low, lane->high, lane->may_be_nan} : range_stored(scalar, lane);
    double value = real_from_bits(scalar, lane->bits);
    if (!range_has_number(range))
        snprintf(out.text, sizeof out.text, "NaN");
    else if (range_is_any(range))
        snprintf(out.text, sizeof out.text, "(any value)");
    else if (lane->open || unrounded)
        snprintf(out.text, sizeof out.text, "[%.*g, %.*g]%s", digits, range.low, digits, range.high,
                 range.nan ? " or NaN" : "");
    else
        snprintf(out.text, sizeof out.text, "%.*g%s", digits, value,
                 real_is_denormal(scalar, value) ? " (a denormal)" : "");
    return out;
}

LaneText lane_text(Scalar scalar, const Lane *lane) {
    if (scalar_is_floating(scalar)) return float_text(scalar, lane);
    LaneText out;
    if (scalar_is_signed(scalar))
        snprintf(out.text, sizeof out.text, "%" PRId64, (int64_t)lane->bits);
    else
        snprintf(out.text, sizeof out.text, "%" PRIu64, lane->bits);
    return out;
}
