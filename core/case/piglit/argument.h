/* The arg_in and arg_out lines of a piglit test. */
#pragma once

#include "core/case/case.h"

/* A test's launch while its lines are read, in any order. */
typedef struct {
    Arena *arena;
    Case *c;
    const Function *kernel; /* NULL if the program is unsupported */
    Launch launch;
    LIST(unsigned) given; /* for each argument, which of its two lines have been read */
    uint64_t bytes_left;  /* for buffers */
} TestLaunch;

/* `number` is the line's. The error does not say where the line stands. */
Status piglit_argument(TestLaunch *test, bool output, const char *value, uint32_t number, Error *error);
