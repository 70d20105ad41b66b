/* Runs one trial: makes its buffers, does its launches in order, and reads the buffers back. */
#include "fuzzer/worker/server.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Server *server;
    const WireTrial *trial;
    cl_mem *memory;
    Blob *results;
    cl_sampler *samplers;
    size_t sampler_count;
    /* Why it stopped: a call that failed, or a limit. */
    const char *call;
    cl_int code;
    char limit[LIMIT_TEXT_BYTES];
} TrialState;

static bool succeeded(TrialState *state, const char *call, cl_int code) {
    state->call = call;
    state->code = code;
    return code == CL_SUCCESS;
}

static bool make_memory(TrialState *state, const WireBuffer *buffer, cl_mem *out) {
    cl_int code;
    cl_context context = state->server->context;
    cl_mem_flags access = buffer_access(buffer);
    void *data = (void *)buffer->data.at;
    if (!buffer->width) {
        *out = clCreateBuffer(context, access | CL_MEM_COPY_HOST_PTR, buffer->data.size, data, &code);
        return succeeded(state, "clCreateBuffer", code);
    }
    cl_image_format format = {(cl_channel_order)buffer->channel_order, (cl_channel_type)buffer->channel_type};
    cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = buffer->width, .image_height = buffer->height};
    if (!image_format_is_offered(state->server, buffer, state->limit)) return false;
    *out = clCreateImage(context, access | CL_MEM_COPY_HOST_PTR, &format, &shape, data, &code);
    return succeeded(state, "clCreateImage", code);
}

static bool set_argument(TrialState *state, cl_kernel kernel, cl_uint index, const WireArgument *argument) {
    size_t size = sizeof(cl_mem);
    const void *value = NULL;
    cl_mem none = NULL;
    switch (argument->kind) {
    case WIRE_BUFFER: value = (const void *)&state->memory[argument->number]; break;
    case WIRE_NULL: value = (const void *)&none; break;
    case WIRE_LOCAL: size = argument->number; break;
    case WIRE_VALUE:
        size = argument->value.size;
        value = argument->value.at;
        break;
    default: {
        cl_int code;
        cl_sampler *sampler = &state->samplers[state->sampler_count];
        *sampler = clCreateSampler(state->server->context, argument->normalized,
                                   (cl_addressing_mode)argument->addressing, (cl_filter_mode)argument->filter, &code);
        if (!succeeded(state, "clCreateSampler", code)) return false;
        state->sampler_count++;
        value = (const void *)sampler;
    }
    }
    /* A value lies anywhere in its frame, and a driver may read it as its type. */
    _Alignas(128) uint8_t aligned[128];
    if (value && size <= sizeof aligned) value = memcpy(aligned, value, size);
    return succeeded(state, "clSetKernelArg", clSetKernelArg(kernel, index, size, value));
}

/* Every call may succeed though the launch failed; only its event tells. */
static bool await_launch(TrialState *state, cl_event event) {
    cl_int waited = clWaitForEvents(1, &event), status = CL_COMPLETE;
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    clReleaseEvent(event);
    return status < 0 ? succeeded(state, "the launch's event", status) : succeeded(state, "clWaitForEvents", waited);
}

static cl_kernel find_kernel(const Server *server, const char *name) {
    for (size_t i = 0; i < server->kernel_count; i++)
        if (strcmp(server->kernels[i].name, name) == 0) return server->kernels[i].kernel;
    reply_broken("the worker was asked to launch %s before creating it", name);
}

static bool do_launch(TrialState *state, cl_kernel kernel, const WireLaunch *launch) {
    for (cl_uint i = 0; i < launch->argument_count; i++)
        if (!set_argument(state, kernel, i, &launch->arguments[i])) return false;
    if (!launch_fits_local_memory(state->server, kernel, state->limit)) return false;

    size_t global[3], local[3], offset[3];
    for (int i = 0; i < 3; i++) {
        global[i] = launch->global[i];
        local[i] = launch->local[i];
        offset[i] = launch->offset[i];
    }
    cl_event event;
    cl_int code = clEnqueueNDRangeKernel(state->server->queue, kernel, (cl_uint)launch->dimensions,
                                         offset[0] || offset[1] || offset[2] ? offset : NULL, global,
                                         launch->driver_picks_local ? NULL : local, 0, NULL, &event);
    return succeeded(state, "clEnqueueNDRangeKernel", code) && await_launch(state, event);
}

static bool read_back(TrialState *state, size_t index) {
    const WireBuffer *buffer = &state->trial->buffers[index];
    cl_command_queue queue = state->server->queue;
    cl_mem memory = state->memory[index];
    uint8_t *data = server_allocate(buffer->data.size, 1);
    state->results[index] = (Blob){data, buffer->data.size};
    if (!buffer->width)
        return succeeded(state, "clEnqueueReadBuffer",
                         clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, buffer->data.size, data, 0, NULL, NULL));
    size_t origin[3] = {0}, region[3] = {buffer->width, buffer->height, 1};
    return succeeded(state, "clEnqueueReadImage",
                     clEnqueueReadImage(queue, memory, CL_TRUE, origin, region, 0, 0, data, 0, NULL, NULL));
}

static bool perform(TrialState *state, const Message *request) {
    const WireTrial *trial = state->trial;
    for (size_t i = 0; i < trial->buffer_count; i++)
        if (!make_memory(state, &trial->buffers[i], &state->memory[i])) return false;
    for (size_t i = 0; i < trial->launch_count; i++) {
        const WireLaunch *launch = &trial->launches[i];
        cl_kernel kernel = find_kernel(state->server, launch->kernel);
        reply_watch(state->server, request, i + 1, launch_exceeded_group_limit(state->server, kernel, launch));
        if (!do_launch(state, kernel, launch)) return false;
    }
    for (size_t i = 0; i < trial->buffer_count; i++)
        if (!read_back(state, i)) return false;
    return true;
}

void serve_trial(const Server *server, const Message *request) {
    const WireTrial *trial = &request->trial;
    size_t arguments = 0, results = trial->buffer_count + trial->prints;
    for (size_t i = 0; i < trial->launch_count; i++) arguments += trial->launches[i].argument_count;
    TrialState state = {.server = server, .trial = trial};
    state.memory = (cl_mem *)server_allocate(trial->buffer_count, sizeof(cl_mem));
    state.results = server_allocate(results, sizeof(Blob));
    state.samplers = (cl_sampler *)server_allocate(arguments, sizeof(cl_sampler));

    if (trial->prints) printed_begin(server);
    bool performed =
        perform(&state, request) && (!trial->prints || succeeded(&state, "clFinish", clFinish(server->queue)));
    if (trial->prints) state.results[trial->buffer_count] = printed_end(server);
    /* Before the reply, so that a crash on a heap that the kernel damaged falls to this trial. */
    for (size_t i = 0; i < state.sampler_count; i++) clReleaseSampler(state.samplers[i]);
    for (size_t i = 0; i < trial->buffer_count && state.memory[i]; i++) clReleaseMemObject(state.memory[i]);

    if (performed)
        reply_done(server, "", state.results, results);
    else if (state.limit[0])
        reply_past_limit(state.limit);
    else
        reply_failed(state.call, state.code, "");
    for (size_t i = 0; i < results; i++) free((void *)state.results[i].at);
    free((void *)state.memory);
    free(state.results);
    free((void *)state.samplers);
}
