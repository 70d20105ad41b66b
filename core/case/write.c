/* A case as a file. Data is spelled in the shortest way that reads back to the same bits. */
#include "core/case/write.h"
#include "core/base/file.h"
#include "core/base/random.h"
#include "core/case/command.h"
#include "core/case/image_format.h"
#include "core/case/lines.h"
#include "core/case/link.h"
#include "core/case/number.h"
#include "core/lang/format.h"
#include "core/lang/print.h"

#include <inttypes.h>
#include <string.h>

/* The contents of a buffer, or what is expected of them. */
typedef struct {
    const Buffer *buffer;
    const uint8_t *data;
    const bool *ignored;
} Elements;

static bool is_ignored(Elements elements, size_t index) {
    return elements.ignored && elements.ignored[index];
}

static uint64_t element(Elements elements, size_t index) {
    Scalar scalar = elements.buffer->scalar;
    return scalar_load(scalar, elements.data + index * scalar_size(scalar));
}

static bool same_element(Elements elements, size_t a, size_t b) {
    if (is_ignored(elements, a) || is_ignored(elements, b)) return is_ignored(elements, a) == is_ignored(elements, b);
    return element(elements, a) == element(elements, b);
}

/* The length of the shortest prefix that gives all elements when repeated, by Knuth, Morris and Pratt. */
static size_t shortest_period(Arena *scratch, Elements elements) {
    size_t count = elements.buffer->count;
    if (count == 0) return 0;
    size_t *border = NEW_ARRAY(scratch, size_t, count);
    for (size_t i = 1, length = 0; i < count; i++) {
        while (length > 0 && !same_element(elements, i, length)) length = border[length - 1];
        if (same_element(elements, i, length)) length++;
        border[i] = length;
    }
    return count - border[count - 1];
}

/* Writes `iota` or `random(...)` if that gives the elements. */
static bool write_fill(Text *out, Arena *scratch, Elements elements) {
    Buffer trial = *elements.buffer;
    trial.data = arena_alloc(scratch, buffer_size(&trial), 1);
    buffer_fill_iota(&trial);
    if (memcmp(trial.data, elements.data, buffer_size(&trial)) == 0) {
        text_add(out, " iota");
        return true;
    }
    RandomFill fill = trial.random, usual = random_fill_default(trial.scalar, fill.seed);
    if (!number_less(trial.scalar, fill.low, fill.high)) return false;
    buffer_fill_random(&trial, fill);
    if (memcmp(trial.data, elements.data, buffer_size(&trial)) != 0) return false;
    text_format(out, " random(%" PRIu64, fill.seed);
    if (fill.low != usual.low || fill.high != usual.high)
        text_format(out, ", %s, %s", scalar_text(scratch, trial.scalar, fill.low),
                    scalar_text(scratch, trial.scalar, fill.high));
    text_add(out, ")");
    return true;
}

static void write_data(Text *out, Elements elements) {
    enum { LONGEST_PLAIN_LIST = 4 };
    Arena scratch = {0};
    size_t period = shortest_period(&scratch, elements);
    text_add(out, " =");
    if (period <= LONGEST_PLAIN_LIST || elements.ignored || !write_fill(out, &scratch, elements)) {
        for (size_t i = 0; i < period; i++) {
            text_add(out, " ");
            text_add(out, is_ignored(elements, i)
                              ? "_"
                              : scalar_text(&scratch, elements.buffer->scalar, element(elements, i)));
        }
    }
    arena_free(&scratch);
}

static bool all_zero(const Buffer *buffer) {
    size_t size = buffer_size(buffer);
    return size == 0 || (buffer->data[0] == 0 && memcmp(buffer->data, buffer->data + 1, size - 1) == 0);
}

static void write_image_shape(Text *out, const Buffer *image) {
    size_t extent[] = {image->width, image->height, image->depth};
    text_add(out, "//@ image");
    write_extent(out, image->name, extent, image->depth ? 3 : image->image_type == IMAGE_1D ? 1 : 2);
    text_format(out, "%s %s %s", image_layers(image) ? " array" : "", image_channel_order(image)->id.name,
                image_channel_type(image)->id.name);
}

