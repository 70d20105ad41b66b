/* The flags of every program that runs cases. */
#pragma once

#include "core/base/flags.h"
#include "fuzzer/target/choose.h"
#include "fuzzer/target/runner.h"

/* Which targets to run on. Their values are a TargetChoice. */
extern const Flag target_flags[];
/* How to run on them. Their values are a RunnerOptions. */
extern const Flag runner_flags[];
