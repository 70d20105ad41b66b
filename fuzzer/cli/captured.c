/* The layer saw only bytes and handles. Names and types come from the kernel's parameters, if its source can be parsed.
 */
#include "fuzzer/cli/captured.h"

#include "core/base/file.h"
#include "core/case/case.h"
#include "core/case/image_format.h"
#include "core/case/lines.h"
#include "fuzzer/protocol/protocol.h"

#include <CL/cl.h>
#include <glib.h>
#include <string.h>

enum { PART_FOLDER, PART_BUILD, PART_TRIAL, PART_COUNT };

/* A program's comments may look like our lines. */
static const char *without_directives(Arena *arena, const char *source) {
    Lines lines = {0};
    if (lines_find(arena, "", source, &lines, NULL) == STATUS_OK && !lines.directives.count) return source;
    g_autoptr(GRegex) mark = g_regex_new("(//[/ \\t]*)@", G_REGEX_RAW, 0, NULL);
    g_autofree char *plain = g_regex_replace(mark, source, -1, 0, "\\1(at)", 0, NULL);
    return string_copy(arena, plain);
}

/* Options as words. A -D or -I is joined to its value, and double quotes are dropped. */
static StringList option_words(Arena *arena, const char *options) {
    StringList words = {0};
    Text word = {.arena = arena};
    bool quoted = false;
    for (const char *at = options;; at++) {
        bool needs_value = string_equal(text_string(&word), "-D") || string_equal(text_string(&word), "-I");
        if (*at == '"') {
            quoted = !quoted;
        } else if (*at && (quoted || !g_ascii_isspace(*at))) {
            text_add_bytes(&word, g_ascii_isspace(*at) ? " " : at, 1);
        } else if (word.size && !needs_value) {
            list_push(arena, &words, text_string(&word));
            word = (Text){.arena = arena};
        }
        if (!*at) return words;
    }
}

/* The line of options. Folders become absolute, and drivers look in the working folder too. */
static const char *options_line(Arena *arena, const WireBuild *build, const char *folder, StringList *dropped) {
    bool includes = g_regex_match_simple("#\\s*include", build->source, G_REGEX_RAW, 0);
    StringList words = option_words(arena, build->options), kept = {0};
    list_push(arena, &words, "-I.");
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.at[i];
        if (string_starts_with(word, "-I")) {
            g_autofree char *absolute = g_canonicalize_filename(word + 2, folder);
            word = string_format(arena, "-I%s", absolute);
            if (!includes) continue;
        }
        const char *spelt = strchr(word, ' ') ? string_format(arena, "\"%s\"", word) : word;
        bool is_taken = !strpbrk(word, "\"\r\n") && !strstr(word, " //") &&
                        case_set_options(arena, &(Case){0}, spelt, &(ReadOptions){0}, NULL) == STATUS_OK;
        list_push(arena, is_taken ? &kept : dropped, spelt);
    }
    return kept.count ? string_format(arena, "//@ options %s\n", strings_join(arena, kept, " ")) : "";
}

static Status read_image_format(const WireBuffer *wire, Buffer *shape, Error *error) {
    shape->width = wire->width;
    shape->height = wire->height;
    if (image_set_format(shape, wire->channel_order, wire->channel_type)) return STATUS_OK;
    return fail(
        error, STATUS_UNSUPPORTED,
        "an image has channel order 0x%x and type 0x%x, and a case holds only CL_R, CL_RG and CL_RGBA, unpacked",
        (unsigned)wire->channel_order, (unsigned)wire->channel_type);
}

/* The type only spells the data, so any would do; the kernel's own reads best. */
static Scalar buffer_scalar(const Var *parameter, size_t size) {
    const Type *type = parameter && parameter->type->kind == TYPE_POINTER ? parameter->type->target : type_void;
    type = type_element(type);
    if (type_is_numeric(type) && type->scalar != SCALAR_BOOL && size % scalar_size(type->scalar) == 0)
        return type->scalar;
    return size % scalar_size(SCALAR_UINT) ? SCALAR_UCHAR : SCALAR_UINT;
}

