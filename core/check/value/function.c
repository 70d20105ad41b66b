/* A real function of arguments that are ranges. Where an argument has few values the function is evaluated at all of
 * them; otherwise at its ends and turning points, and the function's shape must vouch for what lies between. */
#include "core/check/value/function.h"

enum { MAX_LISTED = 16, MAX_SAMPLES = MAX_LISTED + 3 };

typedef struct {
    size_t count;
    double at[MAX_SAMPLES];
} Samples;

/* Every combination of the arguments' samples. */
typedef struct {
    size_t arguments, points;
    Range range[MAX_LANE_ARGUMENTS];
    Samples samples[MAX_LANE_ARGUMENTS];
    double usual[MAX_LANE_ARGUMENTS];
    bool complete;  /* the samples are all the values there are */
    bool flushes;   /* some argument may be a denormal that is flushed */
    bool unbounded; /* the specification does not say what the function makes of some argument */
} Grid;

static bool list_values(Scalar scalar, Range range, size_t limit, Samples *samples) {
    samples->count = 0;
    if (!range_has_number(range)) return true;
    for (double value = range.low; samples->count < limit;) {
        samples->at[samples->count++] = value;
        if (!real_before(value, range.high)) return true;
        value = value == 0 && signbit(value) ? 0.0 : real_step(scalar, value, INFINITY);
    }
    return false;
}

static void add_if_inside(Samples *samples, Range range, double value) {
    if (range_has(range, value)) samples->at[samples->count++] = value;
}

/* Returns whether the samples are complete. `operand` is `stored`, with the zeros that it may be flushed to. */
static bool take_samples(Scalar scalar, Range stored, Range operand, size_t limit, Samples *samples) {
    bool complete = list_values(scalar, stored, limit, samples);
    if (!complete) {
        *samples = (Samples){2, {stored.low, stored.high}};
        add_if_inside(samples, stored, -1);
        add_if_inside(samples, stored, 1);
    }
    if (!range_is_point(operand)) {
        add_if_inside(samples, operand, -0.0);
        add_if_inside(samples, operand, 0.0);
        add_if_inside(samples, operand, NAN);
    }
    return complete;
}

static void grid_add_float(Grid *grid, const RealFunction *function, const LaneCall *call, size_t i) {
    Scalar scalar = call->scalar[i];
    const Lane *lane = call->argument[i];
    bool unbounded = lane_is_unbounded(call->mode, scalar, lane);
    Range stored = unbounded ? RANGE_ANY : range_stored(scalar, lane);
    if ((function->flags & TAKES_SIGN) && i + 1 == call->count && stored.nan) stored = RANGE_ZEROS;
    grid->range[i] = range_flush(call->mode, scalar, stored);
    grid->usual[i] = real_from_bits(scalar, lane->bits);
    if (range_may_flush(call->mode, scalar, stored)) grid->flushes = true;
    size_t limit = function->shape == SHAPE_JUMPY ? MAX_LISTED : 2;
    if (!take_samples(scalar, stored, grid->range[i], limit, &grid->samples[i])) grid->complete = false;
    /* 7.2: signalling NaNs need not be supported. */
    if (unbounded || real_is_signalling(scalar, lane->bits)) grid->unbounded = true;
}

static void grid_fill(Grid *grid, const RealFunction *function, const LaneCall *call) {
    /* Before OpenCL C 2.0, unsafe math comes with no limits of accuracy. */
    *grid = (Grid){.arguments = call->count, .points = 1, .complete = true, .unbounded = call->mode.unsafe_math};
    for (size_t i = 0; i < call->count; i++) {
        if (scalar_is_floating(call->scalar[i])) {
            grid_add_float(grid, function, call, i);
        } else {
            grid->usual[i] = (double)(int64_t)call->argument[i]->bits;
            grid->range[i] = range_point(grid->usual[i]);
            grid->samples[i] = (Samples){1, {grid->usual[i]}};
        }
        grid->points *= grid->samples[i].count;
    }
}

static void grid_point(const Grid *grid, size_t index, double x[MAX_LANE_ARGUMENTS]) {
    for (size_t i = 0; i < MAX_LANE_ARGUMENTS; i++) x[i] = 0;
    for (size_t i = 0; i < grid->arguments; i++) {
        x[i] = grid->samples[i].at[index % grid->samples[i].count];
        index /= grid->samples[i].count;
    }
}

