/* How large an input may be. Each limit has a flag of the same name, such as --max-steps. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t source_bytes; /* one file */
    uint64_t nesting;      /* depth of the syntax tree */
    uint64_t expansion;    /* tokens after macro expansion */
    uint64_t buffer_bytes; /* all memory of one case */
    uint64_t work_items;   /* one launch */
    uint64_t steps;        /* operations that the checker executes for one case */
    uint64_t paths;        /* ways that open values may send one work-item; with 1, such a value ends the check */
    /* Has no flag. If it is not 0, no group may take more steps, and a launch is refused as soon as its pace shows that
     * `steps` will not do. */
    uint64_t group_steps;
} Limits;

#define DEFAULT_LIMITS                                                                                                 \
    ((Limits){.source_bytes = 16U << 20,                                                                               \
              .nesting = 1000,                                                                                         \
              .expansion = 1000000,                                                                                    \
              .buffer_bytes = 64U << 20,                                                                               \
              .work_items = 16U << 20,                                                                                 \
              .steps = 200000000,                                                                                      \
              .paths = 1})

/* For a case that a user brings, which is checked once and not among thousands of mutants. */
static inline Limits own_case_limits(void) {
    Limits limits = DEFAULT_LIMITS;
    limits.group_steps = limits.steps;
    limits.steps = 10000000000;
    limits.paths = 4096;
    limits.source_bytes = 256U << 20; /* a captured case spells out its data */
    return limits;
}
