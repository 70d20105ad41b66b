/* The parts of repro.c that depend on the buffers and on the target. */
#pragma once

#include "fuzzer/report/elements.h"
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
    Text tables;  /* at file scope */
    Text fills;   /* what completes the tables, at the start of main */
    Text helpers; /* of its calls */
    Text body;    /* one run */
    bool uses[HELPER_COUNT];
} Repro;

/* A C literal of the host's type for this scalar. */
const char *repro_number(Arena *arena, Scalar scalar, uint64_t bits);
/* An array of `size` bytes that starts with the elements. */
const char *repro_value(Arena *arena, Elements elements, size_t size);
/* Declares init_NAME and got_NAME, for a case with host commands. */
void repro_declare_buffer(Repro *repro, size_t index);
/* Counts in `wrong` where got_NAME differs from want_NAME. */
void repro_compare_buffer(Repro *repro, size_t index);
/* Its calls, which read the results too. */
void repro_write_calls(Repro *repro);
/* Declares init_NAME and makes mem_NAME from it. */
void repro_create_buffer(Repro *repro, size_t index);
/* Reads an output back into got_NAME, and compares it. */
void repro_check_buffer(Repro *repro, size_t index);

/* Defines catch_printed() and check_printed(). */
void repro_write_printed(Text *out, const Printed *printed);

/* Defines apply_settings(), choose_device() and, if there is a program, build(). */
void repro_write_host(Text *out, const Facts *facts);
