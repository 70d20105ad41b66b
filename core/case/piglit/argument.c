/* One argument of a piglit test:
 *
 *     INDEX TYPE VALUES
 *     INDEX buffer TYPE[N] (VALUES | repeat VALUES | random | NULL) [tolerance X [ulp]]
 *     INDEX image TYPE VALUES image_type 2d image_width W image_height H image_channel_order O ... [tolerance ...]
 *     INDEX sampler normalized_coords B addressing_mode A filter_mode F
 *
 * A 3-vector lists three values and takes the room of four. */
#include "core/case/piglit/argument.h"

#include "core/case/image_format.h"
#include "core/case/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { GIVEN_IN = 1, GIVEN_OUT = 2, MOST_ARGUMENTS = 1024 };

typedef struct {
    Scalar scalar;
    unsigned lanes, room;
} Element;

/* The words of a line after its index and kind. */
typedef struct {
    StringList values;
    StringList options; /* pairs of a key and its value */
    bool in_ulps;
} Words;

static bool is_option(const char *word) {
    return string_equal(word, "tolerance") || strchr(word, '_');
}

static Words words_from(StringList all, size_t first) {
    size_t end = first;
    while (end < all.count && !is_option(all.at[end])) end++;
    Words words = {.values = {.at = all.at + first, .count = end - first}, .options = {.at = all.at + end}};
    words.options.count = all.count - end;
    words.in_ulps = strings_contain(words.options, "ulp");
    return words;
}

static const char *option(const Words *words, const char *key) {
    for (size_t i = 0; i + 1 < words->options.count; i++)
        if (string_equal(words->options.at[i], key)) return words->options.at[i + 1];
    return "";
}

static bool starts_with_word(const Words *words, const char *word) {
    return words->values.count > 0 && strcasecmp(words->values.at[0], word) == 0;
}

static Status read_size(const char *word, const char *what, size_t *size, Error *error) {
    uint64_t bits = 0;
    if (*word == '-' || number_parse(word, SCALAR_UINT, &bits, NULL) != STATUS_OK)
        return fail(error, STATUS_INVALID, "expected %s, but found '%s'", what, word);
    *size = bits;
    return STATUS_OK;
}

static Status read_element(const char *name, Element *element, Error *error) {
    const Type *type = type_named(name);
    if (!type || !type_is_numeric(type) || type->scalar == SCALAR_BOOL)
        return fail(error, STATUS_INVALID, "'%s' is not a type of piglit's", name);
    *element = (Element){type->scalar, type->lanes, type->lanes == 3 ? 4 : type->lanes};
    return STATUS_OK;
}

/* piglit reads each number in the widest type and casts it, so integers wrap and reals overflow. */
static Status read_number(const char *word, Scalar scalar, uint64_t *bits, Error *error) {
    if (scalar_is_floating(scalar)) {
        if (number_parse(word, scalar, bits, NULL) == STATUS_OK) return STATUS_OK;
        TRY(number_parse(word, SCALAR_DOUBLE, bits, error));
        return number_parse(*word == '-' ? "-inf" : "inf", scalar, bits, error);
    }
    TRY(number_parse(word, SCALAR_LONG, bits, error));
    *bits = scalar_wrap(scalar, *bits);
    return STATUS_OK;
}

static Status read_values(const Words *words, Element element, size_t length, uint8_t *data, Error *error) {
    bool repeats = starts_with_word(words, "repeat");
    const char **values = words->values.at + repeats;
    size_t count = words->values.count - repeats, wanted = length * element.lanes, size = scalar_size(element.scalar);
    if (count == 0 || (!repeats && count != wanted))
        return fail(error, STATUS_INVALID, "it lists %zu values where %zu are needed", count, wanted);
    for (size_t i = 0; i < wanted; i++) {
        uint64_t bits = 0;
        TRY(read_number(values[i % count], element.scalar, &bits, error));
        scalar_store(element.scalar, data + (i / element.lanes * element.room + i % element.lanes) * size, bits);
    }
    return STATUS_OK;
}

