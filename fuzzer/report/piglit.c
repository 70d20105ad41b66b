/* piglit.cl: the kernel under a comment that tells piglit's cl-program-tester how to run it. That format has one
 * launch, no structs by value, and one tolerance for a whole buffer. */
#include "fuzzer/report/elements.h"

#include "core/case/image_format.h"
#include "core/case/link.h"
#include "core/lang/print.h"
#include "fuzzer/report/quote.h"
#include "fuzzer/report/writers.h"

#include <math.h>
#include <string.h>

enum { MOST_LISTED = 4096, MOST_TOLERANCE = 1 << 20 };

typedef struct {
    Text out;
    const Facts *facts;
    const char *why_not; /* once set, the text is of no use */
} Piglit;

static const char *number_text(Arena *arena, Scalar scalar, uint64_t bits) {
    if (!scalar_is_floating(scalar)) return scalar_text(arena, scalar, bits);
    /* piglit reads a float through a double, which nine digits survive. */
    return string_format(arena, "%.*g", scalar == SCALAR_FLOAT ? 9 : 17, scalar_to_real(scalar, bits));
}

static void write_numbers(Piglit *piglit, Elements elements, bool may_repeat) {
    Arena *arena = piglit->out.arena;
    size_t listed = may_repeat ? elements_period(elements) : elements.count;
    if (listed > MOST_LISTED) piglit->why_not = "its data is too long for piglit's parser";
    if (elements.scalar == SCALAR_HALF) piglit->why_not = "it has half-precision data";
    if (piglit->why_not) return;
    StringList words = {0};
    if (listed < elements.count) list_push(arena, &words, "repeat");
    for (size_t i = 0; i < listed; i++)
        list_push(arena, &words, number_text(arena, elements.scalar, elements_at(elements, i)));
    elements_wrap(&piglit->out, words, " ", " \\\n    ");
}

static double spacing(Scalar scalar, double real) {
    double magnitude = fabs(real);
    return scalar == SCALAR_FLOAT ? (double)nextafterf((float)magnitude, INFINITY) - magnitude
                                  : nextafter(magnitude, INFINITY) - magnitude;
}

/* The tolerance that admits every allowed value, whether it is read in ulps, as it is spelled, or as a plain
 * difference, as cl-program-tester applies it. */
static double tolerance_of(Piglit *piglit, const Buffer *buffer, const Allowed *allowed) {
    double tolerance = 0;
    for (size_t i = 0; i < allowed->open.count; i++) {
        const OpenValue *open = &allowed->open.at[i];
        if (!scalar_is_floating(open->scalar)) {
            piglit->why_not = "some of its integer results have more than one allowed value";
            return INFINITY;
        }
        bool only_nan = open->low > open->high;
        if (open->scalar != buffer->scalar || (open->may_be_nan && !only_nan)) tolerance = INFINITY;
        if (only_nan || open->scalar != buffer->scalar) continue;
        double expected = scalar_to_real(open->scalar, scalar_load(open->scalar, allowed->bytes + open->offset));
        double distance = fmax(expected - open->low, open->high - expected);
        double nearest_zero = open->low > 0 ? open->low : open->high < 0 ? open->high : 0;
        tolerance = fmax(tolerance, ceil(fmax(distance, distance / spacing(open->scalar, nearest_zero))));
    }
    if (tolerance > MOST_TOLERANCE) piglit->why_not = "no one tolerance fits its floating-point results";
    return tolerance;
}

/* Whether piglit, which compares floats by value, would see any of a buffer's wrong elements. */
static bool shows_difference(const Facts *facts, size_t buffer, double tolerance) {
    Scalar scalar = facts->c->buffers.at[buffer].scalar;
    for (size_t i = 0; i < facts->outcome.differences.first.count; i++) {
        const Difference *difference = &facts->outcome.differences.first.at[i];
        if (difference->buffer != buffer) continue;
        if (!scalar_is_floating(scalar)) return true;
        double expected = scalar_to_real(scalar, difference->expected),
               actual = scalar_to_real(scalar, difference->actual);
        if (isnan(expected) != isnan(actual) || fabs(expected - actual) > tolerance) return true;
    }
    return false;
}