static Status add_buffer(Arena *arena, Case *c, const WireBuffer *wire, const Var *parameter, Error *error) {
    Buffer shape = {.scalar = buffer_scalar(parameter, wire->data.size)};
    if (wire->width) TRY(read_image_format(wire, &shape, error));
    const char *name = parameter && parameter->name && *parameter->name ? parameter->name : "memory";
    size_t index = case_add_buffer(arena, c, name, shape.scalar, wire->data.size / scalar_size(shape.scalar));
    Buffer *buffer = &c->buffers.at[index];
    buffer->width = shape.width;
    buffer->height = shape.height;
    buffer->channels = shape.channels;
    buffer->normalised = shape.normalised;
    buffer->readonly = wire->readonly;
    buffer->writeonly = wire->writeonly && !wire->width;
    memcpy(buffer->data, wire->data.at, buffer_size(buffer));
    return STATUS_OK;
}

static unsigned sampler_flags(const WireArgument *wire) {
    unsigned addressing = wire->addressing == CL_ADDRESS_CLAMP_TO_EDGE     ? SAMPLER_CLAMP_TO_EDGE
                          : wire->addressing == CL_ADDRESS_CLAMP           ? SAMPLER_CLAMP
                          : wire->addressing == CL_ADDRESS_REPEAT          ? SAMPLER_REPEAT
                          : wire->addressing == CL_ADDRESS_MIRRORED_REPEAT ? SAMPLER_MIRRORED_REPEAT
                                                                           : SAMPLER_ADDRESS_NONE;
    return addressing | (wire->normalized ? SAMPLER_NORMALIZED : 0U) |
           (wire->filter == CL_FILTER_LINEAR ? SAMPLER_LINEAR : SAMPLER_NEAREST);
}

static Status read_value(Arena *arena, const WireArgument *wire, const Var *parameter, Argument *out, Error *error) {
    const Type *type = parameter ? parameter->type : type_void;
    *out = (Argument){
        .kind = ARGUMENT_BYTES, .bytes = arena_copy(arena, wire->value.at, wire->value.size), .size = wire->value.size};
    if (type_is_numeric(type) && type_size(type) == out->size) {
        out->kind = ARGUMENT_VALUE;
        out->type = type_vector(type->scalar, type->lanes);
    }
    if (!parameter || (type->kind != TYPE_POINTER && type->kind != TYPE_IMAGE)) return STATUS_OK;
    out->kind = ARGUMENT_NULL;
    for (size_t i = 0; i < out->size; i++)
        if (out->bytes[i])
            return fail(error, STATUS_UNSUPPORTED, "%s is shared virtual memory, or memory from another API",
                        parameter->name);
    return STATUS_OK;
}

static Status read_argument(Arena *arena, Case *c, const WireTrial *trial, const WireArgument *wire,
                            const Var *parameter, Argument *out, Error *error) {
    switch (wire->kind) {
    case WIRE_BUFFER:
        *out = (Argument){.kind = ARGUMENT_BUFFER, .buffer = wire->number};
        if (wire->number < c->buffers.count) return STATUS_OK;
        return add_buffer(arena, c, &trial->buffers[wire->number], parameter, error);
    case WIRE_LOCAL:
        *out = (Argument){.kind = !parameter || parameter->type->space == SPACE_LOCAL ? ARGUMENT_LOCAL : ARGUMENT_NULL,
                          .size = wire->number};
        return STATUS_OK;
    case WIRE_SAMPLER: *out = (Argument){.kind = ARGUMENT_SAMPLER, .sampler = sampler_flags(wire)}; return STATUS_OK;
    default: return read_value(arena, wire, parameter, out, error);
    }
}

