/* Reading and writing 2D images: OpenCL C 1.2, 6.12.14, and the API's 8.2 and 8.3.
 *
 * The specification promises precision only for unnormalised coordinates with the nearest filter. A linear filter
 * may therefore give any value. For a normalised coordinate we assume that a device errs by less than
 * ADDRESS_ERROR of a pixel, and allow every pixel that is as near as that. */
#include "core/case/image_format.h"
#include "core/check/value/evaluate.h"

#define ADDRESS_ERROR 0.125
#define LARGEST_INT_IN_FLOAT 0x1.fffffep30

enum { BORDER = -1 };

static bool check_channel_type(Builtin builtin, const Buffer *image, ValueError *error) {
    bool floats = builtin == BUILTIN_read_imagef || builtin == BUILTIN_write_imagef;
    bool ints = builtin == BUILTIN_read_imagei || builtin == BUILTIN_write_imagei;
    if (image_colour_scalar(image) == (floats ? SCALAR_FLOAT : ints ? SCALAR_INT : SCALAR_UINT)) return true;
    return value_undefined(error, "image-type", "%s is used on the image %s, whose channels are of type %s",
                           builtin_info(builtin)->name, image->name, image_channel_type(image)->id.name);
}

static bool outside(const Buffer *image, Scalar scalar, const Lane coordinate[2], ValueError *error) {
    return value_undefined(error, "out-of-bounds-image", "(%s, %s) lies outside the %zux%zu image %s",
                           lane_text(scalar, &coordinate[0]).text, lane_text(scalar, &coordinate[1]).text, image->width,
                           image->height, image->name);
}

/* 8.3.3: a float channel may lose a denormal, and the payload of a NaN. */
static bool pass_float(FloatMode mode, const Lane *in, Lane *out, ValueError *error) {
    if (!lane_require_finite(mode, SCALAR_FLOAT, in, error)) return false;
    return lane_settle(mode, SCALAR_FLOAT, range_stored(SCALAR_FLOAT, in), real_from_bits(SCALAR_FLOAT, in->bits), out,
                       error);
}

/* 8.3.1.1: within 1.5 ulp, or 2 in the embedded profile, but exact for -1, 0 and 1. */
static bool from_normalised(FloatMode mode, Scalar scalar, Lane *lane, ValueError *error) {
    long double exact = fmaxl(-1, (long double)(int64_t)lane->bits / scalar_max(scalar));
    Range range = exact == truncl(exact) ? range_point((double)exact)
                                         : range_within_ulps(SCALAR_FLOAT, exact, exact, mode.embedded ? 2 : 1.5);
    return lane_settle(mode, SCALAR_FLOAT, range, (double)exact, lane, error);
}

static bool channel_to_float(FloatMode mode, const Buffer *image, Lane *lane, ValueError *error) {
    if (image->normalised) return from_normalised(mode, image->scalar, lane, error);
    return lane_convert(mode, image->scalar, SCALAR_FLOAT, false, ROUND_DEFAULT, lane, lane, error) &&
           pass_float(mode, lane, lane, error);
}

/* 8.3.1.2: the rounding may err by 0.6, and the product before it is a float's. Below -1, the specification saturates
 * to the least integer and the conformance suite to the one after it. */
static bool to_normalised(FloatMode mode, const Buffer *image, const Lane *colour, Lane *out, ValueError *error) {
    if (!lane_require_finite(mode, SCALAR_FLOAT, colour, error)) return false;
    Range range = range_operand(mode, SCALAR_FLOAT, colour);
    double most = (double)scalar_max(image->scalar), least = (double)(int64_t)scalar_min(image->scalar);
    double slack = 0.6 + most * FLT_EPSILON;
    double low = fmin(fmax(ceil(range.low * most - slack), least), most);
    double high = fmin(fmax(floor(range.high * most + slack), fmax(least, -most)), most);
    if (range.nan) {
        low = least;
        high = most;
    }
    double usual = fmin(fmax(rint(real_from_bits(SCALAR_FLOAT, colour->bits) * most), low), high);
    *out =
        (Lane){.bits = (uint64_t)(int64_t)usual, .tracked = low != high, .open = low != high, .low = low, .high = high};
    return true;
}

