/* Making lanes and calling built-ins on them, with no program around. */
#pragma once

#include "core/base/random.h"
#include "core/check/value/range.h"
#include "tests/support/support.h"

#define USUAL_MODE ((FloatMode){.may_contract = true})

static inline Lane exact_lane(Scalar scalar, double value) {
    return (Lane){.bits = scalar_is_floating(scalar) ? real_to_bits(scalar, value) : (uint64_t)(int64_t)value};
}

static inline Lane open_lane(Scalar scalar, double low, double high) {
    return (Lane){.bits = real_to_bits(scalar, low), .tracked = true, .open = true, .low = low, .high = high};
}

static inline bool lane_allows(FloatMode mode, Scalar scalar, const Lane *lane, double value) {
    OpenValue open;
    uint64_t bits = real_to_bits(scalar, value);
    return lane_allowed(mode, scalar, lane, &open) ? open_value_allows(&open, bits) : lane->bits == bits;
}

/* Fills `call->result` and `call->stored`. */
static inline bool call_builtin(PureCall *call, Builtin builtin, const Type *result, const Type *const *types,
                                size_t count, ValueError *error) {
    Node arguments[MAX_BUILTIN_ARGUMENTS], *items[MAX_BUILTIN_ARGUMENTS];
    for (size_t i = 0; i < count; i++) {
        arguments[i] = (Node){.type = types[i], .used_as = types[i]};
        items[i] = &arguments[i];
    }
    Node node = {.kind = NODE_BUILTIN, .builtin = builtin, .type = result, .items = {items, count, count}};
    call->call = &node;
    bool done = builtin_evaluate(call, error);
    call->call = NULL;
    return done;
}

/* The scalars of the arguments of a lane-wise built-in, from its signature. Returns how many there are. */
static inline size_t argument_scalars(Builtin builtin, Scalar generic, Scalar scalars[3]) {
    size_t count = 0;
    for (const char *at = builtin_info(builtin)->signature + 2; *at && *at != 'G' && *at != 'I'; at++)
        scalars[count++] = *at == 'i' || *at == 'j'   ? SCALAR_INT
                           : *at == 'u' || *at == 'm' ? scalar_integer(scalar_size(generic), false)
                                                      : generic;
    return count;
}

static inline bool call_scalar(PureCall *call, Builtin builtin, Scalar generic, const Lane lanes[3],
                               ValueError *error) {
    Scalar scalars[3];
    const Type *types[3];
    size_t count = argument_scalars(builtin, generic, scalars);
    for (size_t i = 0; i < count; i++) {
        types[i] = type_scalar(scalars[i]);
        call->arguments[i] = &lanes[i];
    }
    return call_builtin(call, builtin, type_scalar(generic), types, count, error);
}

/* Mostly the values where functions turn, overflow or underflow, and their neighbours. Never a NaN. */
static inline double random_real(Rng *rng, Scalar scalar) {
    const double special[] = {
        0,       0.5, 1, 1.5, 2, 3, M_PI_2, M_PI, 88.5, 709.5, 0x1p24, real_min_normal(scalar), 1e-3, real_max(scalar),
        INFINITY};
    double value = RNG_PICK(rng, special), fraction = (double)rng_next(rng) * 0x1p-64;
    switch (rng_below(rng, 6)) {
    case 0: value = fraction * 4; break;
    case 1: value = ldexp(fraction, (int)rng_between(rng, -30, 30)); break;
    case 2: value = real_from_bits(scalar, rng_next(rng)); break;
    case 3: value = isinf(value) ? value : value * fraction; break;
    default: break;
    }
    value = isnan(value) ? 1 : real_round(scalar, ROUND_DEFAULT, value);
    if (rng_one_in(rng, 4)) value = real_step(scalar, value, rng_one_in(rng, 2) ? INFINITY : -INFINITY);
    return rng_one_in(rng, 3) ? -value : value;
}
