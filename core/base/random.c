/* SplitMix64 for random numbers, and FNV-1a with the same finaliser for hashes. */
#include "core/base/random.h"

#include <string.h>

#define GOLDEN_GAMMA UINT64_C(0x9e3779b97f4a7c15)

static uint64_t scramble(uint64_t x) {
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

uint64_t rng_next(Rng *rng) {
    rng->state += GOLDEN_GAMMA;
    return scramble(rng->state);
}

size_t rng_below(Rng *rng, size_t bound) {
    return bound ? rng_next(rng) % bound : 0;
}

int64_t rng_between(Rng *rng, int64_t low, int64_t high) {
    uint64_t span = (uint64_t)high - (uint64_t)low + 1, drawn = rng_next(rng);
    return (int64_t)((uint64_t)low + (span ? drawn % span : drawn));
}

bool rng_one_in(Rng *rng, size_t n) {
    return rng_below(rng, n) == 0;
}

uint64_t hash_mix(uint64_t hash, uint64_t value) {
    return scramble(scramble(hash + GOLDEN_GAMMA) + value);
}

uint64_t hash_bytes(const void *bytes, size_t size) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    return scramble(hash);
}

uint64_t hash_string(const char *string) {
    return hash_bytes(string, strlen(string));
}