static void write_contents(Piglit *piglit, const char *key, size_t index, const Buffer *buffer, const uint8_t *data) {
    Text *out = &piglit->out;
    const char *scalar = scalar_name(buffer->scalar);
    if (buffer_is_image(buffer)) {
        const Type *pixel = type_vector(buffer->scalar, (unsigned)buffer->channels);
        text_format(out, "%s: %zu image %s ", key, index, print_type(out->arena, pixel));
    } else {
        text_format(out, "%s: %zu buffer %s[%zu] ", key, index, scalar, buffer->count);
    }
    write_numbers(piglit, (Elements){buffer->scalar, data, buffer->count}, true);
    if (!buffer_is_image(buffer)) return;
    text_format(out, " \\\n    image_type 2d image_width %zu image_height %zu image_channel_order %s", buffer->width,
                buffer->height, image_channel_order(buffer)->id.api_name);
    text_format(out, " image_channel_data_type %s", image_channel_type(buffer)->id.api_name);
}

static const Type *parameter_type(const Facts *facts, size_t argument) {
    const Function *kernel = program_function(facts->c->program, facts->c->launches.at[0].kernel);
    return kernel->parameters.at[argument]->type;
}

static bool is_fully_written(const Allowed *allowed) {
    for (size_t i = 0; i < allowed->size; i++)
        if (!allowed->writer || !allowed->writer[i]) return false;
    return true;
}

/* Returns whether the test would see the reported wrong result in this buffer. */
static bool write_buffer(Piglit *piglit, size_t index, size_t number) {
    const Buffer *buffer = &piglit->facts->c->buffers.at[number];
    const Allowed *allowed = &piglit->facts->check.allowed[number];
    if (elements_have_odd_nan((Elements){buffer->scalar, buffer->data, buffer->count}))
        piglit->why_not = "its input has a NaN with a payload";
    /* piglit's images go in or out, never both. */
    if (!parameter_type(piglit->facts, index)->writable) {
        write_contents(piglit, "arg_in", index, buffer, buffer->data);
        text_add(&piglit->out, "\n");
        if (buffer_is_image(buffer) || !facts_is_output(piglit->facts, number)) return false;
    } else if (!is_fully_written(allowed)) {
        piglit->why_not = "it writes only a part of an image, and piglit cannot fill the rest";
    }

    if (allowed->ignored && memchr(allowed->ignored, true, allowed->size))
        piglit->why_not = "its result has padding, which may hold anything";
    double tolerance = tolerance_of(piglit, buffer, allowed);
    write_contents(piglit, "arg_out", index, buffer, allowed->bytes);
    if (tolerance > 0) text_format(&piglit->out, " tolerance %.0f ulp", tolerance);
    text_add(&piglit->out, "\n");
    return shows_difference(piglit->facts, number, tolerance);
}

static void write_value(Piglit *piglit, size_t index, const Argument *argument) {
    const Type *type = argument->type;
    Elements lanes = {type->scalar, argument->bytes, type->lanes};
    if (elements_have_odd_nan(lanes)) piglit->why_not = "its input has a NaN with a payload";
    text_format(&piglit->out, "arg_in: %zu %s", index, scalar_name(type->scalar));
    if (type->lanes > 1) text_format(&piglit->out, "%u", type->lanes);
    text_add(&piglit->out, " ");
    write_numbers(piglit, lanes, false);
    text_add(&piglit->out, "\n");
}

static void write_sampler(Text *out, size_t index, unsigned flags) {
    static const char *const addressing[] = {"none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"};
    text_format(out, "arg_in: %zu sampler normalized_coords %u addressing_mode %s filter_mode %s\n", index,
                flags & SAMPLER_NORMALIZED, addressing[(flags & SAMPLER_ADDRESS_MASK) / 2],
                flags & SAMPLER_LINEAR ? "linear" : "nearest");
}

