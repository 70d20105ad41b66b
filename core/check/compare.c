/* Holds results and `expect` lines against what a defined case allows, element by element of the buffer's own type. */
#include "core/check/value.h"

#include <math.h>
#include <string.h>

/* Walks the elements of one buffer, keeping up with its open values. */
typedef struct {
    const Buffer *buffer;
    const Allowed *allowed;
    size_t size; /* of an element */
    size_t next_open;
} Cursor;

static Cursor cursor_of(const Case *c, const Check *check, size_t index) {
    const Buffer *buffer = &c->buffers.at[index];
    return (Cursor){.buffer = buffer, .allowed = &check->allowed[index], .size = scalar_size(buffer->scalar)};
}

/* The open value that covers a byte, or NULL. Bytes must be asked for in order. */
static const OpenValue *open_at(Cursor *cursor, size_t offset) {
    for (; cursor->next_open < cursor->allowed->open.count; cursor->next_open++) {
        const OpenValue *open = &cursor->allowed->open.at[cursor->next_open];
        if (offset < open->offset + scalar_size(open->scalar)) return offset >= open->offset ? open : NULL;
    }
    return NULL;
}

static bool is_ignored(const Allowed *allowed, size_t offset) {
    return allowed->ignored && allowed->ignored[offset];
}

static uint64_t open_bits(const OpenValue *open, const uint8_t *data) {
    uint64_t bits = 0;
    memcpy(&bits, data + open->offset, scalar_size(open->scalar));
    return bits;
}

/* `range` receives the open value that the element misses, if that is why. */
static bool element_allowed(Cursor *cursor, size_t index, const uint8_t *data, const OpenValue **range) {
    *range = NULL;
    for (size_t at = index * cursor->size; at < (index + 1) * cursor->size; at++) {
        const OpenValue *open = open_at(cursor, at);
        if (open && !open_value_allows(open, open_bits(open, data))) *range = open;
        if (*range || (!open && !is_ignored(cursor->allowed, at) && data[at] != cursor->allowed->bytes[at]))
            return false;
    }
    return true;
}

static void add_difference(Arena *arena, Differences *differences, Difference difference) {
    if (differences->total++ < MAX_DIFFERENCES) list_push(arena, &differences->first, difference);
}

static uint64_t element_of(const Cursor *cursor, const uint8_t *data, size_t index) {
    return scalar_load(cursor->buffer->scalar, data + index * cursor->size);
}

Differences check_compare(Arena *arena, const Case *c, const Check *check, const Bytes *results) {
    Differences differences = {0};
    for (size_t b = 0; b < c->buffers.count; b++) {
        Cursor cursor = cursor_of(c, check, b);
        const uint8_t *data = results[b].at, *allowed = cursor.allowed->bytes;
        if (results[b].size != cursor.allowed->size) {
            add_difference(arena, &differences, (Difference){.buffer = b});
            continue;
        }
        if (!results[b].size || memcmp(data, allowed, results[b].size) == 0) continue;
        for (size_t i = 0; i < cursor.buffer->count; i++) {
            const OpenValue *range = NULL;
            if (element_allowed(&cursor, i, data, &range)) continue;
            add_difference(arena, &differences,
                           (Difference){b, i, element_of(&cursor, allowed, i), element_of(&cursor, data, i), range});
        }
    }
    return differences;
}

void check_compare_printed(Arena *arena, const Check *check, const char *source, Bytes text, Differences *differences) {
    if (printed_allows(&check->printed, text)) return;
    differences->total++;
    differences->printed = printed_contrast(arena, &check->printed, source, text);
}

/* The distance from a float to the next one away from zero. */
static double ulp_of(Scalar scalar, double value) {
    uint64_t bits = scalar_from_real(scalar, fabs(value));
    return scalar_to_real(scalar, bits + 1) - scalar_to_real(scalar, bits);
}

/* A line means a number, not its bits: any NaN stands for all, and 0 for -0 too. */
static bool real_is_near(const Cursor *cursor, double wanted, double low, double high, bool may_be_nan) {
    const Expectation *expect = &cursor->buffer->expect;
    if (isnan(wanted)) return may_be_nan;
    double slack =
        isinf(wanted) ? 0 : expect->tolerance * (expect->in_ulps ? ulp_of(cursor->buffer->scalar, wanted) : 1);
    return low <= high && wanted >= low - slack && wanted <= high + slack;
}

static bool within_tolerance(const Cursor *cursor, uint64_t wanted, uint64_t actual, const OpenValue *range) {
    Scalar scalar = cursor->buffer->scalar;
    if (!scalar_is_floating(scalar)) {
        double number = value_number(scalar, wanted), tolerance = cursor->buffer->expect.tolerance;
        if (range && range->scalar == scalar)
            return number >= range->low - tolerance && number <= range->high + tolerance;
        bool less = scalar_is_signed(scalar) ? (int64_t)wanted < (int64_t)actual : wanted < actual;
        return !range && (double)(less ? actual - wanted : wanted - actual) <= tolerance;
    }
    double real = scalar_to_real(scalar, actual);
    if (!range) return real_is_near(cursor, scalar_to_real(scalar, wanted), real, real, isnan(real));
    return range->scalar == scalar &&
           real_is_near(cursor, scalar_to_real(scalar, wanted), range->low, range->high, range->may_be_nan);
}