static long double reference(const RealFunction *function, Scalar scalar, const double x[]) {
    if (function->unary) return function->unary(x[0]);
    return function->binary ? function->binary(x[0], x[1]) : function->typed(scalar, x);
}

static bool check_misuse(const Misuse *misuse, const Grid *grid, const LaneCall *call, ValueError *error) {
    size_t misused = 0;
    for (size_t i = 0; i < grid->points; i++) {
        double x[MAX_LANE_ARGUMENTS];
        grid_point(grid, i, x);
        misused += misuse->holds(x);
    }
    if (misused == 0) return true;
    if (misused == grid->points && (grid->complete || misuse->holds(grid->usual)))
        return value_undefined(error, misuse->kind, "%s has %s", call_text(call).text, misuse->why);
    return value_not_comparable(error, misuse->kind, "%s may have %s", call_text(call).text, misuse->why);
}

/* 7.5.1: the results that C99's annex F or that section prescribe allow no error. They are the zeros and poles, and
 * the round values at zero and infinity. */
static bool is_prescribed(const RealFunction *function, Scalar scalar, const Grid *grid, const double x[],
                          long double exact) {
    bool special = (function->flags & EXACT_AT_ONE) && x[0] == 1;
    for (size_t i = 0; i < grid->arguments; i++)
        special = special || isinf(x[i]) || (x[i] == 0 && !(function->flags & LOOSE_AT_ZERO));
    if (isinf(exact)) return true;
    if (exact == 0) return special || !(function->flags & NEVER_ZERO);
    return special && real_round(scalar, ROUND_NEAREST_EVEN, exact) == exact;
}

static Range correctly_rounded(FloatMode mode, Scalar scalar, long double exact) {
    Range range = range_point(real_round(scalar, ROUND_NEAREST_EVEN, exact));
    /* A half may be computed as a float, and so be rounded twice. */
    if (scalar == SCALAR_HALF) range = range_with(range, real_round(scalar, ROUND_NEAREST_EVEN, (float)exact));
    bool flushed =
        exact != 0 && fabsl(exact) < real_min_normal(scalar) && (scalar != SCALAR_DOUBLE || mode.flush_doubles);
    return flushed ? range_join(range, RANGE_ZEROS) : range;
}

static Range at_each_point(const RealFunction *function, FloatMode mode, Scalar scalar, const Grid *grid, double ulps) {
    Range range = RANGE_EMPTY;
    for (size_t i = 0; i < grid->points; i++) {
        double x[MAX_LANE_ARGUMENTS];
        grid_point(grid, i, x);
        long double exact = reference(function, scalar, x);
        bool no_error = ulps == 0 || isnan(exact) || is_prescribed(function, scalar, grid, x, exact);
        range = range_join(range, no_error ? correctly_rounded(mode, scalar, exact)
                                           : range_within_ulps(scalar, exact, exact, ulps));
    }
    return range;
}

/* The exact values over the whole grid. */
typedef struct {
    long double low, high;
    bool nan;
} Span;

static Span span_of(const RealFunction *function, Scalar scalar, const Grid *grid) {
    Span span = {INFINITY, -INFINITY, false};
    for (size_t i = 0; i < grid->points; i++) {
        double x[MAX_LANE_ARGUMENTS];
        grid_point(grid, i, x);
        long double exact = reference(function, scalar, x);
        if (exact < span.low) span.low = exact;
        if (exact > span.high) span.high = exact;
        if (isnan(exact)) span.nan = true;
    }
    if (function->shape != SHAPE_WAVE || grid->complete) return span;
    /* A curve leaves its chord by at most its second derivative, here up to pi squared, times width^2 / 8. */
    long double width = (long double)grid->range[0].high - grid->range[0].low, bulge = 1.25L * width * width;
    if (!(bulge < 2)) return (Span){-1, 1, span.nan};
    return (Span){fmaxl(span.low - bulge, -1), fminl(span.high + bulge, 1), span.nan};
}

static bool shape_vouches(const RealFunction *function, Scalar scalar, const Grid *grid) {
    Range x = grid->range[0];
    switch (function->shape) {
    case SHAPE_MONOTONIC:
    case SHAPE_WAVE: return true;
    case SHAPE_POWER: return !signbit(x.low) || range_is_point(grid->range[1]);
    case SHAPE_GAMMA: return x.low >= 1.5 || (x.low > 0 && x.high <= 1.4);
    case SHAPE_SAWTOOTH:
        return x.high - x.low < 0.5 && reference(function, scalar, (const double[MAX_LANE_ARGUMENTS]){x.low}) <
                                           reference(function, scalar, (const double[MAX_LANE_ARGUMENTS]){x.high});
    default: return false;
    }
}

