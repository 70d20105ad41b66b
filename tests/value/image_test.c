/* Samplers, borders and channel conversions, on an image of one row: 10, 11, 12, 13. */
#include "tests/value/lanes.h"

static bool read_channel(void *context, size_t index, Lane *out, ValueError *error) {
    (void)error;
    *out = exact_lane(((const Buffer *)context)->scalar, 10 + (double)index);
    return true;
}

static bool read_at(Scalar scalar, Builtin builtin, unsigned sampler, double x, Lane result[4], ValueError *error) {
    Buffer image = {.name = "row", .scalar = scalar, .count = 4, .width = 4, .height = 1, .channels = 1};
    Lane coordinate[2] = {exact_lane(SCALAR_FLOAT, x), exact_lane(SCALAR_FLOAT, 0.5)};
    ImageRead read = {USUAL_MODE, builtin, &image, read_channel, &image, sampler, SCALAR_FLOAT, coordinate};
    return image_read(&read, result, error);
}

static void addressing_modes(void **state) {
    (void)state;
    static const struct {
        unsigned sampler, pixel;
        double x;
        const char *kind;
    } rows[] = {
        {SAMPLER_ADDRESS_NONE, 13, 3.999, NULL},
        {SAMPLER_ADDRESS_NONE, 0, 4, "out-of-bounds-image"},
        {SAMPLER_CLAMP_TO_EDGE, 10, -7, NULL},
        {SAMPLER_CLAMP_TO_EDGE, 0, NAN, "image-coordinate"},
        {SAMPLER_CLAMP, 0, -0.25, NULL},
        {SAMPLER_REPEAT, 0, 1, "image-sampler"},
        {SAMPLER_NORMALIZED | SAMPLER_REPEAT, 13, -0.125, NULL},
        {SAMPLER_NORMALIZED | SAMPLER_MIRRORED_REPEAT, 12, 1.375, NULL},
        {SAMPLER_NORMALIZED | SAMPLER_MIRRORED_REPEAT, 13, 1, NULL},
        {SAMPLER_NORMALIZED | SAMPLER_CLAMP_TO_EDGE, 0, 0.5, "image-coordinate"},
        {SAMPLER_LINEAR | SAMPLER_CLAMP, 0, 1, "image-sampler"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Lane result[4];
        ValueError error;
        bool done = read_at(SCALAR_UINT, BUILTIN_read_imageui, rows[i].sampler, rows[i].x, result, &error);
        assert_string_equal(done ? "" : error.kind, rows[i].kind ? rows[i].kind : "");
        if (!done) continue;
        assert_int_equal(result[0].bits, rows[i].pixel);
        assert_int_equal(result[1].bits, 0);
        assert_int_equal(result[3].bits, 1);
    }
}

static void imprecise_reads_are_open(void **state) {
    (void)state;
    Lane result[4];
    ValueError error;
    assert_true(read_at(SCALAR_FLOAT, BUILTIN_read_imagef, SAMPLER_NORMALIZED | SAMPLER_CLAMP, 0.5, result, &error));
    Range between = range_stored(SCALAR_FLOAT, result);
    assert_true(between.low == 11 && between.high == 12);

    assert_true(read_at(SCALAR_FLOAT, BUILTIN_read_imagef, SAMPLER_LINEAR | SAMPLER_CLAMP, 1.75, result, &error));
    assert_true(range_is_any(range_stored(SCALAR_FLOAT, result)));
    assert_true(real_from_bits(SCALAR_FLOAT, result[0].bits) == 11.25);
}

/* 10 / 255 is 10526880.63 ulps, so the float two below the nearest errs by 1.63. */
static void the_embedded_profile_reads_normalised_channels_less_exactly(void **state) {
    (void)state;
    Buffer image = {.scalar = SCALAR_UCHAR, .normalised = true, .count = 1, .width = 1, .height = 1, .channels = 1};
    Lane coordinate[2] = {0}, result[4];
    ValueError error;
    for (int embedded = 0; embedded < 2; embedded++) {
        FloatMode mode = {.embedded = embedded};
        ImageRead read = {mode,   BUILTIN_read_imagef, &image,     read_channel,
                          &image, SAMPLER_CLAMP,       SCALAR_INT, coordinate};
        assert_true(image_read(&read, result, &error));
        assert_int_equal(lane_allows(mode, SCALAR_FLOAT, result, 10526879 * 0x1p-28), embedded);
        assert_false(lane_allows(mode, SCALAR_FLOAT, result, 10526878 * 0x1p-28));
    }
}

static void the_function_must_match_the_channels(void **state) {
    (void)state;
    Lane result[4];
    ValueError error;
    assert_false(read_at(SCALAR_UINT, BUILTIN_read_imagei, SAMPLER_CLAMP, 0, result, &error));
    assert_string_equal(error.kind, "image-type");
}

static void writes_saturate_and_stay_inside(void **state) {
    (void)state;
    Buffer image = {.name = "out", .scalar = SCALAR_CHAR, .count = 24, .width = 2, .height = 3, .channels = 4};
    Lane colour[4] = {exact_lane(SCALAR_INT, -1000), exact_lane(SCALAR_INT, 128), exact_lane(SCALAR_INT, -5)},
         stored[4];
    Lane coordinate[2] = {exact_lane(SCALAR_INT, 1), exact_lane(SCALAR_INT, 2)};
    size_t index = 0;
    ValueError error;
    assert_true(image_write(USUAL_MODE, BUILTIN_write_imagei, &image, coordinate, colour, &index, stored, &error));
    assert_int_equal(index, 20);
    assert_true((int)stored[0].bits == -128 && stored[1].bits == 127 && (int)stored[2].bits == -5);

    coordinate[0] = exact_lane(SCALAR_INT, -1);
    assert_false(image_write(USUAL_MODE, BUILTIN_write_imagei, &image, coordinate, colour, &index, stored, &error));
    assert_string_equal(error.message, "(-1, 2) lies outside the 2x3 image out");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addressing_modes),
        cmocka_unit_test(imprecise_reads_are_open),
        cmocka_unit_test(the_embedded_profile_reads_normalised_channels_less_exactly),
        cmocka_unit_test(the_function_must_match_the_channels),
        cmocka_unit_test(writes_saturate_and_stay_inside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