/* 8.3.2: to nearest or to zero. */
static bool to_half(FloatMode mode, const Lane *colour, Lane *out, ValueError *error) {
    if (!lane_require_finite(mode, SCALAR_FLOAT, colour, error)) return false;
    Range range = range_flush(mode, SCALAR_HALF, range_operand(mode, SCALAR_FLOAT, colour));
    range =
        range_join(range_round(SCALAR_HALF, ROUND_NEAREST_EVEN, range), range_round(SCALAR_HALF, ROUND_TO_ZERO, range));
    return lane_settle(mode, SCALAR_HALF, range, real_from_bits(SCALAR_FLOAT, colour->bits), out, error);
}

static bool float_to_channel(FloatMode mode, const Buffer *image, const Lane *colour, Lane *out, ValueError *error) {
    if (image->normalised) return to_normalised(mode, image, colour, out, error);
    return (image->scalar == SCALAR_HALF ? to_half : pass_float)(mode, colour, out, error);
}

static unsigned addressing(const ImageRead *read) {
    return read->sampler & SAMPLER_ADDRESS_MASK;
}

static bool check_sampler(const ImageRead *read, ValueError *error) {
    bool normalised = read->sampler & SAMPLER_NORMALIZED, linear = read->sampler & SAMPLER_LINEAR;
    bool repeats = addressing(read) == SAMPLER_REPEAT || addressing(read) == SAMPLER_MIRRORED_REPEAT;
    const char *why = NULL;
    if (addressing(read) > SAMPLER_MIRRORED_REPEAT) why = "has no valid addressing mode";
    if (read->sampler >= 2 * SAMPLER_LINEAR) why = "has bits that no CLK_ constant names";
    if (linear && read->sampler & SAMPLER_NEAREST) why = "has two filters";
    if (repeats && !normalised) why = "repeats the image, which needs normalised coordinates";
    if (read->coordinate_scalar != SCALAR_FLOAT && (normalised || linear))
        why = "must be unnormalised and nearest for integer coordinates";
    if (read->builtin != BUILTIN_read_imagef && linear) why = "must use the nearest filter for an integer image";
    return !why ||
           value_undefined(error, "image-sampler", "the sampler of %s %s", builtin_info(read->builtin)->name, why);
}

/* One coordinate, in pixels. */
typedef struct {
    double size;
    double first, last; /* the pixels that it may select, before the addressing mode is applied */
    double usual;
} Axis;

static bool axis_of(const ImageRead *read, size_t index, Axis *axis, ValueError *error) {
    const Lane *lane = &read->coordinate[index];
    axis->size = (double)(index == 0 ? read->image->width : read->image->height);
    if (read->coordinate_scalar != SCALAR_FLOAT) {
        axis->first = axis->last = axis->usual = (double)(int64_t)lane->bits;
        /* 8.2 takes every coordinate as a float, and converts that back to int before it clamps. */
        return axis->usual <= LARGEST_INT_IN_FLOAT || addressing(read) == SAMPLER_ADDRESS_NONE ||
               value_not_comparable(error, "image-coordinate",
                                    "the coordinate %s, as a float, is past what an int holds",
                                    lane_text(read->coordinate_scalar, lane).text);
    }
    Range range = range_operand(read->mode, SCALAR_FLOAT, lane);
    double usual = real_from_bits(SCALAR_FLOAT, lane->bits);
    if (!isfinite(usual))
        return value_undefined(error, "image-coordinate", "the coordinate %s is not finite",
                               lane_text(SCALAR_FLOAT, lane).text);
    bool normalised = read->sampler & SAMPLER_NORMALIZED;
    double scale = normalised ? axis->size : 1, farthest = range_greatest(range) * scale;
    /* 8.2 converts the coordinate to int before it clamps. */
    if (range.nan || farthest >= 0x1p31)
        return value_not_comparable(error, "image-coordinate", "the coordinate %s may be past what an int holds",
                                    lane_text(SCALAR_FLOAT, lane).text);
    double slack = normalised ? ADDRESS_ERROR + farthest * FLT_EPSILON : 0;
    axis->first = floor(range.low * scale - slack);
    axis->last = floor(range.high * scale + slack);
    axis->usual = usual * scale;
    return true;
}