static double ulps_allowed(const RealFunction *function, FloatMode mode, Scalar scalar) {
    if (scalar == SCALAR_HALF && function->half.ulps)
        return mode.embedded ? function->half.embedded_ulps : function->half.ulps;
    bool rounded = (function->flags & ROUNDED_IN_IEEE) && (scalar == SCALAR_DOUBLE || mode.exact_divide_sqrt);
    if (rounded) return 0;
    return mode.embedded && scalar == SCALAR_FLOAT ? fmax(function->ulps, function->embedded_ulps) : function->ulps;
}

/* A comparison cannot tell -0 from +0, nor, on a device that flushes, a denormal from either; yet the argument that it
 * chooses comes back unchanged. */
static Range with_ties(Range range, Scalar scalar, const Grid *grid) {
    if (!range_has_zero(range)) return range;
    double denormal = real_step(scalar, real_min_normal(scalar), 0);
    if (grid->flushes) return range_join(range, (Range){-denormal, denormal, false});
    bool negative = false, positive = false;
    for (size_t i = 0; i < grid->arguments; i++) {
        negative = negative || range_has(grid->range[i], -0.0);
        positive = positive || range_has(grid->range[i], 0.0);
    }
    return negative && positive ? range_join(range, RANGE_ZEROS) : range;
}

static Range allowed_range(const RealFunction *function, FloatMode mode, Scalar scalar, const Grid *grid) {
    if (grid->unbounded || (function->flags & NO_PROMISE)) return RANGE_ANY;
    if (!grid->complete && !shape_vouches(function, scalar, grid)) return RANGE_ANY;

    double ulps = ulps_allowed(function, mode, scalar);
    if (function->absolute_error && isinf(ulps)) return RANGE_ANY;
    long double error = function->absolute_error ? function->absolute_error(scalar, grid->range) : 0;
    if (error == 0 && (grid->complete || ulps == 0)) {
        Range range = at_each_point(function, mode, scalar, grid, ulps);
        if ((function->flags & EITHER_ZERO) && range_has_zero(range)) range = range_join(range, RANGE_ZEROS);
        return function->flags & MAY_PASS_ON ? with_ties(range, scalar, grid) : range;
    }
    Span span = span_of(function, scalar, grid);
    if (span.low > span.high) return isinf(error) ? RANGE_ANY : RANGE_NAN;
    Range range = error == 0 ? range_within_ulps(scalar, span.low, span.high, ulps)
                             : range_within(scalar, span.low, span.high, error);
    return span.nan ? range_with(range, NAN) : range;
}

bool function_evaluate(const RealFunction *function, const LaneCall *call, Lane *out, ValueError *error) {
    Scalar scalar = call->scalar[0];
    Grid grid;
    grid_fill(&grid, function, call);
    if (function->misuse && !check_misuse(function->misuse, &grid, call, error)) return false;
    Range range = allowed_range(function, call->mode, scalar, &grid);
    double usual = range_is_point(range)
                       ? range.low
                       : real_round(scalar, ROUND_NEAREST_EVEN, reference(function, scalar, grid.usual));
    return lane_settle(call->mode, scalar, range, usual, out, error);
}

bool function_evaluate_integer(const RealFunction *function, const LaneCall *call, Lane *out, ValueError *error) {
    Grid grid;
    grid_fill(&grid, function, call);
    Span span = span_of(function, call->scalar[0], &grid);
    bool known = !grid.unbounded && (grid.complete || shape_vouches(function, call->scalar[0], &grid));
    if (!known || span.nan || span.low != span.high)
        return value_not_comparable(error, "float-result", "the int that %s gives is up to the device",
                                    call_text(call).text);
    *out = (Lane){.bits = (uint64_t)(int64_t)span.low};
    return true;
}

/* One lane of a division, or of a math or common function: its row of the table, and what a compiler may make of it. */

/* Dividing by a power of two is multiplying by one, and that may be fused before it overflows or underflows. */
static bool has_exact_reciprocal(Scalar scalar, const Lane *lane) {
    double value = real_from_bits(scalar, lane->bits), magnitude = fabs(value);
    int exponent;
    return !lane->open && frexp(magnitude, &exponent) == 0.5 && magnitude >= real_min_normal(scalar) &&
           1 / magnitude >= real_min_normal(scalar);
}

