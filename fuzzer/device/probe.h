/* Asking drivers what they are. */
#pragma once

#include "fuzzer/device/device.h"
#include "fuzzer/device/link.h"

/* Starts a worker and asks it to open the device, without waiting, so that several can start at once. */
Status probe_start(Link *link, Arena *arena, const Device *device, uint64_t memory_bytes, Error *error);
/* On failure the worker is stopped, and the error says why the device is unusable. */
Status probe_finish(Link *link, Arena *arena, Answer *answer, Error *error);

/* Fills in all that the worker reported. A device that has no name yet gets its usual one. */
void probe_describe(Arena *arena, const WireDevice *facts, Device *device);
/* Whether a new worker opened the very device and driver that were described. */
bool probe_matches(const WireDevice *facts, const Device *device);
/* Lower case, digits, '-' and '_' only, as names go into paths and commands. */
const char *probe_plain_name(Arena *arena, const char *text);
