/* Filling in a Trouble. These return false, so that an operation can end with `return trouble_...(...)`. */
#pragma once

#include "core/check/value.h"

bool trouble_set(Trouble *trouble, CheckVerdict verdict, const char *kind, const char *format, ...) PRINTF_LIKE(4);
#define trouble_undefined(trouble, ...) trouble_set(trouble, CHECK_UNDEFINED, __VA_ARGS__)
#define trouble_not_comparable(trouble, ...) trouble_set(trouble, CHECK_NOT_COMPARABLE, __VA_ARGS__)
bool trouble_unsupported(Trouble *trouble, Builtin builtin);

typedef struct {
    char text[80];
} LaneText;

/* A value for a message: "-7", "0.5" or "[0.49999994, 0.50000012]". */
LaneText lane_text(Scalar scalar, const Lane *lane);
