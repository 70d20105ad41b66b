/* Filling in a ValueError. These return false, so that an operation can end with `return value_undefined(...)`. */
#pragma once

#include "core/check/value.h"

bool value_error_set(ValueError *error, CheckVerdict verdict, const char *kind, const char *format, ...) PRINTF_LIKE(4);
#define value_undefined(error, ...) value_error_set(error, CHECK_UNDEFINED, __VA_ARGS__)
#define value_not_comparable(error, ...) value_error_set(error, CHECK_NOT_COMPARABLE, __VA_ARGS__)
bool value_unsupported(ValueError *error, Builtin builtin);

typedef struct {
    char text[80];
} LaneText;

/* A value for a message: "-7", "0.5" or "[0.49999994, 0.50000012]". */
LaneText lane_text(Scalar scalar, const Lane *lane);
