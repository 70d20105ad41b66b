/* What can reach a case's output. These are rough, flow-insensitive answers that only guide the search. */
#pragma once

#include "core/case/case.h"

/* By node id, for statements and declarations: whether it may bear on memory, barriers or control outside itself. */
const bool *influence_find(Arena *arena, const Program *program);

typedef enum {
    OUTPUT_NONE,     /* nothing stores to global memory */
    OUTPUT_TRIVIAL,  /* only unconditional stores of constants, arguments and ids */
    OUTPUT_COMPUTED, /* anything else */
} Output;

Output influence_output(const Case *c);
bool function_is_launched(const Case *c, const Function *function);
