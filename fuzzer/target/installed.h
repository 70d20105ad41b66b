/* Where drivers are installed. */
#pragma once

#include "fuzzer/target/target.h"

/* One target for each driver, which says only where it is, and its `name` if its folder gives it one. */
TargetList installed_drivers(Arena *arena);

/* The programs for SPIR-V in a private root; all NULL if there is none. */
typedef struct {
    const char *launcher, *clang, *clang_version, *validator;
} RootTools;

RootTools installed_tools(Arena *arena);
