/* Turns cases into what a worker takes. */
#include "fuzzer/target/batch.h"

#include "core/lang/print.h"
#include "fuzzer/target/signature.h"

#include <CL/cl.h>
#include <stdlib.h>
#include <string.h>

const char *batch_kind(Arena *arena, const Case *c) {
    Text kind = {.arena = arena};
    text_format(&kind, "%s\n", c->options);
    if (c->program) print_pragmas(&kind, c->program);
    return text_string(&kind);
}

static const char *suffix_of(Arena *arena, const Batch *batch, size_t unit) {
    return batch->units.count > 1 ? string_format(arena, BATCH_SUFFIX "%zu", unit) : "";
}

static const char *kernel_name(Arena *arena, const Batch *batch, size_t unit, const char *name) {
    return string_format(arena, "%s%s", name, suffix_of(arena, batch, unit));
}

static void add_names(Arena *arena, StringList *names, const Program *program) {
    for (size_t i = 0; i < program->functions.count; i++) list_push(arena, names, program->functions.at[i]->name);
    for (size_t i = 0; i < program->vars.count; i++)
        if (program->vars.at[i] && program->vars.at[i]->name) list_push(arena, names, program->vars.at[i]->name);
}

static const char *joined_source(Arena *arena, Batch *batch) {
    Text source = {.arena = arena};
    size_t counted = 0, lines = 0;
    for (size_t i = 0; i < batch->units.count; i++) {
        PrintOptions options = {.suffix = batch->units.count > 1 ? suffix_of(arena, batch, i) : NULL,
                                .omit_pragmas = i > 0};
        print_program(&source, batch->units.at[i]->c->program, options);
        for (; counted < source.size; counted++) lines += source.at[counted] == '\n';
        batch->last_lines[i] = lines;
    }
    return text_string(&source);
}

Batch batch_make(Arena *arena, UnitList units, const RunOptions *options) {
    const Case *first = units.at[0]->c;
    Batch batch = {.units = units, .last_lines = NEW_ARRAY(arena, size_t, units.count)};
    const char *extra = options->options ? options->options : "";
    batch.options = string_format(arena, "-cl-std=CL1.2%s%s%s%s", *first->options ? " " : "", first->options,
                                  *extra ? " " : "", extra);
    bool as_written = options->own_text && units.count == 1 && first->source && first->source_portable;
    batch.source = as_written || !first->program ? first->source : joined_source(arena, &batch);
    for (size_t i = 0; i < units.count && first->program; i++) add_names(arena, &batch.names, units.at[i]->c->program);
    return batch;
}

static cl_channel_type channel_type(Scalar scalar) {
    switch (scalar) {
    case SCALAR_CHAR: return CL_SIGNED_INT8;
    case SCALAR_UCHAR: return CL_UNSIGNED_INT8;
    case SCALAR_SHORT: return CL_SIGNED_INT16;
    case SCALAR_USHORT: return CL_UNSIGNED_INT16;
    case SCALAR_INT: return CL_SIGNED_INT32;
    case SCALAR_UINT: return CL_UNSIGNED_INT32;
    case SCALAR_HALF: return CL_HALF_FLOAT;
    default: return CL_FLOAT;
    }
}

static WireBuffer wire_buffer(const Buffer *buffer) {
    WireBuffer wire = {.data = {buffer->data, buffer_size(buffer)}, .readonly = buffer->readonly};
    if (!buffer_is_image(buffer)) return wire;
    wire.width = buffer->width;
    wire.height = buffer->height;
    wire.channel_order = buffer->channels == 1 ? CL_R : CL_RGBA;
    wire.channel_type = channel_type(buffer->scalar);
    return wire;
}

static cl_addressing_mode addressing_mode(unsigned sampler) {
    switch (sampler & SAMPLER_ADDRESS_MASK) {
    case SAMPLER_CLAMP_TO_EDGE: return CL_ADDRESS_CLAMP_TO_EDGE;
    case SAMPLER_CLAMP: return CL_ADDRESS_CLAMP;
    case SAMPLER_REPEAT: return CL_ADDRESS_REPEAT;
    case SAMPLER_MIRRORED_REPEAT: return CL_ADDRESS_MIRRORED_REPEAT;
    default: return CL_ADDRESS_NONE;
    }
}

