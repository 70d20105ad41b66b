/* Operations on values, with no memory and no work-items: operators, conversions and the pure built-ins.
 * An integer is exact. A float is the range of values that a conforming device may have computed. */
#pragma once

#include "core/check/check.h"

/* A zeroed Lane with `bits` set is an exact value. */
typedef struct {
    uint64_t bits; /* as scalar_load() gives them; of an open float, one allowed value */
    /* Only floats have the rest, and open integers. Memory must keep it for each lane where
     * `tracked` is set. */
    bool tracked; /* more is known than `bits` say: the value is open, or may yet be used unrounded */
    bool open;    /* more than one value is allowed */
    bool may_be_nan;
    bool open_integer; /* only in memory or in a vector; it is given one value before anything computes with it */
    uint32_t identity; /* open lanes with the same one, other than 0, are copies of one value */
    double low, high;  /* private to value/: they bound the unrounded value too. Ask lane_allowed(). */
} Lane;

/* The `count` integers from `first` on. */
typedef struct {
    uint64_t first, count;
    uint64_t usual; /* the one that IEEE 754 gives */
} Outcomes;

/* Why an operation has no single result. */
typedef struct {
    CheckVerdict verdict;
    const char *kind;
    char message[256];
    Outcomes outcomes; /* of a comparison, as 0 and 1, or of a conversion, if each is valid; else none */
} ValueError;

/* How freely a device may compute floats, from the build options and pragmas. */
typedef struct {
    bool may_contract, mad_enable, no_signed_zeros, finite_only, unsafe_math, exact_divide_sqrt;
    bool flush_doubles; /* denormal floats may always be flushed, and so may halves, but for... */
    bool keeps_halves;  /* ...in vload_half and vstore_half */
    bool embedded;      /* the embedded profile's limits hold for floats */
} FloatMode;

FloatMode float_mode_of(const Case *c, bool embedded);

/* Each of these returns false after filling `error`. `out` may be one of the inputs. */

/* One lane of + - * / % & | ^ << >>, done in `scalar`, which for a vector may be narrower than int. */
bool lane_arithmetic(FloatMode mode, Op op, Scalar scalar, const Lane *a, const Lane *b, Lane *out, ValueError *error);
/* One lane of unary + - ~. */
bool lane_unary(FloatMode mode, Op op, Scalar scalar, const Lane *a, Lane *out, ValueError *error);
bool lane_compare(FloatMode mode, Op op, Scalar scalar, const Lane *a, const Lane *b, bool *out, ValueError *error);
/* Whether it differs from zero. */
bool lane_truth(FloatMode mode, Scalar scalar, const Lane *a, bool *out, ValueError *error);
/* Casts, implicit conversions and convert_T. */
bool lane_convert(FloatMode mode, Scalar from, Scalar to, bool saturate, Rounding rounding, const Lane *a, Lane *out,
                  ValueError *error);
/* A compiler may drop an operation that changes nothing but a sign, and then contract across it. */
void lane_inherit_unrounded(FloatMode mode, Scalar scalar, Lane *result, const Lane *operand);
/* The final values that a buffer may hold after a store of this float lane. False if only `bits`. */
bool lane_allowed(FloatMode mode, Scalar scalar, const Lane *a, OpenValue *out);
/* Whether a number is among them. -0 counts as less than +0. */
bool open_value_allows(const OpenValue *value, uint64_t bits);

bool lane_equal(const Lane *a, const Lane *b);
/* Widens `to` to allow the values of the other too. False if no range can say that. */
bool lane_join(Scalar scalar, Lane *to, const Lane *other);
/* An open integer that stands for all the outcomes. False if no range can say them. */
bool lane_from_outcomes(Scalar scalar, Outcomes outcomes, Lane *out);
/* Lists the values of an open integer. */
void lane_refuse_open_integer(const Lane *lane, const char *place, ValueError *error);
/* An integer or a float, as the bounds of an OpenValue count it. */
double value_number(Scalar scalar, uint64_t bits);

/* out[i] becomes the reduction of the first i + 1 lanes, made in any order. */
bool lanes_scan(FloatMode mode, Combiner combiner, Scalar scalar, const Lane *lanes, size_t count, Lane *out,
                ValueError *error);
/* What an exclusive scan gives the first work-item. */
bool lane_identity(FloatMode mode, Combiner combiner, Scalar scalar, Lane *out, ValueError *error);
/* One step of an atomic. It wraps, also for a signed type. */
uint64_t integers_combine(Combiner combiner, Scalar scalar, uint64_t a, uint64_t b);

typedef struct {
    FloatMode mode;
    const Node *call;                             /* a NODE_BUILTIN; argument i has the type items.at[i]->used_as */
    const Lane *arguments[MAX_BUILTIN_ARGUMENTS]; /* the lanes of each; NULL for a pointer */
    Lane result[MAX_LANES];
    Lane stored[MAX_LANES]; /* what fract, frexp and their kin store through their pointer */
} PureCall;

/* The groups MATH, NATIVE, INTEGER, COMMON, GEOMETRIC, RELATIONAL and SHUFFLE. */
bool builtin_evaluate(PureCall *call, ValueError *error);
/* One lane of a RELATIONAL call that works lane by lane. */
bool builtin_relate_lane(PureCall *call, unsigned lane, ValueError *error);

/* read_image*: `pixels` are the image's contents, `coordinate` two lanes of int or float (three of int with slices),
 * `result` four lanes. A read without a sampler passes SAMPLER_NEAREST. */
typedef struct {
    FloatMode mode;
    Builtin builtin;
    const Buffer *image;
    /* One channel of one pixel, by its index among the image's scalars. */
    bool (*channel)(void *context, size_t index, Lane *out, ValueError *error);
    void *context;
    unsigned sampler;
    Scalar coordinate_scalar;
    const Lane *coordinate;
} ImageRead;

bool image_read(const ImageRead *read, Lane result[4], ValueError *error);
/* One channel of a colour, as the image stores it. */
bool image_convert(FloatMode mode, const Buffer *image, const Lane *colour, Lane *stored, ValueError *error);
/* write_image*: where the pixel starts among the image's scalars, and its image->channels values. */
bool image_write(FloatMode mode, Builtin builtin, const Buffer *image, const Lane coordinate[2], const Lane colour[4],
                 size_t *index, Lane stored[4], ValueError *error);