static double modulo(double a, double b) {
    return a - b * floor(a / b);
}

/* The pixel that the addressing mode selects, or BORDER. */
static int64_t address(const ImageRead *read, const Axis *axis, double pixel) {
    switch (addressing(read)) {
    case SAMPLER_CLAMP_TO_EDGE: return (int64_t)fmin(fmax(pixel, 0), axis->size - 1);
    case SAMPLER_REPEAT: return (int64_t)modulo(pixel, axis->size);
    case SAMPLER_MIRRORED_REPEAT: {
        double within_pair = modulo(pixel, 2 * axis->size);
        return (int64_t)(within_pair < axis->size ? within_pair : 2 * axis->size - 1 - within_pair);
    }
    default: return pixel >= 0 && pixel < axis->size ? (int64_t)pixel : BORDER;
    }
}

/* Channels that the image lacks are 0, and alpha is 1; the border is 0 in all the channels that it has. */
static bool fetch(const ImageRead *read, const Axis axis[2], double x, double y, Lane out[4], ValueError *error) {
    const Buffer *image = read->image;
    bool floats = read->builtin == BUILTIN_read_imagef;
    int64_t column = address(read, &axis[0], x), row = address(read, &axis[1], y);
    for (size_t i = 0; i < 4; i++) {
        out[i] = (Lane){0};
        if (i == 3 && i >= image->channels) out[i].bits = floats ? real_to_bits(SCALAR_FLOAT, 1) : 1;
        if (i >= image->channels || column == BORDER || row == BORDER) continue;
        size_t slice = image->depth ? read->coordinate[2].bits : 0;
        size_t index = ((slice * image->height + (size_t)row) * image->width + (size_t)column) * image->channels + i;
        if (!read->channel(read->context, index, &out[i], error)) return false;
        if (floats && !channel_to_float(read->mode, image, &out[i], error)) return false;
    }
    return true;
}

static bool open_choice(const ImageRead *read, ValueError *error) {
    return value_not_comparable(error, "image-coordinate", "(%s, %s) may select more than one pixel of %s",
                                lane_text(read->coordinate_scalar, &read->coordinate[0]).text,
                                lane_text(read->coordinate_scalar, &read->coordinate[1]).text, read->image->name);
}

static bool allow_too(const ImageRead *read, const Lane other[4], Lane result[4], ValueError *error) {
    for (size_t i = 0; i < 4; i++) {
        if (read->builtin != BUILTIN_read_imagef) {
            if (other[i].bits != result[i].bits) return open_choice(read, error);
            continue;
        }
        Range both = range_join(range_stored(SCALAR_FLOAT, &result[i]), range_stored(SCALAR_FLOAT, &other[i]));
        double usual = real_from_bits(SCALAR_FLOAT, result[i].bits);
        if (!lane_settle(read->mode, SCALAR_FLOAT, both, usual, &result[i], error)) return false;
    }
    return true;
}

static bool read_nearest(const ImageRead *read, const Axis axis[2], Lane result[4], ValueError *error) {
    if (!fetch(read, axis, floor(axis[0].usual), floor(axis[1].usual), result, error)) return false;
    if (axis[0].first == axis[0].last && axis[1].first == axis[1].last) return true;
    if (axis[0].last - axis[0].first > 1 || axis[1].last - axis[1].first > 1) return open_choice(read, error);
    for (int corner = 0; corner < 4; corner++) {
        Lane other[4];
        double x = corner & 1 ? axis[0].last : axis[0].first, y = corner & 2 ? axis[1].last : axis[1].first;
        if (!fetch(read, axis, x, y, other, error) || !allow_too(read, other, result, error)) return false;
    }
    return true;
}

