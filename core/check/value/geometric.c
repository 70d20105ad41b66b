/* The geometric functions of OpenCL C 1.2, 6.12.5, with the limits of 7.4. The specification fixes no order of
 * operations, so each result is the exact one over the arguments' ranges, widened by the limit. */
#include "core/check/value/evaluate.h"

enum { MAX_DIMENSIONS = 4 };

typedef struct {
    long double low, high, usual;
} Interval;

typedef struct {
    Interval at[MAX_DIMENSIONS];
    bool finite; /* and so within the reach of the limits, which unsafe math and the embedded profile lack */
} Vector;

typedef struct {
    FloatMode mode;
    Scalar scalar;
    unsigned lanes;
    bool fast; /* a fast_ function: half_sqrt of a plain sum of squares */
    Vector p, q;
} Geometry;

static Vector vector_of(const Geometry *g, const Lane *lanes) {
    Vector vector = {.finite = !g->mode.unsafe_math && !(g->mode.embedded && g->scalar != SCALAR_DOUBLE)};
    for (unsigned i = 0; i < g->lanes; i++) {
        Range range = range_operand(g->mode, g->scalar, &lanes[i]);
        vector.at[i] = (Interval){range.low, range.high, real_from_bits(g->scalar, lanes[i].bits)};
        vector.finite = vector.finite && range_is_finite(range);
    }
    return vector;
}

static Interval sum(Interval a, Interval b) {
    return (Interval){a.low + b.low, a.high + b.high, a.usual + b.usual};
}

static Interval difference(Interval a, Interval b) {
    return (Interval){a.low - b.high, a.high - b.low, a.usual - b.usual};
}

static Interval product(Interval a, Interval b) {
    long double p = a.low * b.low, q = a.low * b.high, r = a.high * b.low, s = a.high * b.high;
    return (Interval){fminl(fminl(p, q), fminl(r, s)), fmaxl(fmaxl(p, q), fmaxl(r, s)), a.usual * b.usual};
}

static Interval square(Interval a) {
    Interval squared = product(a, a);
    squared.low = fmaxl(squared.low, 0);
    return squared;
}

/* With zero added, if some value is less than `limit` in magnitude. */
static Interval flushed_below(Interval a, long double limit) {
    if (a.low < limit && a.high > -limit) return (Interval){fminl(a.low, 0), fmaxl(a.high, 0), a.usual};
    return a;
}

static bool settle(const Geometry *g, Range range, long double usual, Lane *out, ValueError *error) {
    if (!lane_settle(g->mode, g->scalar, range, real_round(g->scalar, ROUND_NEAREST_EVEN, usual), out, error))
        return false;
    if (g->scalar == SCALAR_HALF) lane_add_unrounded(g->mode, g->scalar, out, range);
    return true;
}

/* For dot and cross, the limit is `steps` * FLT_EPSILON * the square of the greatest operand, for doubles too. To
 * that comes what each step may lose to underflow. */
static bool settle_sum_of_products(const Geometry *g, Interval exact, unsigned steps, Lane *out, ValueError *error) {
    long double greatest = 0;
    for (unsigned i = 0; i < g->lanes; i++)
        greatest = fmaxl(greatest, fmaxl(square(g->p.at[i]).high, square(g->q.at[i]).high));
    bool bounded = g->p.finite && g->q.finite && greatest * (g->lanes + 1) <= real_max(g->scalar);
    long double epsilon = real_ulp(g->scalar == SCALAR_HALF ? SCALAR_HALF : SCALAR_FLOAT, 1);
    long double slack = steps * (greatest * epsilon + real_min_normal(g->scalar));
    return settle(g, bounded ? range_within(g->scalar, exact.low, exact.high, slack) : RANGE_ANY, exact.usual, out,
                  error);
}

static bool dot(const Geometry *g, Lane *out, ValueError *error) {
    Interval exact = {0};
    for (unsigned i = 0; i < g->lanes; i++) exact = sum(exact, product(g->p.at[i], g->q.at[i]));
    return settle_sum_of_products(g, exact, 2 * g->lanes - 1, out, error);
}

static bool cross(const Geometry *g, Lane out[], ValueError *error) {
    for (unsigned i = 0; i < 3; i++) {
        unsigned j = (i + 1) % 3, k = (i + 2) % 3;
        Interval exact = difference(product(g->p.at[j], g->q.at[k]), product(g->p.at[k], g->q.at[j]));
        if (!settle_sum_of_products(g, exact, 3, &out[i], error)) return false;
    }
    return settle(g, range_point(0), 0, &out[3], error);
}

/* The squares of all lanes but `left_out`. In a fast_ function each may be flushed, or rounded as a denormal. */
static Interval sum_of_squares(const Geometry *g, const Vector *v, unsigned left_out) {
    Interval total = {0};
    for (unsigned i = 0; i < g->lanes; i++) {
        Interval squared = square(v->at[i]);
        if (g->fast && squared.high > 0) {
            squared = flushed_below(squared, FLT_MIN);
            squared.high += FLT_TRUE_MIN;
        }
        if (i != left_out) total = sum(total, squared);
    }
    return total;
}

static bool sum_may_overflow(const Geometry *g, Interval squares) {
    return g->fast && squares.high * (1 + 4 * FLT_EPSILON) > FLT_MAX;
}

