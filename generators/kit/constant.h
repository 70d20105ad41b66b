/* Types and constants, drawn so that the edges of each type come up often. */
#pragma once

#include "generators/kit/kit.h"

typedef enum {
    RANGE_FULL, /* the whole type: extremes, powers of two and their neighbours, infinities, NaN */
    RANGE_SMALL /* small integers, and floats whose sums and products are exact */
} ValueRange;

/* Full for integers and small for floats: the values on which plain arithmetic has one result. */
ValueRange kit_exact_range(const Type *type);
/* As scalar_load() gives it. */
uint64_t kit_bits(Rng *rng, Scalar scalar, ValueRange range);
void kit_fill(Rng *rng, Buffer *buffer, ValueRange range);
/* A literal of a numeric type; a vector's lanes differ. */
Node *kit_constant(Kit *kit, const Type *type, ValueRange range);
/* A uint literal. */
Node *kit_uint(Kit *kit, uint64_t value);

Scalar kit_integer_scalar(Rng *rng);
Scalar kit_floating_scalar(Kit *kit);
/* 1 about half of the time. */
unsigned kit_lanes(Rng *rng);
unsigned kit_vector_lanes(Rng *rng);
const Type *kit_integer_type(Kit *kit);
const Type *kit_floating_type(Kit *kit);
/* Any scalar or vector of numbers. */
const Type *kit_type(Kit *kit);
/* The integer type of the same shape. */
const Type *kit_integer_like(const Type *type, bool is_signed);
