/* Where drivers are installed. */
#pragma once

#include "fuzzer/target/target.h"

/* One Device for each driver, with only its `icd` set, and its `name` if its folder gives it one. */
TargetList installed_drivers(Arena *arena);