static bool length(const Geometry *g, const Vector *v, double ulps, Lane *out, ValueError *error) {
    Interval squares = sum_of_squares(g, v, g->lanes);
    Range range = RANGE_ANY;
    if (v->finite && !sum_may_overflow(g, squares))
        range = range_within_ulps(g->scalar, sqrtl(squares.low), sqrtl(squares.high), ulps);
    return settle(g, range, sqrtl(squares.usual), out, error);
}

static bool distance(const Geometry *g, double ulps, Lane *out, ValueError *error) {
    Vector between = {.finite = g->p.finite && g->q.finite};
    bool flushes = g->scalar != SCALAR_DOUBLE || g->mode.flush_doubles;
    for (unsigned i = 0; i < g->lanes; i++)
        between.at[i] = flushed_below(difference(g->p.at[i], g->q.at[i]), flushes ? real_min_normal(g->scalar) : 0);
    return length(g, &between, ulps, out, error);
}

static long double cosine(long double x, long double other_squares) {
    return x == 0 ? x : x / sqrtl(x * x + other_squares);
}

static bool unit_vector(const Geometry *g, const Vector *v, double ulps, Lane out[], ValueError *error) {
    Interval squares = sum_of_squares(g, v, g->lanes);
    bool bounded = v->finite && squares.low > (g->fast ? FLT_MIN : 0) && !sum_may_overflow(g, squares);
    for (unsigned i = 0; i < g->lanes; i++) {
        Interval x = flushed_below(v->at[i], g->fast ? sqrtl(FLT_MIN) : 0), rest = sum_of_squares(g, v, i);
        long double low = fminl(cosine(x.low, rest.low), cosine(x.low, rest.high));
        long double high = fmaxl(cosine(x.high, rest.low), cosine(x.high, rest.high));
        Range range = bounded ? range_within_ulps(g->scalar, low, high, ulps) : RANGE_ANY;
        if (!settle(g, range, cosine(x.usual, rest.usual), &out[i], error)) return false;
    }
    return true;
}

/* 7.5.1: zeros stay, one NaN spreads to all lanes, and infinities count as 1 among zeros. */
static bool normalize(const Geometry *g, const Lane *lanes, double ulps, Lane out[], ValueError *error) {
    bool exact = !g->mode.unsafe_math && !g->mode.embedded, zero = true, nan = false, infinite = false;
    for (unsigned i = 0; i < g->lanes; i++) {
        long double x = g->p.at[i].usual;
        exact = exact && !lanes[i].open;
        zero = zero && x == 0;
        nan = nan || isnan(x);
        infinite = infinite || isinf(x);
    }
    if (exact && (zero || (nan && !g->fast))) {
        for (unsigned i = 0; i < g->lanes; i++) {
            double value = nan ? NAN : (double)g->p.at[i].usual;
            if (!settle(g, range_point(value), value, &out[i], error)) return false;
        }
        return true;
    }
    Vector v = g->p;
    if (exact && infinite && !g->fast) {
        v.finite = true;
        for (unsigned i = 0; i < g->lanes; i++) {
            long double x = copysignl(isinf(v.at[i].usual) ? 1 : 0, v.at[i].usual);
            v.at[i] = (Interval){x, x, x};
        }
    }
    return unit_vector(g, &v, ulps, out, error);
}

/* In ulps, before what each dimension adds. */
typedef struct {
    double length, length_step, distance, normalize;
} ErrorLimits;

static const ErrorLimits limits_of[SCALAR_COUNT] = {
    [SCALAR_HALF] = {0.25, 0.5, 0, 1}, [SCALAR_FLOAT] = {2.75, 0.5, 2.5, 2}, [SCALAR_DOUBLE] = {5.5, 1, 5.5, 4.5}};

bool geometric_call(PureCall *call, ValueError *error) {
    const Node *node = call->call;
    const Type *type = node->items.at[0]->used_as;
    if (type->lanes > MAX_DIMENSIONS) return value_unsupported(error, node->builtin);
    for (size_t k = 0; k < node->items.count; k++)
        for (unsigned i = 0; i < type->lanes; i++)
            if (!lane_require_finite(call->mode, type->scalar, &call->arguments[k][i], error)) return false;

    Geometry g = {.mode = call->mode, .scalar = type->scalar, .lanes = type->lanes};
    g.fast = string_starts_with(builtin_info(node->builtin)->name, "fast_");
    g.p = vector_of(&g, call->arguments[0]);
    if (node->items.count > 1) g.q = vector_of(&g, call->arguments[1]);

    double n = type->lanes;
    const ErrorLimits *limits = &limits_of[type->scalar];
    Lane *out = call->result;
    switch (node->builtin) {
    case BUILTIN_dot: return dot(&g, out, error);
    case BUILTIN_cross: return cross(&g, out, error);
    case BUILTIN_length: return length(&g, &g.p, limits->length + limits->length_step * n, out, error);
    case BUILTIN_distance: return distance(&g, limits->distance + 2 * n, out, error);
    case BUILTIN_normalize: return normalize(&g, call->arguments[0], limits->normalize + n, out, error);
    case BUILTIN_fast_length: return length(&g, &g.p, 8191.5 + n, out, error);
    case BUILTIN_fast_distance: return distance(&g, 8191.5 + 2 * n, out, error);
    case BUILTIN_fast_normalize: return normalize(&g, call->arguments[0], 8192 + n, out, error);
    default: return value_unsupported(error, node->builtin);
    }
}
