/* Seeded random numbers and hashes. Both are the same on every machine, because campaigns replay from them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Seed one as `Rng rng = {seed}`. C leaves the order of arguments open: draw at most once in a full expression. */
typedef struct {
    uint64_t state;
} Rng;

uint64_t rng_next(Rng *rng);
/* 0 to bound - 1, and 0 for a bound of 0. */
size_t rng_below(Rng *rng, size_t bound);
/* Both ends included. */
int64_t rng_between(Rng *rng, int64_t low, int64_t high);
bool rng_one_in(Rng *rng, size_t n);
#define RNG_PICK(rng, array) ((array)[rng_below(rng, sizeof(array) / sizeof(__typeof__((array)[0])))])

uint64_t hash_mix(uint64_t hash, uint64_t value);
uint64_t hash_bytes(const void *bytes, size_t size);
uint64_t hash_string(const char *string);