/* The range that allows any value for exactly this element, or NULL. Elements must be asked for in order. */
static const OpenValue *unbounded_at(Cursor *cursor, size_t index) {
    const OpenValue *open = open_at(cursor, index * cursor->size);
    bool is_float = open && open->scalar == cursor->buffer->scalar && scalar_is_floating(open->scalar);
    return is_float && open_value_is_unbounded(open) ? open : NULL;
}

/* The margin is wider than the error of any real device's native_ functions, and so only tells a wrong line. */
static bool near_usual_value(const Cursor *cursor, uint64_t wanted, uint64_t usual) {
    Scalar scalar = cursor->buffer->scalar;
    double value = scalar_to_real(scalar, usual), margin = isfinite(value) ? 0x1p-7 * fmax(fabs(value), 1) : 0;
    return real_is_near(cursor, scalar_to_real(scalar, wanted), value - margin, value + margin, isnan(value));
}

size_t check_untestable_expectations(const Case *c, const Check *check) {
    size_t count = 0;
    for (size_t b = 0; b < c->buffers.count; b++) {
        Cursor cursor = cursor_of(c, check, b);
        const Expectation *expect = &cursor.buffer->expect;
        for (size_t i = 0; expect->data && i < cursor.buffer->count; i++) {
            const OpenValue *open = open_at(&cursor, i * cursor.size);
            if (!expect->ignored || !expect->ignored[i]) count += open && open_value_is_unbounded(open);
        }
    }
    return count;
}

Differences check_expectations(Arena *arena, const Case *c, const Check *check) {
    Differences differences = {0};
    for (size_t b = 0; b < c->buffers.count; b++) {
        Cursor cursor = cursor_of(c, check, b);
        const Expectation *expect = &cursor.buffer->expect;
        for (size_t i = 0; expect->data && i < cursor.buffer->count; i++) {
            if (expect->ignored && expect->ignored[i]) continue;
            const OpenValue *range = unbounded_at(&cursor, i);
            bool unbounded = range != NULL;
            if (!unbounded && element_allowed(&cursor, i, expect->data, &range)) continue;
            uint64_t wanted = element_of(&cursor, expect->data, i),
                     actual = element_of(&cursor, cursor.allowed->bytes, i);
            if (unbounded ? !near_usual_value(&cursor, wanted, actual)
                          : !within_tolerance(&cursor, wanted, actual, range))
                add_difference(arena, &differences, (Difference){b, i, wanted, actual, range});
        }
    }
    if (c->expected_text)
        check_compare_printed(arena, check, "the `expect` lines give", string_bytes(c->expected_text), &differences);
    return differences;
}

/* How far an allowed value may be from the one that the line gives; infinite if no tolerance can say it. */
static double spread_of(const Cursor *cursor, const OpenValue *open) {
    Scalar scalar = cursor->buffer->scalar;
    if (open->scalar != scalar || !scalar_is_floating(scalar) || open->offset % cursor->size) return INFINITY;
    double value = scalar_to_real(scalar, open_bits(open, cursor->allowed->bytes));
    if (open->low > open->high) return 0;
    if (open->may_be_nan || !isfinite(value)) return INFINITY;
    return ceil(fmax(value - open->low, open->high - value) / ulp_of(scalar, value));
}

static void set_expectation(Arena *arena, Cursor cursor, Expectation *expect) {
    enum { WIDEST_TOLERANCE = 1 << 14 }; /* in ulps; one wider element would hide the errors of all others */
    *expect = (Expectation){.data = arena_copy(arena, cursor.allowed->bytes, cursor.allowed->size)};
    for (size_t at = 0; at < cursor.allowed->size; at++) {
        const OpenValue *open = open_at(&cursor, at);
        double spread = open ? spread_of(&cursor, open) : 0;
        if (is_ignored(cursor.allowed, at) || spread > WIDEST_TOLERANCE) {
            if (!expect->ignored) expect->ignored = NEW_ARRAY(arena, bool, cursor.buffer->count);
            expect->ignored[at / cursor.size] = true;
        } else if (spread > expect->tolerance) {
            expect->tolerance = spread;
            expect->in_ulps = true;
        }
    }
}

void check_set_expectations(Arena *arena, Case *c, const Check *check) {
    Bytes text = check->printed.text;
    c->expected_text =
        text.size && printed_is_exact(&check->printed) ? string_slice(arena, (const char *)text.at, text.size) : NULL;
    for (size_t b = 0; b < c->buffers.count; b++) {
        Buffer *buffer = &c->buffers.at[b];
        if (buffer->readonly && c->commands.count == 0)
            buffer->expect = (Expectation){0};
        else
            set_expectation(arena, cursor_of(c, check, b), &buffer->expect);
    }
}

bool allowed_is_written(const Allowed *allowed) {
    for (size_t i = 0; allowed->writer && i < allowed->size; i++)
        if (allowed->writer[i]) return true;
    return false;
}
