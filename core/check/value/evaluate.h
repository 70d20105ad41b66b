/* What the files of this folder ask of each other. */
#pragma once

#include "core/check/value/error.h"
#include "core/check/value/range.h"

/* Holds any integer of any type, any sum of two, and any product but that of two ulongs. */
typedef __int128 Wide;

static inline Wide wide_from_bits(Scalar scalar, uint64_t bits) {
    return scalar_is_signed(scalar) ? (Wide)(int64_t)bits : (Wide)bits;
}

/* The nearest value of the type. */
uint64_t wide_saturate(Scalar scalar, Wide value);

/* + - * / on floats and doubles. */
bool float_arithmetic(FloatMode mode, Op op, Scalar scalar, const Lane *a, const Lane *b, Lane *out, ValueError *error);
bool float_divide(FloatMode mode, Scalar scalar, const Lane *a, const Lane *b, Lane *out, ValueError *error);
/* Whether a and b stand in one of the ORDER_ ways in `relation`, which a message spells as `name`. */
bool float_relation(FloatMode mode, Scalar scalar, const Lane *a, const Lane *b, unsigned relation, const char *name,
                    bool *out, ValueError *error);

enum { MAX_LANE_ARGUMENTS = 3 };

/* One lane of a call to a built-in that works lane by lane. */
typedef struct {
    FloatMode mode;
    Builtin builtin;
    bool vector;
    size_t count; /* of arguments, without the pointer */
    Scalar scalar[MAX_LANE_ARGUMENTS];
    const Lane *argument[MAX_LANE_ARGUMENTS];
    Lane *result, *stored;
} LaneCall;

typedef struct {
    char text[32 + MAX_LANE_ARGUMENTS * sizeof(LaneText)];
} CallText;

/* For a message: "clamp(1, 5, 2)". */
CallText call_text(const LaneCall *call);

typedef bool EvaluateLane(const LaneCall *call, ValueError *error);

/* For a call on halves that has its outputs: also allows those that `evaluate` gives for floats. */
bool half_allow_as_floats(const LaneCall *call, EvaluateLane *evaluate, ValueError *error);

bool integer_lane(const LaneCall *call, ValueError *error);
bool math_lane(const LaneCall *call, ValueError *error);
bool relational_lane(const LaneCall *call, ValueError *error);
bool geometric_call(PureCall *call, ValueError *error);
