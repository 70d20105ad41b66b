/* What each value of a kernel may depend on. The order of statements is ignored, so the answer errs towards more. */
#pragma once

#include "core/lang/tree.h"

/* A set of the bits below. */
typedef uint64_t Sources;

/* An id has a bit for each dimension: shift it left by the dimension. */
enum {
    SOURCE_GLOBAL_ID = 1 << 0,
    SOURCE_LOCAL_ID = 1 << 3,
    SOURCE_GROUP_ID = 1 << 6,
    SOURCE_LOCAL_SIZE = 1 << 9,
    SOURCE_GRID_SIZE = 1 << 10,
    SOURCE_COUNTER = 1 << 11, /* a variable that steps */
    SOURCE_MEMORY = 1 << 12,
    SOURCE_FIRST_PARAMETER = 1 << 13,

    SOURCE_GLOBAL_IDS = 7 * SOURCE_GLOBAL_ID,
    SOURCE_LOCAL_IDS = 7 * SOURCE_LOCAL_ID,
    SOURCE_GROUP_IDS = 7 * SOURCE_GROUP_ID,
    SOURCE_IDS = SOURCE_GLOBAL_IDS | SOURCE_LOCAL_IDS | SOURCE_GROUP_IDS,
};
#define SOURCE_PARAMETERS (~(Sources)(SOURCE_FIRST_PARAMETER - 1))

typedef struct {
    Sources *variables, *results; /* by the id of a variable, and of a function */
} Flow;

/* With `with_conditions`, a variable also depends on the conditions under which it is assigned. */
Flow flow_read(Arena *arena, const Program *program, const Function *kernel, bool with_conditions);

/* The bit of a parameter that is no pointer. The last bit is shared by all that come too late for their own. */
Sources flow_parameter(size_t index);
/* What a call of get_global_id or the like asks for; 0 for any other node. */
Sources flow_query(const Node *node);
Sources flow_value(const Flow *flow, const Node *node);
/* What decides which object an lvalue designates. */
Sources flow_address(const Flow *flow, const Node *lvalue);
/* The conditions around a node, within its function. */
Sources flow_conditions(const Flow *flow, const Node *node);