static Status launch_lines(Arena *arena, const char *bare_text, const WireTrial *trial, const char **out,
                           Error *error) {
    const WireLaunch *wire = &trial->launches[0];
    Case *bare = NULL;
    bool parses = case_parse(arena, NULL, string_bytes(bare_text), NULL, &bare, NULL) == STATUS_OK && bare->program;
    const Function *kernel = parses ? program_function(bare->program, wire->kernel) : NULL;
    if (kernel && kernel->parameters.count != wire->argument_count) kernel = NULL;

    Case c = {.program = kernel ? bare->program : NULL};
    Launch launch = {.kernel = wire->kernel,
                     .dimensions = (unsigned)wire->dimensions,
                     .driver_picks_local = wire->driver_picks_local};
    bool takes_required = launch.driver_picks_local && kernel && kernel->required_group[0];
    launch.driver_picks_local &= !takes_required;
    for (unsigned d = 0; d < 3; d++) {
        launch.global[d] = wire->global[d];
        launch.local[d] = takes_required ? kernel->required_group[d] : wire->local[d];
        launch.offset[d] = wire->offset[d];
    }
    for (size_t i = 0; i < wire->argument_count; i++) {
        Argument argument;
        TRY(read_argument(arena, &c, trial, &wire->arguments[i], kernel ? kernel->parameters.at[i] : NULL, &argument,
                          error));
        list_push(arena, &launch.arguments, argument);
    }
    list_push(arena, &c.launches, launch);
    if (case_resolve(arena, &c, error) != STATUS_OK) return STATUS_UNSUPPORTED;
    *out = case_print_directives(arena, &c);
    return STATUS_OK;
}

/* The layer numbers buffers in the order of their first use. */
static bool is_one_launch(const WireTrial *trial) {
    if (trial->launch_count != 1 || trial->launches->dimensions < 1 || trial->launches->dimensions > 3) return false;
    uint64_t buffers = 0;
    for (size_t i = 0; i < trial->launches->argument_count; i++) {
        const WireArgument *argument = &trial->launches->arguments[i];
        if (argument->kind != WIRE_BUFFER) continue;
        if (argument->number > buffers) return false;
        buffers += argument->number == buffers;
    }
    return buffers <= trial->buffer_count;
}

static Status read_parts(Arena *arena, const Message *parts, size_t count, Captured *out, Error *error) {
    bool has_trial = count > PART_TRIAL;
    if (count <= PART_BUILD || parts[PART_FOLDER].kind != MESSAGE_KERNEL || parts[PART_BUILD].kind != MESSAGE_BUILD ||
        (has_trial && (parts[PART_TRIAL].kind != MESSAGE_TRIAL || !is_one_launch(&parts[PART_TRIAL].trial))))
        return fail(error, STATUS_INVALID, "a record of the capture layer is damaged");
    const WireBuild *build = &parts[PART_BUILD].build;
    const char *source = without_directives(arena, build->source);
    out->text = string_format(arena, "%s%s\n%s", source, string_ends_with(source, "\n") ? "" : "\n",
                              options_line(arena, build, parts[PART_FOLDER].text, &out->dropped_options));
    if (!has_trial) return STATUS_OK;
    const char *lines = NULL;
    out->kernel = string_copy(arena, parts[PART_TRIAL].trial.launches[0].kernel);
    TRY(launch_lines(arena, out->text, &parts[PART_TRIAL].trial, &lines, error));
    out->text = string_format(arena, "%s%s", out->text, lines);
    return STATUS_OK;
}

Status captured_read(Arena *arena, Bytes record, Captured *out, Error *error) {
    *out = (Captured){0};
    Message parts[PART_COUNT];
    size_t count = 0;
    for (size_t size = 0; count < PART_COUNT && frame_state(record.at, record.size, &size) == FRAME_WHOLE &&
                          message_decode(record.at, size, &parts[count]);
         count++)
        record = (Bytes){record.at + size, record.size - size};
    Status status = read_parts(arena, parts, record.size ? 0 : count, out, error);
    while (count > 0) message_free(&parts[--count]);
    return status;
}
