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
} Limits;

#define DEFAULT_LIMITS                                                                                                 \
    ((Limits){.source_bytes = 16U << 20,                                                                               \
              .nesting = 1000,                                                                                         \
              .expansion = 1000000,                                                                                    \
              .buffer_bytes = 64U << 20,                                                                               \
              .work_items = 16U << 20,                                                                                 \
              .steps = 200000000})
