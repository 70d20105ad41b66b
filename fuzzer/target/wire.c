#include "fuzzer/target/wire.h"

#include "core/case/image_format.h"
#include "fuzzer/target/calls.h"

#include <CL/cl.h>

static bool is_read_write_image(const Case *c, size_t buffer) {
    for (const Launch *launch = c->launches.at; c->program && launch < c->launches.at + c->launches.count; launch++) {
        const VarList *parameters = &program_function(c->program, launch->kernel)->parameters;
        for (size_t i = 0; i < parameters->count; i++)
            if (parameters->at[i]->type->read_write && launch->arguments.at[i].buffer == buffer) return true;
    }
    return false;
}

static WireBuffer wire_buffer(const Case *c, size_t index) {
    const Buffer *buffer = &c->buffers.at[index];
    WireBuffer wire = {
        .data = {buffer->data, buffer_size(buffer)}, .readonly = buffer->readonly, .writeonly = buffer->writeonly};
    if (!buffer_is_image(buffer)) return wire;
    wire.width = buffer->width;
    wire.height = buffer->height;
    wire.channel_order = image_channel_order(buffer)->id.api_value;
    wire.channel_type = image_channel_type(buffer)->id.api_value;
    wire.image_type = image_api_type(buffer);
    wire.read_and_written = is_read_write_image(c, index);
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

WireTrial wire_trial(Arena *arena, const Case *c, const char *kernel_suffix) {
    WireTrial wire = {.buffers = NEW_ARRAY(arena, WireBuffer, c->buffers.count),
                      .launches = NEW_ARRAY(arena, WireLaunch, c->launches.count),
                      .buffer_count = c->buffers.count,
                      .launch_count = c->launches.count,
                      .prints = c->program && c->program->prints};
    for (size_t i = 0; i < c->buffers.count; i++) wire.buffers[i] = wire_buffer(c, i);
    for (size_t i = 0; i < c->launches.count; i++) {
        const Launch *launch = &c->launches.at[i];
        wire.launches[i] = wire_launch(arena, launch, string_format(arena, "%s%s", launch->kernel, kernel_suffix));
    }
    if (c->commands.count == 0) return wire;
    CallList list = calls_of_case(arena, c, kernel_suffix);
    wire.calls = list.calls.at;
    wire.call_count = list.calls.count;
    wire.slot_count = list.slots.count;
    return wire;
}

WireTexts wire_texts(StringList texts) {
    return (WireTexts){texts.at, texts.count};
}
