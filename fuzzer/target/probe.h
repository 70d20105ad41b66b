/* Asking drivers what they are. */
#pragma once

#include "fuzzer/target/link.h"
#include "fuzzer/target/target.h"

/* Starts a worker and asks it to open the device, without waiting, so that several can start at once. */
Status probe_start(Link *link, Arena *arena, const Target *target, uint64_t memory_bytes, Error *error);
/* On failure the worker is stopped, and the error says why the device is unusable. */
Status probe_finish(Link *link, Arena *arena, Answer *answer, Error *error);

/* Fills in all that the worker reported. A device that has no name yet gets its usual one. */
void probe_describe(Arena *arena, const WireDevice *facts, Target *target);
/* Whether a new worker opened the very device and driver that were described. */
bool probe_matches(const WireDevice *facts, const Target *target);
/* Lower case, digits, '-' and '_' only, as names go into paths and commands. */
const char *probe_plain_name(Arena *arena, const char *text);