static Status read_expectation(Arena *arena, const Words *words, Element element, Buffer *buffer, Error *error) {
    Expectation *expect = &buffer->expect;
    expect->data = arena_alloc(arena, buffer_size(buffer), 1);
    TRY(read_values(words, element, buffer->count / element.room, expect->data, error));
    if (element.room != element.lanes) {
        expect->ignored = NEW_ARRAY(arena, bool, buffer->count);
        for (size_t i = element.lanes; i < buffer->count; i += element.room) expect->ignored[i] = true;
    }
    if (!strings_contain(words->options, "tolerance")) return STATUS_OK;
    uint64_t bits = 0;
    TRY(number_parse(option(words, "tolerance"), SCALAR_DOUBLE, &bits, error));
    expect->tolerance = scalar_to_real(SCALAR_DOUBLE, bits);
    expect->in_ulps = words->in_ulps && expect->tolerance > 0;
    if (isfinite(expect->tolerance) && expect->tolerance >= 0) return STATUS_OK;
    return fail(error, STATUS_INVALID, "the tolerance must be a finite number, 0 or more");
}

typedef struct {
    size_t index;
    bool output;
    uint32_t line;
    Element element;
    Words words;
} Line;

static const Var *parameter_of(const TestLaunch *test, size_t index) {
    return test->kernel && index < test->kernel->parameters.count ? test->kernel->parameters.at[index] : NULL;
}

/* Fills the argument's buffer, which its other line may have made. */
static Status read_memory(TestLaunch *test, const Line *line, size_t length, Buffer **out, Error *error) {
    Argument *argument = &test->launch.arguments.at[line->index];
    size_t count = length * line->element.room, bytes = count * scalar_size(line->element.scalar);
    if (test->given.at[line->index] == 0) {
        if (bytes > test->bytes_left)
            return fail(error, STATUS_LIMIT, "its buffers are too large; see --max-buffer-bytes");
        test->bytes_left -= bytes;
        const Var *parameter = parameter_of(test, line->index);
        const char *name = parameter && parameter->name && *parameter->name ? parameter->name : "buffer";
        *argument = (Argument){.buffer = case_add_buffer(test->arena, test->c, name, line->element.scalar, count)};
    }
    if (argument->kind != ARGUMENT_BUFFER || buffer_size(&test->c->buffers.at[argument->buffer]) != bytes)
        return fail(error, STATUS_INVALID, "arg_in and arg_out differ in kind or size");
    Buffer *buffer = *out = &test->c->buffers.at[argument->buffer];
    if (line->output) {
        /* The output's type counts, since the tolerance is in its terms. */
        buffer->scalar = line->element.scalar;
        buffer->count = count;
        buffer->expect.line = line->line;
        return read_expectation(test->arena, &line->words, line->element, buffer, error);
    }
    if (!starts_with_word(&line->words, "random"))
        return read_values(&line->words, line->element, length, buffer->data, error);
    buffer_fill_random(buffer, random_fill_default(buffer->scalar, line->index + 1));
    return STATUS_OK;
}

static Status read_buffer(TestLaunch *test, Line *line, const char *shape, Error *error) {
    const char *bracket = strchr(shape, '[');
    if (!bracket || !string_ends_with(shape, "]"))
        return fail(error, STATUS_INVALID, "expected TYPE[N], but found '%s'", shape);
    size_t length = 0;
    TRY(read_element(string_slice(test->arena, shape, (size_t)(bracket - shape)), &line->element, error));
    TRY(read_size(string_slice(test->arena, bracket + 1, strlen(bracket) - 2), "a length", &length, error));
    Buffer *buffer = NULL;
    if (!starts_with_word(&line->words, "null")) return read_memory(test, line, length, &buffer, error);
    if (line->output || test->given.at[line->index])
        return fail(error, STATUS_INVALID, "a NULL buffer cannot be an output");
    /* A NULL buffer is how piglit asks for local memory. */
    const Var *parameter = parameter_of(test, line->index);
    bool local = !parameter || (parameter->type->kind == TYPE_POINTER && parameter->type->space == SPACE_LOCAL);
    size_t bytes = length * line->element.room * scalar_size(line->element.scalar);
    test->launch.arguments.at[line->index] =
        local ? (Argument){.kind = ARGUMENT_LOCAL, .size = bytes} : (Argument){.kind = ARGUMENT_NULL};
    return STATUS_OK;
}

