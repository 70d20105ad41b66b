/* A record of the capture layer as a case file. */
#pragma once

#include "core/base/text.h"

typedef struct {
    const char *kernel;         /* NULL for a build that never ended */
    const char *text;           /* the program's own source, and then the //@ lines, so that line numbers stay */
    StringList dropped_options; /* those that a case may not have */
} Captured;

/* STATUS_UNSUPPORTED, with the reason and with `kernel` set, for a launch that a case cannot express. */
Status captured_read(Arena *arena, Bytes record, Captured *out, Error *error);
