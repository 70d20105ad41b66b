/* The custom mutator interface of AFL++, which installs no header for it. `state` is what afl_custom_init() returned,
 * and what a hook hands back is valid until the next hook is called. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* NULL if memory ran out or the environment names no mutation; the other hooks then do nothing. */
void *afl_custom_init(void *afl, unsigned seed);
void afl_custom_deinit(void *state);

/* How many mutants to make of a queue entry. */
uint32_t afl_custom_fuzz_count(void *state, const uint8_t *input, size_t size);
/* Returns the size of an admitted mutant, or 0 if there is none. `other` is an entry to splice from, or NULL. */
size_t afl_custom_fuzz(void *state, const uint8_t *input, size_t size, const uint8_t **out, const uint8_t *other,
                       size_t other_size, size_t most_size);
/* The last mutant's steps, for its file's name. */
const char *afl_custom_describe(void *state, size_t most_length);

/* Returns the number of candidates: 0 or 1. */
int32_t afl_custom_init_trim(void *state, const uint8_t *input, size_t size);
size_t afl_custom_trim(void *state, const uint8_t **out);
/* Returns the index of the next candidate. */
int32_t afl_custom_post_trim(void *state, uint8_t kept);