static bool divide_lane(const LaneCall *call, ValueError *error) {
    return float_divide(call->mode, call->scalar[0], call->argument[0], call->argument[1], call->result, error);
}

bool float_divide(FloatMode mode, Scalar scalar, const Lane *a, const Lane *b, Lane *out, ValueError *error) {
    /* Only the signature of the built-in matters. */
    LaneCall call = {.mode = mode,
                     .builtin = BUILTIN_half_divide,
                     .count = 2,
                     .scalar = {scalar, scalar},
                     .argument = {a, b},
                     .result = out};
    if (!function_evaluate(&real_division, &call, out, error)) return false;
    if (scalar == SCALAR_HALF) return half_allow_as_floats(&call, divide_lane, error);
    if (!has_exact_reciprocal(scalar, b)) return true;
    Lane product, reciprocal = {.bits = real_to_bits(scalar, 1 / real_from_bits(scalar, b->bits))};
    if (!float_arithmetic(mode, OP_MUL, scalar, a, &reciprocal, &product, error)) return false;
    lane_add_unrounded(mode, scalar, out, range_addend(mode, scalar, &product));
    return true;
}

/* 7.4 lets mad be fused or not, and promises nothing of it for halves, for doubles or in the embedded profile. */
static bool multiply_add(const LaneCall *call, ValueError *error) {
    FloatMode mode = call->mode;
    Scalar scalar = call->scalar[0];
    Lane product;
    mode.may_contract = true;
    mode.mad_enable = mode.mad_enable || call->builtin == BUILTIN_mad;
    if (!float_arithmetic(mode, OP_MUL, scalar, call->argument[0], call->argument[1], &product, error) ||
        !float_arithmetic(mode, OP_ADD, scalar, &product, call->argument[2], call->result, error))
        return false;
    if (call->builtin != BUILTIN_mad || (scalar == SCALAR_FLOAT && !mode.embedded)) return true;
    return lane_settle(mode, scalar, RANGE_ANY, real_from_bits(scalar, call->result->bits), call->result, error);
}

/* Compilers turn fma(x, 1, z) into a sum and fma(x, y, 0) into a product, which they may then contract anew. */
static bool fma_may_be_split(const LaneCall *call) {
    double x[MAX_LANE_ARGUMENTS];
    for (size_t i = 0; i < MAX_LANE_ARGUMENTS; i++) x[i] = real_from_bits(call->scalar[i], call->argument[i]->bits);
    return call->mode.unsafe_math || (call->mode.may_contract && (fabs(x[0]) == 1 || fabs(x[1]) == 1 || x[2] == 0));
}

static bool evaluate_outputs(const MathFunction *function, const LaneCall *call, ValueError *error) {
    const RealFunction *result = &function->result;
    bool returns_float = result->unary || result->binary || result->typed;
    if (!returns_float && !function->integer.typed) return value_unsupported(error, call->builtin);
    if (function->integer.typed &&
        !function_evaluate_integer(&function->integer, call, returns_float ? call->stored : call->result, error))
        return false;
    if (!returns_float) return true;
    if (function->stored && !function_evaluate(function->stored, call, call->stored, error)) return false;
    if (!function_evaluate(result, call, call->result, error)) return false;
    for (size_t i = 0; i < call->count; i++)
        lane_inherit_unrounded(call->mode, call->scalar[0], call->result, call->argument[i]);
    return true;
}

bool math_lane(const LaneCall *call, ValueError *error) {
    if (call->builtin == BUILTIN_nan) {
        Scalar scalar = scalar_floating(scalar_size(call->scalar[0]));
        return lane_settle(call->mode, scalar, RANGE_NAN, NAN, call->result, error);
    }
    for (size_t i = 0; i < call->count; i++)
        if (scalar_is_floating(call->scalar[i]) &&
            !lane_require_finite(call->mode, call->scalar[i], call->argument[i], error))
            return false;
    if (call->builtin == BUILTIN_mad || (call->builtin == BUILTIN_fma && fma_may_be_split(call)))
        return multiply_add(call, error);
    if (!evaluate_outputs(&math_functions[call->builtin], call, error)) return false;
    bool may_be_widened = call->scalar[0] == SCALAR_HALF && call->builtin != BUILTIN_nextafter;
    return !may_be_widened || half_allow_as_floats(call, math_lane, error);
}
