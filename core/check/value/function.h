/* A real function as the specification describes it: its exact value, its error limit, and where it is undefined. */
#pragma once

#include "core/check/value/evaluate.h"

/* What can be said of a function between the points where it was evaluated. */
typedef enum {
    SHAPE_MONOTONIC, /* in each argument, except at -1, 0 and 1 */
    SHAPE_JUMPY,     /* nothing */
    SHAPE_WAVE,      /* a sine wave of amplitude 1 */
    SHAPE_SAWTOOTH,  /* it rises, and drops at points at least 1 apart */
    SHAPE_POWER,     /* monotonic, but for a negative base only in the base */
    SHAPE_GAMMA,     /* monotonic on either side of the minimum at 1.46 */
} Shape;

enum {
    NEVER_ZERO = 1,       /* for finite, non-zero arguments: a zero from the reference is an underflow */
    LOOSE_AT_ZERO = 2,    /* 7.5 prescribes no result for 0, although it is a round number */
    EXACT_AT_ONE = 4,     /* 7.5 prescribes the result when the first argument is 1 */
    MAY_PASS_ON = 8,      /* it may return one of its arguments, chosen by comparing */
    ROUNDED_IN_IEEE = 16, /* correctly rounded for doubles, and for floats on request */
    NO_PROMISE = 32,      /* the device may return anything for any argument */
    TAKES_SIGN = 64,      /* it reads the sign of its last argument, which is open for a NaN */
    EITHER_ZERO = 128,    /* 7.5.1 prescribes the sign of a zero result, but hardly a driver heeds it */
};

/* Arguments for which the result is undefined. */
typedef struct {
    bool (*holds)(const double x[]);
    const char *kind, *why;
} Misuse;

typedef struct {
    /* The reference is one of these. With `ulps` of 0, rounding it to the type must give the right result. */
    long double (*unary)(long double);
    long double (*binary)(long double, long double);
    long double (*typed)(Scalar scalar, const double x[]);
    double ulps;
    double embedded_ulps; /* for floats in the embedded profile, if that allows more */
    struct {
        double ulps, embedded_ulps;
    } half; /* zeros where `ulps` holds for halves too */
    Shape shape;
    unsigned flags;
    long double (*absolute_error)(Scalar scalar, const Range x[]); /* where the limit is not in ulps */
    const Misuse *misuse;
} RealFunction;

typedef struct {
    RealFunction result;
    /* What it stores through its pointer, or returns, if that is an int. A NaN stands for "up to the device". */
    RealFunction integer;
    const RealFunction *stored; /* what it stores, if that is a float */
} MathFunction;

/* By Builtin; zeroed where the built-in is none of them. */
extern const MathFunction math_functions[BUILTIN_COUNT];
extern const RealFunction real_division;

/* The values that a device may give for a function of the call's arguments. */
bool function_evaluate(const RealFunction *function, const LaneCall *call, Lane *out, ValueError *error);
/* The same for a function whose value is an int, and so must be the only one allowed. */
bool function_evaluate_integer(const RealFunction *function, const LaneCall *call, Lane *out, ValueError *error);