static void write_buffer(Text *out, const Buffer *buffer) {
    static const char *const words[] = {[BUFFER_OBJECT] = "buffer", [BUFFER_HOST] = "host", [BUFFER_SVM] = "svm"};
    if (buffer_is_image(buffer))
        write_image_shape(out, buffer);
    else
        text_format(out, "//@ %s %s %s[%zu]", words[buffer->kind], buffer->name, scalar_name(buffer->scalar),
                    buffer->count);
    write_host_flags(out, buffer->host_flags);
    if (buffer->readonly) text_add(out, " readonly");
    if (buffer->writeonly) text_add(out, " writeonly");
    if (buffer->uninitialised)
        text_add(out, " noinit");
    else if (!all_zero(buffer))
        write_data(out, (Elements){buffer, buffer->data, NULL});
    text_add(out, "\n");
}

static void write_expectation(Text *out, const Buffer *buffer) {
    const Expectation *expect = &buffer->expect;
    text_format(out, "//@ expect %s", buffer->name);
    if (expect->tolerance != 0)
        text_format(out, " within %s%s",
                    scalar_text(out->arena, SCALAR_DOUBLE, scalar_from_real(SCALAR_DOUBLE, expect->tolerance)),
                    expect->in_ulps ? " ulp" : "");
    write_data(out, (Elements){buffer, expect->data, expect->ignored});
    text_add(out, "\n");
}

static void write_value(Text *out, const Argument *argument) {
    Scalar scalar = argument->type->scalar;
    text_add(out, scalar_name(scalar));
    if (argument->type->lanes > 1) text_format(out, "%u", argument->type->lanes);
    for (unsigned i = 0; i < argument->type->lanes; i++) {
        uint64_t bits = scalar_load(scalar, argument->bytes + i * scalar_size(scalar));
        text_format(out, "%s%s", i == 0 ? "(" : ", ", scalar_text(out->arena, scalar, bits));
    }
    text_add(out, ")");
}

static void write_sampler(Text *out, unsigned flags) {
    StringList words = {0};
#define SAMPLER_WORD(word, mask, value)                                                                                \
    if ((flags & (mask)) == (value)) list_push(out->arena, &words, word);
#include "core/case/sampler.def"
#undef SAMPLER_WORD
    text_format(out, "sampler(%s)", strings_join(out->arena, words, ", "));
}

void write_argument(Text *out, const Case *c, const Argument *argument) {
    switch (argument->kind) {
    case ARGUMENT_BUFFER:
        text_add(out, argument->view ? handle_name(c, argument->view) : c->buffers.at[argument->buffer].name);
        break;
    case ARGUMENT_LOCAL: text_format(out, "local(%zu)", argument->size); break;
    case ARGUMENT_VALUE: write_value(out, argument); break;
    case ARGUMENT_SAMPLER: write_sampler(out, argument->sampler); break;
    case ARGUMENT_NULL: text_add(out, "null"); break;
    case ARGUMENT_BYTES:
        text_add(out, "bytes(");
        for (size_t i = 0; i < argument->size; i++) text_format(out, "%02x", argument->bytes[i]);
        text_add(out, ")");
        break;
    }
}

void write_extent(Text *out, const char *word, const size_t *extent, unsigned dimensions) {
    text_format(out, " %s %zu", word, extent[0]);
    for (unsigned d = 1; d < dimensions; d++) text_format(out, "x%zu", extent[d]);
}

void write_launch(Text *out, const Case *c, const Launch *launch) {
    text_format(out, " %s(", launch->kernel);
    for (size_t i = 0; i < launch->arguments.count; i++) {
        if (i > 0) text_add(out, ", ");
        write_argument(out, c, &launch->arguments.at[i]);
    }
    text_add(out, ")");
    write_extent(out, "global", launch->global, launch->dimensions);
    if (!launch->driver_picks_local) write_extent(out, "local", launch->local, launch->dimensions);
    if (launch->offset[0] || launch->offset[1] || launch->offset[2])
        write_extent(out, "offset", launch->offset, launch->dimensions);
}

