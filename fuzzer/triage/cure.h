/* Takes a known bug's trigger out of a case. If the case then passes, that bug explains its failure; if it still
 * fails, it shows another bug, and is the better place to start reducing. */
#pragma once

#include "fuzzer/target/runner.h"
#include "fuzzer/triage/trigger.h"

/* `trial` has a trace, and so has its replacement. False, with `trial` as it was, if the case does not show all of
 * the trigger, or if no way to remove it leaves a defined case. */
bool cure_trigger(Arena *arena, Trigger known, Limits limits, Trial *trial);
