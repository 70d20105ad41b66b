/* The parts of repro.c that depend on the buffers and on the target. */
#pragma once

#include "fuzzer/report/writers.h"

/* A generated program has only the helpers that it calls, so that it compiles without warnings. */
typedef enum {
    HELPER_LAUNCH,
    HELPER_BUFFER,
    HELPER_IMAGE,
    HELPER_SAMPLER,
    HELPER_REPEAT,
    HELPER_ALLOW,
    HELPER_COMPARE,
    HELPER_COUNT
} Helper;

typedef struct {
    const Facts *facts;
    Text tables; /* at file scope */
    Text fills;  /* what completes the tables, at the start of main */
    Text body;   /* one run */
    bool uses[HELPER_COUNT];
} Repro;

/* A C literal of the host's type for this scalar. */
const char *repro_number(Arena *arena, Scalar scalar, uint64_t bits);
/* Declares init_NAME and makes mem_NAME from it. */
void repro_create_buffer(Repro *repro, size_t index);
/* Reads an output back into got_NAME, and counts in `wrong` where it differs from want_NAME. */
void repro_check_buffer(Repro *repro, size_t index);

/* Defines catch_printed() and check_printed(). */
void repro_write_printed(Text *out, const Printed *printed);

/* Defines apply_settings(), choose_device() and build(). */
void repro_write_host(Text *out, const Facts *facts);