static bool read_linear(const ImageRead *read, const Axis axis[2], Lane result[4], ValueError *error) {
    double u = axis[0].usual - 0.5, v = axis[1].usual - 0.5, a = u - floor(u), b = v - floor(v), blend[4] = {0};
    for (int corner = 0; corner < 4; corner++) {
        Lane pixel[4];
        int right = corner & 1, below = corner >> 1;
        if (!fetch(read, axis, floor(u) + right, floor(v) + below, pixel, error)) return false;
        for (size_t i = 0; i < 4; i++) {
            double value = real_from_bits(SCALAR_FLOAT, pixel[i].bits);
            if (!isfinite(value))
                return value_undefined(error, "image-filter", "a linear filter meets an infinity or NaN in %s",
                                       read->image->name);
            blend[i] += (right ? a : 1 - a) * (below ? b : 1 - b) * value;
        }
    }
    for (size_t i = 0; i < 4; i++)
        if (!lane_settle(read->mode, SCALAR_FLOAT, RANGE_ANY, blend[i], &result[i], error)) return false;
    return true;
}

/* Without an addressing mode, the programmer promises to stay inside. */
static bool check_inside(const ImageRead *read, const Axis axis[2], ValueError *error) {
    for (size_t i = 0; i < 2; i++)
        if (axis[i].last < 0 || axis[i].first >= axis[i].size)
            return outside(read->image, read->coordinate_scalar, read->coordinate, error);
    for (size_t i = 0; i < 2; i++)
        if (axis[i].first < 0 || axis[i].last >= axis[i].size)
            return value_not_comparable(error, "image-coordinate", "the coordinate %s may lie outside the image %s",
                                        lane_text(read->coordinate_scalar, &read->coordinate[i]).text,
                                        read->image->name);
    return true;
}

bool image_read(const ImageRead *read, Lane result[4], ValueError *error) {
    Axis axis[2] = {0};
    if (!check_channel_type(read->builtin, read->image, error) || !check_sampler(read, error)) return false;
    if (!axis_of(read, 0, &axis[0], error) || !axis_of(read, 1, &axis[1], error)) return false;
    if (addressing(read) == SAMPLER_ADDRESS_NONE && !check_inside(read, axis, error)) return false;
    Lane colour[4];
    if (!(read->sampler & SAMPLER_LINEAR ? read_linear : read_nearest)(read, axis, colour, error)) return false;
    memcpy(result, colour, sizeof colour);
    return true;
}

bool image_convert(FloatMode mode, const Buffer *image, const Lane *colour, Lane *stored, ValueError *error) {
    Scalar given = image_colour_scalar(image);
    if (given == SCALAR_FLOAT) return float_to_channel(mode, image, colour, stored, error);
    /* 8.3.4: narrow integer channels saturate. */
    *stored = (Lane){.bits = wide_saturate(image->scalar, wide_from_bits(given, colour->bits))};
    return true;
}

bool image_write(FloatMode mode, Builtin builtin, const Buffer *image, const Lane coordinate[2], const Lane colour[4],
                 size_t *index, Lane stored[4], ValueError *error) {
    if (!check_channel_type(builtin, image, error)) return false;
    uint64_t x = coordinate[0].bits, y = coordinate[1].bits;
    if (x >= image->width || y >= image->height) return outside(image, SCALAR_INT, coordinate, error);
    *index = (y * image->width + x) * image->channels;
    for (size_t i = 0; i < image->channels; i++)
        if (!image_convert(mode, image, &colour[i], &stored[i], error)) return false;
    return true;
}