static void write_arguments(Piglit *piglit, const Launch *launch) {
    const Facts *facts = piglit->facts;
    bool *passed = NEW_ARRAY(piglit->out.arena, bool, facts->c->buffers.count), shows = false;
    for (size_t i = 0; i < launch->arguments.count; i++) {
        const Argument *argument = &launch->arguments.at[i];
        switch (argument->kind) {
        case ARGUMENT_BUFFER:
            if (parameter_type(facts, i)->read_write) piglit->why_not = "it has a read-write image";
            if (passed[argument->buffer]) piglit->why_not = "it passes one buffer twice";
            passed[argument->buffer] = true;
            shows |= write_buffer(piglit, i, argument->buffer);
            break;
        case ARGUMENT_LOCAL:
            text_format(&piglit->out, "arg_in: %zu buffer uchar[%zu] NULL\n", i, argument->size);
            break;
        case ARGUMENT_VALUE: write_value(piglit, i, argument); break;
        case ARGUMENT_SAMPLER: write_sampler(&piglit->out, i, argument->sampler); break;
        case ARGUMENT_BYTES: piglit->why_not = "it passes a struct by value"; break;
        case ARGUMENT_NULL: piglit->why_not = "it passes a null pointer"; break;
        }
    }
    if (!piglit->why_not && facts->outcome.verdict == VERDICT_WRONG_RESULT && !shows)
        piglit->why_not = "piglit's comparison of floats would not see the difference";
}

static void write_extent(Text *out, const char *key, const size_t *extent, unsigned dimensions) {
    text_format(out, "%s:", key);
    for (unsigned d = 0; d < 3; d++) text_format(out, " %zu", d < dimensions ? extent[d] : 0);
    text_add(out, "\n");
}

/* piglit takes # for a comment, and refuses some punctuation in a test's name. */
static const char *plain_name(Arena *arena, const char *title) {
    char *name = string_copy(arena, quote_c_comment(arena, title));
    for (char *at = name; *at; at++)
        if (strchr("#/%\\!", *at)) *at = ' ';
    return strings_join(arena, string_split(arena, name, " "), " ");
}

static void write_config(Text *out, const Facts *facts) {
    const Needs *needs = &facts->check.needs;
    text_format(out, "/*!\n[config]\nname: %s\nclc_version_min: 12\n",
                plain_name(out->arena, facts_title(out->arena, facts)));
    const char *options = facts_build_options(out->arena, facts);
    if (*options) text_format(out, "build_options: %s\n", options);
    if (needs->images) text_add(out, "need_image_support: true\n");
    const char *extensions = strings_join(out->arena, needs->extensions, " ");
    if (needs->doubles || *extensions)
        text_format(out, "require_device_extensions:%s%s%s\n", needs->doubles ? " cl_khr_fp64" : "",
                    *extensions ? " " : "", extensions);
}

const char *piglit_test(Arena *arena, const Facts *facts, const char **why_not) {
    Piglit piglit = {.out = {.arena = arena}, .facts = facts};
    if (facts->c->launches.count != 1) piglit.why_not = "the case has more than one launch";
    if (facts->c->commands.count || case_is_linked(facts->c))
        piglit.why_not = "piglit only builds one file and launches";
    if (facts->outcome.differences.printed) piglit.why_not = "piglit does not compare printed text";
    if (facts->target->settings.route != ROUTE_SOURCE || facts->target->compile_only)
        piglit.why_not = "piglit builds from source and launches, and this target does not";
    if (!piglit.why_not) {
        const Launch *launch = &facts->c->launches.at[0];
        write_config(&piglit.out, facts);
        text_format(&piglit.out, "\n[test]\nname: result\nkernel_name: %s\ndimensions: %u\n", launch->kernel,
                    launch->dimensions);
        write_extent(&piglit.out, "global_size", launch->global, launch->dimensions);
        if (launch->driver_picks_local) text_add(&piglit.out, "local_size: NULL\n");
        if (!launch->driver_picks_local) write_extent(&piglit.out, "local_size", launch->local, launch->dimensions);
        if (launch->offset[0] || launch->offset[1] || launch->offset[2])
            write_extent(&piglit.out, "global_offset", launch->offset, launch->dimensions);
        write_arguments(&piglit, launch);
        /* piglit takes the last such mark in the file for the end of its comment. */
        if (strstr(facts->kernel, "!*/")) piglit.why_not = "a comment in the kernel ends as piglit's own does";
        text_format(&piglit.out, "!*/\n\n%s", facts->kernel);
    }
    *why_not = piglit.why_not;
    return piglit.why_not ? NULL : text_string(&piglit.out);
}
