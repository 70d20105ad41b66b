/* One spelling of a range, for the commands, the pages and the reports. */
#include "fuzzer/triage/range.h"

static const char *bound_text(Arena *arena, Scalar scalar, double bound) {
    return scalar_text(arena, scalar,
                       scalar_is_floating(scalar) ? scalar_from_real(scalar, bound) : (uint64_t)(int64_t)bound);
}

const char *range_text(Arena *arena, const OpenValue *range, Scalar element) {
    if (range->low > range->high) return "any NaN";
    return string_format(arena, "%s to %s%s%s", bound_text(arena, range->scalar, range->low),
                         bound_text(arena, range->scalar, range->high), range->may_be_nan ? ", or a NaN" : "",
                         range->scalar == element ? "" : string_format(arena, " as a %s", scalar_name(range->scalar)));
}

const char *range_expected(Arena *arena, const Case *c, const Difference *difference) {
    Scalar element = c->buffers.at[difference->buffer].scalar;
    return difference->range ? range_text(arena, difference->range, element)
                             : scalar_text(arena, element, difference->expected);
}