static WireArgument wire_argument(const Argument *argument) {
    switch (argument->kind) {
    case ARGUMENT_BUFFER: return (WireArgument){.kind = WIRE_BUFFER, .number = argument->buffer};
    case ARGUMENT_LOCAL: return (WireArgument){.kind = WIRE_LOCAL, .number = argument->size};
    case ARGUMENT_NULL: return (WireArgument){.kind = WIRE_NULL};
    case ARGUMENT_SAMPLER:
        return (WireArgument){.kind = WIRE_SAMPLER,
                              .normalized = argument->sampler & SAMPLER_NORMALIZED,
                              .addressing = addressing_mode(argument->sampler),
                              .filter = argument->sampler & SAMPLER_LINEAR ? CL_FILTER_LINEAR : CL_FILTER_NEAREST};
    case ARGUMENT_VALUE:
    case ARGUMENT_BYTES: break;
    }
    return (WireArgument){.kind = WIRE_VALUE, .value = {argument->bytes, argument->size}};
}

static WireLaunch wire_launch(Arena *arena, const Launch *launch, const char *kernel) {
    WireLaunch wire = {.kernel = kernel,
                       .arguments = NEW_ARRAY(arena, WireArgument, launch->arguments.count),
                       .argument_count = launch->arguments.count,
                       .dimensions = launch->dimensions,
                       .driver_picks_local = launch->driver_picks_local};
    for (size_t i = 0; i < launch->arguments.count; i++) wire.arguments[i] = wire_argument(&launch->arguments.at[i]);
    for (int i = 0; i < 3; i++) {
        wire.global[i] = launch->global[i];
        wire.local[i] = launch->local[i];
        wire.offset[i] = launch->offset[i];
    }
    return wire;
}

WireTrial batch_trial(Arena *arena, const Batch *batch, size_t unit, const Case *c) {
    WireTrial wire = {.buffers = NEW_ARRAY(arena, WireBuffer, c->buffers.count),
                      .launches = NEW_ARRAY(arena, WireLaunch, c->launches.count),
                      .buffer_count = c->buffers.count,
                      .launch_count = c->launches.count};
    for (size_t i = 0; i < c->buffers.count; i++) wire.buffers[i] = wire_buffer(&c->buffers.at[i]);
    for (size_t i = 0; i < c->launches.count; i++) {
        const Launch *launch = &c->launches.at[i];
        wire.launches[i] = wire_launch(arena, launch, kernel_name(arena, batch, unit, launch->kernel));
    }
    return wire;
}

/* The line in "input.cl:12:5: error", or 0. */
static size_t line_number(const char *message) {
    for (const char *colon = message; (colon = strchr(colon, ':')); colon++) {
        char *end;
        size_t line = strtoul(colon + 1, &end, 10);
        if (line && *end == ':') return line;
    }
    return 0;
}

static size_t unit_meant(const Batch *batch, const char *message) {
    size_t line = line_number(message);
    for (size_t unit = 0; line && unit < batch->units.count; unit++)
        if (line <= batch->last_lines[unit]) return unit;
    const char *suffix = strstr(message, BATCH_SUFFIX);
    return suffix ? strtoul(suffix + strlen(BATCH_SUFFIX), NULL, 10) : SIZE_MAX;
}

const char **batch_errors(Arena *arena, const Batch *batch, const char *log) {
    const char **errors = NEW_ARRAY(arena, const char *, batch->units.count);
    StringList lines = string_split(arena, log, "\r\n");
    for (size_t i = 0; i < lines.count; i++) {
        size_t unit = strcasestr(lines.at[i], "error") ? unit_meant(batch, lines.at[i]) : SIZE_MAX;
        if (unit < batch->units.count && !errors[unit]) errors[unit] = lines.at[i];
    }
    return errors;
}
