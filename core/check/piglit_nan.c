/* Finds the NaNs that a piglit test expects in vain. */
#include "core/check/piglit_nan.h"

#include <math.h>

static size_t drop_among(Arena *arena, Case *c, const Differences *differences) {
    size_t dropped = 0;
    for (size_t i = 0; i < differences->first.count; i++) {
        const Difference *difference = &differences->first.at[i];
        Buffer *buffer = &c->buffers.at[difference->buffer];
        if (!scalar_is_floating(buffer->scalar) || !isnan(scalar_to_real(buffer->scalar, difference->expected)))
            continue;
        if (!buffer->expect.ignored) buffer->expect.ignored = NEW_ARRAY(arena, bool, buffer->count);
        buffer->expect.ignored[difference->index] = true;
        dropped++;
    }
    return dropped;
}

size_t piglit_drop_wrong_nans(Arena *arena, Case *c, const Check *check) {
    size_t total = 0, dropped = 0;
    do { /* only the first differences are listed each time */
        Differences differences = check_expectations(arena, c, check);
        dropped = drop_among(arena, c, &differences);
        total += dropped;
    } while (dropped > 0);
    if (total > 0)
        c->comment = string_format(arena,
                                   "%s\n// In %zu of the places marked _, piglit lists nan, which its runner does not "
                                   "check and the specification rules out.",
                                   c->comment ? c->comment : "", total);
    return total;
}
