/* Elements to text and back, bit for bit, and the fills that stand for many elements. */
#include "core/case/number.h"

#include "core/base/random.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { RANDOM_REAL_STEPS = 256 };

static bool is_real(Scalar scalar) {
    return scalar >= SCALAR_HALF;
}

static uint64_t fraction_mask(Scalar scalar) {
    return (UINT64_C(1) << (scalar == SCALAR_HALF ? 10 : scalar == SCALAR_FLOAT ? 23 : 52)) - 1;
}

static uint64_t quiet_fraction(Scalar scalar) {
    return fraction_mask(scalar) / 2 + 1;
}

static uint64_t sign_bit(Scalar scalar) {
    return UINT64_C(1) << (8 * scalar_size(scalar) - 1);
}

uint64_t number_from_integer(Scalar scalar, int64_t value) {
    return is_real(scalar) ? scalar_from_real(scalar, (double)value) : scalar_wrap(scalar, (uint64_t)value);
}

bool number_less(Scalar scalar, uint64_t a, uint64_t b) {
    if (is_real(scalar)) return scalar_to_real(scalar, a) < scalar_to_real(scalar, b);
    return scalar_is_signed(scalar) ? (int64_t)a < (int64_t)b : a < b;
}

/* A float is rounded once, straight from the text. */
static uint64_t read_real(Scalar scalar, const char *text, char **end) {
    return scalar_from_real(scalar, scalar == SCALAR_FLOAT ? (double)strtof(text, end) : strtod(text, end));
}

const char *scalar_text(Arena *arena, Scalar scalar, uint64_t bits) {
    if (!is_real(scalar)) {
        bits = scalar_wrap(scalar, bits);
        if (scalar_is_signed(scalar)) return string_format(arena, "%" PRId64, (int64_t)bits);
        return string_format(arena, "%" PRIu64, bits);
    }
    double real = scalar_to_real(scalar, bits);
    const char *sign = bits & sign_bit(scalar) ? "-" : "";
    uint64_t fraction = bits & fraction_mask(scalar);
    if (isnan(real) && fraction == quiet_fraction(scalar)) return string_format(arena, "%snan", sign);
    if (isnan(real)) return string_format(arena, "%snan(0x%" PRIx64 ")", sign, fraction);
    if (real == 0) return *sign ? "-0.0" : "0";
    if (fabs(real) < 1e9 && real == rint(real)) return string_format(arena, "%.0f", real);
    char text[32];
    for (int digits = scalar == SCALAR_DOUBLE ? 15 : scalar == SCALAR_FLOAT ? 6 : 3; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, real);
        if (read_real(scalar, text, NULL) == bits) break;
    }
    return string_copy(arena, text);
}

static const char *skip_sign(const char *word) {
    return word + (*word == '-' || *word == '+');
}

static Status parse_nan(const char *word, Scalar scalar, uint64_t *bits, Error *error) {
    const char *rest = skip_sign(word) + strlen("nan");
    uint64_t fraction = quiet_fraction(scalar);
    if (*rest == '(') {
        char *end = NULL;
        fraction = strtoull(rest + 1, &end, 0);
        rest = *end == ')' ? end + 1 : rest;
    }
    if (*rest || fraction == 0 || fraction > fraction_mask(scalar))
        return fail(error, STATUS_INVALID, "'%s' is not a %s NaN; write nan, or nan(0x1) with the fraction's bits",
                    word, scalar_name(scalar));
    *bits = (*word == '-' ? sign_bit(scalar) : 0) | scalar_from_real(scalar, INFINITY) | fraction;
    return STATUS_OK;
}

static Status parse_real(const char *word, Scalar scalar, uint64_t *bits, Error *error) {
    if (strncasecmp(skip_sign(word), "nan", 3) == 0) return parse_nan(word, scalar, bits, error);
    char *end = NULL;
    *bits = read_real(scalar, word, &end);
    if (end == word || (*end && strcasecmp(end, "f") != 0))
        return fail(error, STATUS_INVALID, "'%s' is not a number", word);
    if (isinf(scalar_to_real(scalar, *bits)) && tolower((unsigned char)*skip_sign(word)) != 'i')
        return fail(error, STATUS_INVALID, "%s does not fit in %s; write inf for infinity", word, scalar_name(scalar));
    return STATUS_OK;
}

/* Both the signed and the unsigned reading of the bits are accepted: -1 for a uint, 0xff for a char. */
static Status parse_integer(const char *word, Scalar scalar, uint64_t *bits, Error *error) {
    const char *digits = skip_sign(word);
    bool hex = strncasecmp(digits, "0x", 2) == 0, negative = *word == '-';
    char *end = NULL;
    errno = 0;
    uint64_t magnitude = strtoull(digits, &end, hex ? 16 : 10);
    bool too_large = errno == ERANGE;
    if (!isdigit((unsigned char)*digits) || end[strspn(end, "uUlL")] != '\0') {
        bool real = parse_real(word, SCALAR_DOUBLE, bits, NULL) == STATUS_OK;
        if (!real) return fail(error, STATUS_INVALID, "'%s' is not a number", word);
        return fail(error, STATUS_INVALID, "'%s' is not an integer, which %s needs", word, scalar_name(scalar));
    }
    if (!hex && *digits == '0' && magnitude >= 8)
        return fail(error, STATUS_INVALID, "'%s' could be octal or decimal; write it without the leading zero", word);
    uint64_t most = negative ? sign_bit(scalar) : sign_bit(scalar) - 1 + sign_bit(scalar);
    if (too_large || magnitude > most)
        return fail(error, STATUS_INVALID, "%s does not fit in %s", word, scalar_name(scalar));
    *bits = scalar_wrap(scalar, negative ? 0 - magnitude : magnitude);
    return STATUS_OK;
}

Status number_parse(const char *word, Scalar scalar, uint64_t *bits, Error *error) {
    return is_real(scalar) ? parse_real(word, scalar, bits, error) : parse_integer(word, scalar, bits, error);
}

void buffer_fill_iota(Buffer *buffer) {
    size_t size = scalar_size(buffer->scalar);
    for (size_t i = 0; i < buffer->count; i++)
        scalar_store(buffer->scalar, buffer->data + i * size, number_from_integer(buffer->scalar, (int64_t)i));
}

RandomFill random_fill_default(Scalar scalar, uint64_t seed) {
    if (is_real(scalar)) return (RandomFill){seed, scalar_from_real(scalar, -1), scalar_from_real(scalar, 1)};
    return (RandomFill){seed, scalar_min(scalar), scalar_max(scalar)};
}

/* Reals lie on a coarse grid, so that short sums and products of them stay exact. */
static uint64_t random_element(Scalar scalar, RandomFill fill, uint64_t dice) {
    if (!is_real(scalar)) {
        uint64_t choices = fill.high - fill.low + 1;
        return fill.low + (choices == 0 ? dice : dice % choices);
    }
    double share = (double)(dice % (RANDOM_REAL_STEPS + 1)) / RANDOM_REAL_STEPS;
    return scalar_from_real(scalar,
                            scalar_to_real(scalar, fill.low) * (1 - share) + scalar_to_real(scalar, fill.high) * share);
}

void buffer_fill_random(Buffer *buffer, RandomFill fill) {
    Rng rng = {fill.seed};
    size_t size = scalar_size(buffer->scalar);
    for (size_t i = 0; i < buffer->count; i++)
        scalar_store(buffer->scalar, buffer->data + i * size, random_element(buffer->scalar, fill, rng_next(&rng)));
    buffer->random = fill;
}