/* Ends a line of free text. A backslash before the newline, also as a trigraph, would take in the next line. */
static void write_rest_of_line(Text *out, const char *text) {
    size_t size = strlen(text);
    while (size > 0 && strchr(" \t\f\v\\", text[size - 1])) size--;
    for (size_t i = 0; i < size; i++) text_add_bytes(out, text[i] == '\n' || text[i] == '\r' ? " " : &text[i], 1);
    text_add(out, string_ends_with(text_string(out), "?\?/") ? ".\n" : "\n");
}

static void write_comment(Text *out, const char *comment) {
    StringList lines = string_split(out->arena, comment, "\r\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.at[i];
        if (!string_starts_with(line, "//")) line = string_format(out->arena, "// %s", line);
        if (line_resembles_directive(out->arena, line)) text_add(out, "// was: ");
        write_rest_of_line(out, line);
    }
}

static void write_expected_text(Text *out, const char *text) {
    do {
        size_t size = strcspn(text, "\n");
        size += text[size] == '\n';
        text_format(out, "//@ expect %s\n", string_quote(out->arena, (Bytes){(const uint8_t *)text, size}));
        text += size;
    } while (*text);
}

const char *case_print_directives(Arena *arena, const Case *c) {
    Text out = {.arena = arena};
    text_format(&out, "//@ case %d\n", CASE_FORMAT_VERSION);
    if (c->origin) write_rest_of_line(&out, string_format(arena, "//@ origin %s", c->origin));
    for (size_t i = 0; i < c->headers.count; i++)
        write_rest_of_line(&out, string_format(arena, "//@ inlined %s", c->headers.at[i]));
    if (c->options && *c->options) text_format(&out, "//@ options %s\n", c->options);
    links_write(&out, c->program);
    for (size_t i = 0; i < c->buffers.count; i++) write_buffer(&out, &c->buffers.at[i]);
    for (size_t i = 0; i < c->commands.count; i++)
        text_format(&out, "//@ %s\n", command_text(arena, c, &c->commands.at[i]));
    for (size_t i = 0; c->commands.count == 0 && i < c->launches.count; i++) {
        text_add(&out, "//@ run");
        write_launch(&out, c, &c->launches.at[i]);
        text_add(&out, "\n");
    }
    for (size_t i = 0; i < c->buffers.count; i++)
        if (c->buffers.at[i].expect.data) write_expectation(&out, &c->buffers.at[i]);
    if (c->expected_text) write_expected_text(&out, c->expected_text);
    return text_string(&out);
}

const char *case_print(Arena *arena, const Case *c) {
    if (!c->program && c->source) return c->source;
    Text out = {.arena = arena};
    if (c->comment) write_comment(&out, c->comment);
    text_add(&out, case_print_directives(arena, c));
    if (c->program) print_program(&out, c->program, (PrintOptions){0});
    return text_string(&out);
}

Status case_save(const char *path, const Case *c, Error *error) {
    Arena scratch = {0};
    Status status = file_write(path, string_bytes(case_print(&scratch, c)), error);
    arena_free(&scratch);
    return status;
}

uint64_t case_program_hash(const Case *c) {
    Arena scratch = {0};
    Text text = {.arena = &scratch};
    links_write(&text, c->program);
    print_program(&text, c->program, (PrintOptions){0});
    uint64_t hash = hash_mix(hash_string(text_string(&text)), hash_string(c->options));
    arena_free(&scratch);
    return hash;
}

uint64_t case_identity_hash(const Case *c) {
    Arena scratch = {0};
    uint64_t hash = case_program_hash(c);
    Text text = {.arena = &scratch};
    for (size_t i = 0; c->commands.count > 0 && i < c->buffers.count; i++) write_buffer(&text, &c->buffers.at[i]);
    for (size_t i = 0; i < c->commands.count; i++) text_add(&text, command_text(&scratch, c, &c->commands.at[i]));
    if (text.size > 0) hash = hash_mix(hash, hash_string(text_string(&text)));
    arena_free(&scratch);
    return hash;
}
