/* The rules by which a stored finding is tried again. */
#pragma once

#include "fuzzer/target/target.h"

/* How many passes in a row it takes to call a finding fixed that failed `failures` times in `runs`. */
unsigned replay_attempts(unsigned failures, unsigned runs);
/* The index of the device that `name` would be after an upgrade: the lowest later version of the same driver, as
 * pocl7 is to pocl6. SIZE_MAX if there is none. */
size_t replay_successor(TargetList targets, const char *name);
