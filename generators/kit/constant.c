/* Types and constants, drawn so that the edges of each type come up often. */
#include "generators/kit/constant.h"

#include <float.h>
#include <math.h>

static uint64_t any_integer(Rng *rng, Scalar scalar) {
    unsigned bits = scalar_bits(scalar);
    uint64_t any = rng_next(rng), near = (uint64_t)rng_between(rng, -1, 1);
    unsigned shift = (unsigned)rng_below(rng, bits);
    switch (rng_below(rng, 12)) {
    case 0: return scalar_min(scalar) + (near & 1);
    case 1: return scalar_max(scalar) - (near & 1);
    case 2: return near;
    case 3: return any % 17 - 8;
    case 4: return ((uint64_t)1 << shift) + near;
    case 5: return near - ((uint64_t)1 << shift);
    case 6: return ((uint64_t)1 << (bits >> (1 + any % 2)) >> (any / 2 % 2)) + near; /* a narrower type's edge */
    case 7: return any >> (63 - shift);
    case 8: return 0 - (any >> (63 - shift));
    case 9: return any << shift;
    default: return any;
    }
}

static double special_real(Rng *rng, Scalar scalar) {
    bool is_float = scalar == SCALAR_FLOAT;
    const double specials[] = {0, 0, 1, 0.5, 2, INFINITY, NAN, M_PI, M_PI_2, 65504, 65520, 0x1p-14, 0x1p-24};
    switch (rng_below(rng, 8)) {
    case 0: return is_float ? FLT_MAX : DBL_MAX;
    case 1: return is_float ? FLT_MIN : DBL_MIN;
    default: return RNG_PICK(rng, specials);
    }
}

static uint64_t any_real(Rng *rng, Scalar scalar) {
    const int edges[] = {-1, 0, 1, 7, 8, 15, 16, 23, 24, 31, 32, 52, 53, 63, 64};
    int widest = scalar == SCALAR_FLOAT ? FLT_MAX_EXP - 3 : DBL_MAX_EXP - 3;
    double sign = rng_one_in(rng, 3) ? -1 : 1, fraction = 1 + ldexp((double)(rng_next(rng) >> 12), -52);
    uint64_t near = (uint64_t)rng_between(rng, -1, 1);
    switch (rng_below(rng, 10)) {
    case 0:
    case 1: return scalar_from_real(scalar, sign * special_real(rng, scalar));
    case 2: return scalar_from_real(scalar, ldexp(sign, RNG_PICK(rng, edges))) + near;
    case 3: return scalar_from_real(scalar, sign * (double)rng_below(rng, 20) / 2);
    case 4: return scalar_from_real(scalar, sign * ((double)rng_below(rng, 300) + 0.5)) + near;
    case 5: return scalar_from_real(scalar, ldexp(sign * fraction, (int)rng_between(rng, -widest, widest)));
    case 6: return scalar_from_real(scalar, ldexp(sign * fraction, (int)rng_between(rng, -30, 66)));
    default: return scalar_from_real(scalar, ldexp(sign * fraction, (int)rng_between(rng, -4, 6)));
    }
}

/* There are few enough of them to draw by their bits. */
static uint64_t any_half(Rng *rng) {
    enum { SIGN = 0x8000, INFINITE = 0x7c00, QUIET_NAN = 0x7e00, LEAST_NORMAL = 0x0400, ONE = 0x3c00 };
    const uint64_t specials[] = {0, ONE, ONE - 1, ONE + 1, LEAST_NORMAL, INFINITE - 1, INFINITE};
    uint64_t sign = rng_one_in(rng, 3) ? SIGN : 0;
    switch (rng_below(rng, 12)) {
    case 0: return rng_one_in(rng, 4) ? QUIET_NAN : sign;
    case 1:
    case 2: return sign | RNG_PICK(rng, specials);
    case 3:
    case 4: return sign | scalar_from_real(SCALAR_HALF, (double)rng_below(rng, 20) / 2);
    default: return sign | (uint64_t)rng_between(rng, LEAST_NORMAL, INFINITE - 1);
    }
}

ValueRange kit_exact_range(const Type *type) {
    return type_is_floating(type) ? RANGE_SMALL : RANGE_FULL;
}

uint64_t kit_bits(Rng *rng, Scalar scalar, ValueRange range) {
    if (scalar == SCALAR_BOOL) return rng_below(rng, 2);
    if (scalar == SCALAR_HALF && range == RANGE_FULL) return any_half(rng);
    if (scalar_is_floating(scalar))
        return range == RANGE_FULL ? any_real(rng, scalar)
                                   : scalar_from_real(scalar, (double)rng_between(rng, -12, 20) / 2);
    if (range == RANGE_FULL) return scalar_wrap(scalar, any_integer(rng, scalar));
    return (uint64_t)rng_between(rng, scalar_is_signed(scalar) ? -8 : 0, 11);
}

void kit_fill(Rng *rng, Buffer *buffer, ValueRange range) {
    /* Long buffers repeat, which keeps a case file short. A prime period puts each value in every lane. */
    enum { PERIOD = 67 };
    size_t size = scalar_size(buffer->scalar);
    for (size_t i = 0; i < buffer->count; i++) {
        uint64_t bits = i < PERIOD ? kit_bits(rng, buffer->scalar, range)
                                   : scalar_load(buffer->scalar, buffer->data + (i - PERIOD) * size);
        scalar_store(buffer->scalar, buffer->data + i * size, bits);
    }
}

Node *kit_constant(Kit *kit, const Type *type, ValueRange range) {
    const Type *lane = type_scalar(type->scalar);
    if (type->lanes == 1) return node_literal(kit->arena, lane, kit_bits(kit->rng, type->scalar, range));
    NodeList lanes = {0};
    unsigned count = rng_one_in(kit->rng, type->lanes > 4 ? 2 : 4) ? 1 : type->lanes;
    for (unsigned i = 0; i < count; i++) list_push(kit->arena, &lanes, kit_constant(kit, lane, range));
    return node_vector(kit->arena, type, lanes);
}

Node *kit_uint(Kit *kit, uint64_t value) {
    return node_literal(kit->arena, type_uint, (uint32_t)value);
}

Scalar kit_integer_scalar(Rng *rng) {
    return (Scalar)rng_between(rng, SCALAR_CHAR, SCALAR_ULONG);
}

Scalar kit_floating_scalar(Kit *kit) {
    return kit->doubles && !rng_one_in(kit->rng, 4) ? SCALAR_DOUBLE : SCALAR_FLOAT;
}

unsigned kit_vector_lanes(Rng *rng) {
    const unsigned lanes[] = {2, 2, 3, 3, 4, 4, 8, 16};
    return RNG_PICK(rng, lanes);
}

unsigned kit_lanes(Rng *rng) {
    return rng_one_in(rng, 2) ? 1 : kit_vector_lanes(rng);
}

const Type *kit_integer_type(Kit *kit) {
    Scalar scalar = kit_integer_scalar(kit->rng);
    return type_vector(scalar, kit_lanes(kit->rng));
}

const Type *kit_floating_type(Kit *kit) {
    Scalar scalar = kit_floating_scalar(kit);
    return type_vector(scalar, kit_lanes(kit->rng));
}

const Type *kit_type(Kit *kit) {
    return rng_one_in(kit->rng, 4) ? kit_floating_type(kit) : kit_integer_type(kit);
}

const Type *kit_integer_like(const Type *type, bool is_signed) {
    return type_vector(scalar_integer(scalar_size(type->scalar), is_signed), type->lanes);
}
