/* Scalar types, and their values as 64 bits. */
#include "core/lang/type.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *name;
    size_t size;
    bool is_signed;
} scalars[SCALAR_COUNT] = {
    [SCALAR_BOOL] = {"bool", 1, false},  [SCALAR_CHAR] = {"char", 1, true},      [SCALAR_UCHAR] = {"uchar", 1, false},
    [SCALAR_SHORT] = {"short", 2, true}, [SCALAR_USHORT] = {"ushort", 2, false}, [SCALAR_INT] = {"int", 4, true},
    [SCALAR_UINT] = {"uint", 4, false},  [SCALAR_LONG] = {"long", 8, true},      [SCALAR_ULONG] = {"ulong", 8, false},
    [SCALAR_HALF] = {"half", 2, false},  [SCALAR_FLOAT] = {"float", 4, false},   [SCALAR_DOUBLE] = {"double", 8, false},
};

const char *scalar_name(Scalar scalar) {
    return scalars[scalar].name;
}

size_t scalar_size(Scalar scalar) {
    return scalars[scalar].size;
}

unsigned scalar_bits(Scalar scalar) {
    return 8 * (unsigned)scalars[scalar].size;
}

bool scalar_is_signed(Scalar scalar) {
    return scalars[scalar].is_signed;
}

bool scalar_is_floating(Scalar scalar) {
    return scalar >= SCALAR_HALF;
}

Scalar scalar_integer(size_t size, bool is_signed) {
    switch (size) {
    case 1: return is_signed ? SCALAR_CHAR : SCALAR_UCHAR;
    case 2: return is_signed ? SCALAR_SHORT : SCALAR_USHORT;
    case 4: return is_signed ? SCALAR_INT : SCALAR_UINT;
    default: return is_signed ? SCALAR_LONG : SCALAR_ULONG;
    }
}

Scalar scalar_floating(size_t size) {
    return size == 2 ? SCALAR_HALF : size == 8 ? SCALAR_DOUBLE : SCALAR_FLOAT;
}

uint64_t scalar_wrap(Scalar scalar, uint64_t bits) {
    if (scalar == SCALAR_BOOL) return bits != 0;
    unsigned unused = 64 - scalar_bits(scalar);
    return scalar_is_signed(scalar) ? (uint64_t)((int64_t)(bits << unused) >> unused) : bits << unused >> unused;
}

uint64_t scalar_max(Scalar integer) {
    return integer == SCALAR_BOOL ? 1 : UINT64_MAX >> (64 - scalar_bits(integer) + scalar_is_signed(integer));
}

uint64_t scalar_min(Scalar integer) {
    return scalar_is_signed(integer) ? ~scalar_max(integer) : 0;
}

uint64_t scalar_load(Scalar scalar, const void *memory) {
    uint64_t bits = 0;
    memcpy(&bits, memory, scalar_size(scalar));
    return scalar_is_signed(scalar) ? scalar_wrap(scalar, bits) : bits;
}

void scalar_store(Scalar scalar, void *memory, uint64_t bits) {
    memcpy(memory, &bits, scalar_size(scalar));
}

enum { HALF_INFINITY = 0x7c00, HALF_SIGN = 0x8000 };

static double half_to_real(uint64_t bits) {
    int exponent = (int)(bits >> 10 & 31);
    double fraction = (double)(bits & 1023), magnitude = ldexp(fraction, -24);
    if (exponent == 31)
        magnitude = fraction == 0 ? INFINITY : NAN;
    else if (exponent > 0)
        magnitude = ldexp(1024 + fraction, exponent - 25);
    return bits & HALF_SIGN ? -magnitude : magnitude;
}

static uint64_t half_from_real(double real) {
    uint64_t sign = signbit(real) ? HALF_SIGN : 0;
    double magnitude = fabs(real);
    if (isnan(real)) return sign | HALF_INFINITY | 0x200;
    if (magnitude >= 65520) return sign | HALF_INFINITY;
    int exponent = magnitude < 0x1p-14 ? -14 : ilogb(magnitude);
    /* The leading bit of the significand, and any carry from rounding, add to the exponent field. */
    return sign | (((uint64_t)(exponent + 14) << 10) + (uint64_t)rint(ldexp(magnitude, 10 - exponent)));
}

typedef union {
    uint64_t bits;
    float as_float;
    double as_double;
} RealBits;

double scalar_to_real(Scalar floating, uint64_t bits) {
    if (floating == SCALAR_HALF) return half_to_real(bits);
    RealBits value = {.bits = bits};
    return floating == SCALAR_DOUBLE ? value.as_double : (double)value.as_float;
}

uint64_t scalar_from_real(Scalar floating, double real) {
    if (floating == SCALAR_HALF) return half_from_real(real);
    if (floating == SCALAR_DOUBLE) return (RealBits){.as_double = real}.bits;
    return (RealBits){.as_float = (float)real}.bits & UINT32_MAX;
}