static Status read_image(TestLaunch *test, Line *line, const char *type, Error *error) {
    const Words *words = &line->words;
    TRY(read_element(type, &line->element, error));
    const char *order = option(words, "image_channel_order"), *data_type = option(words, "image_channel_data_type");
    Buffer format = {.scalar = line->element.scalar, .channels = line->element.lanes};
    format.normalised = strcasestr(data_type, "NORM");
    const ChannelOrder *known_order = image_channel_order(&format);
    const ChannelType *known_type = image_channel_type(&format);
    if (strcasecmp(option(words, "image_type"), "2d") != 0 || !known_order || !known_type ||
        strcasecmp(order, known_order->id.api_name) != 0 || strcasecmp(data_type, known_type->id.api_name) != 0)
        return fail(error, STATUS_UNSUPPORTED, "a case cannot hold a %s image of %s with the format %s, %s",
                    option(words, "image_type"), type, order, data_type);
    size_t width = 0, height = 0;
    TRY(read_size(option(words, "image_width"), "an image_width", &width, error));
    TRY(read_size(option(words, "image_height"), "an image_height", &height, error));
    if (width * height > test->bytes_left)
        return fail(error, STATUS_LIMIT, "its image is too large; see --max-buffer-bytes");
    Buffer *buffer = NULL;
    TRY(read_memory(test, line, width * height, &buffer, error));
    buffer->width = width;
    buffer->height = height;
    buffer->channels = format.channels;
    buffer->normalised = format.normalised;
    return STATUS_OK;
}

static Status add_sampler_word(const char *word, unsigned *sampler, Error *error) {
#define SAMPLER_WORD(name, decided, value)                                                                             \
    if (strcasecmp(word, name) == 0) {                                                                                 \
        *sampler |= (value);                                                                                           \
        return STATUS_OK;                                                                                              \
    }
#include "core/case/sampler.def"
#undef SAMPLER_WORD
    return fail(error, STATUS_INVALID, "expected an addressing_mode and a filter_mode, but found '%s'", word);
}

static Status read_sampler(const Words *words, Argument *argument, Error *error) {
    const char *normalised = option(words, "normalized_coords");
    *argument = (Argument){.kind = ARGUMENT_SAMPLER};
    if (string_equal(normalised, "1") || string_equal(normalised, "true")) argument->sampler = SAMPLER_NORMALIZED;
    TRY(add_sampler_word(option(words, "addressing_mode"), &argument->sampler, error));
    return add_sampler_word(option(words, "filter_mode"), &argument->sampler, error);
}

/* piglit hands over bytes, so the type that it names need only have the parameter's size. */
static Status read_value(TestLaunch *test, Line *line, const char *name, Error *error) {
    TRY(read_element(name, &line->element, error));
    size_t size = line->element.room * scalar_size(line->element.scalar);
    Argument argument = {.kind = ARGUMENT_BYTES, .bytes = arena_alloc(test->arena, size, 1), .size = size};
    TRY(read_values(&line->words, line->element, 1, argument.bytes, error));
    const Var *parameter = parameter_of(test, line->index);
    if (parameter && type_is_numeric(parameter->type) && type_size(parameter->type) == size) {
        argument.kind = ARGUMENT_VALUE;
        argument.type = parameter->type;
    }
    test->launch.arguments.at[line->index] = argument;
    return STATUS_OK;
}

static Status read_line(TestLaunch *test, Line *line, StringList all, Error *error) {
    const char *kind = all.at[1];
    bool memory = string_equal(kind, "buffer") || string_equal(kind, "image");
    line->words = words_from(all, memory ? 3 : 2);
    if (memory) return (string_equal(kind, "buffer") ? read_buffer : read_image)(test, line, all.at[2], error);
    if (line->output || test->given.at[line->index])
        return fail(error, STATUS_INVALID, "only a buffer or an image can be an output");
    if (string_equal(kind, "sampler"))
        return read_sampler(&line->words, &test->launch.arguments.at[line->index], error);
    return read_value(test, line, kind, error);
}

Status piglit_argument(TestLaunch *test, bool output, const char *value, uint32_t number, Error *error) {
    StringList all = string_split(test->arena, value, " \t");
    if (all.count < 3) return fail(error, STATUS_INVALID, "an argument needs an index, a type and values");
    Line line = {.output = output, .line = number};
    TRY(read_size(all.at[0], "the argument's index", &line.index, error));
    if (line.index >= MOST_ARGUMENTS) return fail(error, STATUS_INVALID, "no kernel has an argument %zu", line.index);
    while (test->given.count <= line.index) {
        list_push(test->arena, &test->given, 0);
        list_push(test->arena, &test->launch.arguments, (Argument){0});
    }
    unsigned direction = output ? GIVEN_OUT : GIVEN_IN;
    if (test->given.at[line.index] & direction)
        return fail(error, STATUS_INVALID, "argument %zu is given twice", line.index);
    TRY(read_line(test, &line, all, error));
    test->given.at[line.index] |= direction;
    return STATUS_OK;
}
