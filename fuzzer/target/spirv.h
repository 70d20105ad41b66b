/* What a SPIR-V module asks of a driver. */
#pragma once

#include "fuzzer/target/target.h"

/* NULL if the driver offers the module's version and every extension that it declares; else what it lacks. */
const char *spirv_lacks(Arena *arena, const Target *target, Bytes module);
/* The names that the module leaves for a linker, apart from the built-in variables that every driver supplies. */
StringList spirv_imported_functions(Arena *arena, Bytes module);
