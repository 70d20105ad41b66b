/* Asking drivers what they are. */
#pragma once

#include "fuzzer/target/connection.h"
#include "fuzzer/target/target.h"

/* Starts a worker and asks it to open the device, without waiting, so that several can start at once. */
Status probe_start(Connection *connection, Arena *arena, const Target *target, uint64_t memory_bytes, Error *error);
/* On failure the worker is stopped, and the error says why the device is unusable. */
Status probe_finish(Connection *connection, Arena *arena, Answer *answer, Error *error);

/* Whether a new worker opened the very device and driver that were described. */
bool probe_matches(const WireDevice *facts, const Target *target);

/* Opens the targets side by side, and fills in what each turns out to be, or why it is unusable. One that has no name
 * yet gets its usual one. Returns how many devices the driver of each has. */
uint64_t *probe_targets(Arena *arena, TargetList targets);
/* Lower case, digits, '-', '+' and '_' only, as names go into paths and commands. */
const char *probe_plain_name(Arena *arena, const char *text);
/* "pocl" for pocl.icd and libpocl.so.2, "intel" for intel64.icd. */
const char *probe_file_stem(Arena *arena, const char *icd);
