/* Filling in a Trouble. These return false, so that an operation can end with `return trouble_...(...)`. */
#pragma once

#include "core/check/value.h"

bool trouble_undefined(Trouble *trouble, const char *kind, const char *format, ...) PRINTF_LIKE(3);
bool trouble_not_comparable(Trouble *trouble, const char *kind, const char *format, ...) PRINTF_LIKE(3);
bool trouble_unsupported(Trouble *trouble, Builtin builtin);

typedef struct {
    char text[80];
} LaneText;

/* A value for a message: "-7", "0.5" or "[0.49999994, 0.50000012]". */
LaneText lane_text(Scalar scalar, const Lane *lane);
