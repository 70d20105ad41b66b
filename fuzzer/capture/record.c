/* Records one launch before the driver sees it, since that launch may be the program's last.
 *
 * Its memory is copied into one staging buffer and read from there, which works for memory without host access too. */
#include "fuzzer/capture/layer.h"

#include <stdlib.h>
#include <string.h>

enum { STAGING_ALIGNMENT = 128, LONGEST_NAME = 1024 };

/* The bytes that an argument reaches. */
typedef struct {
    cl_mem memory, whole; /* they differ for a sub-buffer */
    size_t offset;        /* within `whole` */
    size_t staged_at;
} Region;

typedef struct {
    SpoolKernel *counts;
    uint64_t number;
    char name[LONGEST_NAME], *source, *options;
    WireLaunch launch; /* it owns its arguments' values */
    WireTrial trial;
    Region *regions; /* in step with the trial's buffers */
    size_t staged_size;
    uint8_t *staged;
    cl_event gate; /* what the launch waits for, if the record is finished in a callback */
} Recording;

static void recording_free(Recording *recording) {
    for (size_t i = 0; i < recording->launch.argument_count; i++) free((void *)recording->launch.arguments[i].value.at);
    free(recording->launch.arguments);
    free(recording->trial.buffers);
    free(recording->regions);
    free(recording->staged);
    free(recording->source);
    free(recording->options);
    free(recording);
}

char *program_source(cl_program program) {
    size_t size = 0;
    if (next->clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size) != CL_SUCCESS || size <= 1) return NULL;
    char *source = calloc(size + 1, 1);
    if (source) next->clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source, NULL);
    return source;
}

static bool read_program(Recording *recording, cl_command_queue queue, cl_kernel kernel) {
    if (recording->options) return recording->source != NULL;
    cl_program program = NULL;
    cl_device_id device = NULL;
    size_t size = 0;
    next->clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), (void *)&program, NULL);
    next->clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), (void *)&device, NULL);
    if (!program || !device) return false;
    next->clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, 0, NULL, &size);
    recording->options = calloc(size + 1, 1);
    if (!recording->options) return false;
    next->clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, size, recording->options, NULL);
    recording->source = program_source(program);
    return recording->source != NULL;
}

/* The same for every cl_kernel of one name, source and options. Its lowest bit says whether there is source. */
static uint64_t kernel_key(Recording *recording, cl_command_queue queue, cl_kernel kernel) {
    uint64_t key = handles_kernel_key(kernel);
    if (key) return key;
    key = spool_hash(1, recording->name, strlen(recording->name) + 1) << 1;
    if (read_program(recording, queue, kernel)) {
        key = spool_hash(key, recording->source, strlen(recording->source) + 1);
        key = spool_hash(key, recording->options, strlen(recording->options)) | 1;
    }
    handles_set_kernel_key(kernel, key);
    return key;
}

static size_t image_number(cl_mem image, cl_image_info name) {
    size_t number = 0;
    next->clGetImageInfo(image, name, sizeof number, &number, NULL);
    return number;
}

static Skip describe_memory(cl_mem memory, Region *region, WireBuffer *buffer) {
    cl_mem_object_type type = 0;
    cl_mem_flags flags = 0;
    size_t size = 0;
    *region = (Region){.memory = memory};
    next->clGetMemObjectInfo(memory, CL_MEM_TYPE, sizeof type, &type, NULL);
    next->clGetMemObjectInfo(memory, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
    next->clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof size, &size, NULL);
    next->clGetMemObjectInfo(memory, CL_MEM_OFFSET, sizeof region->offset, &region->offset, NULL);
    next->clGetMemObjectInfo(memory, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), (void *)&region->whole, NULL);
    if (!region->whole) region->whole = memory;
    *buffer = (WireBuffer){
        .data.size = size, .readonly = (flags & CL_MEM_READ_ONLY) != 0, .writeonly = (flags & CL_MEM_WRITE_ONLY) != 0};
    if (type == CL_MEM_OBJECT_BUFFER) return SKIP_NONE;
    if (type != CL_MEM_OBJECT_IMAGE2D) return SKIP_MEMORY_KIND;

    cl_image_format format = {0};
    next->clGetImageInfo(memory, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    buffer->width = image_number(memory, CL_IMAGE_WIDTH);
    buffer->height = image_number(memory, CL_IMAGE_HEIGHT);
    buffer->channel_order = format.image_channel_order;
    buffer->channel_type = format.image_channel_data_type;
    buffer->data.size = buffer->width * buffer->height * image_number(memory, CL_IMAGE_ELEMENT_SIZE);
    return SKIP_NONE;
}

/* A case can pass one buffer twice, but has no way to say that two share some of their bytes. */
static Skip add_memory(Recording *recording, cl_mem memory, uint64_t *index) {
    WireTrial *trial = &recording->trial;
    Region *region = &recording->regions[trial->buffer_count];
    WireBuffer *buffer = &trial->buffers[trial->buffer_count];
    Skip skip = describe_memory(memory, region, buffer);
    if (skip != SKIP_NONE) return skip;
    for (*index = 0; *index < trial->buffer_count; ++*index) {
        const Region *other = &recording->regions[*index];
        if (other->memory == memory) return SKIP_NONE;
        if (other->whole == region->whole && other->offset < region->offset + buffer->data.size &&
            region->offset < other->offset + trial->buffers[*index].data.size)
            return SKIP_OVERLAP;
    }
    region->staged_at = recording->staged_size;
    recording->staged_size += (buffer->data.size + STAGING_ALIGNMENT - 1) / STAGING_ALIGNMENT * STAGING_ALIGNMENT;
    trial->buffer_count++;
    return SKIP_NONE;
}

static Skip add_argument(Recording *recording, cl_kernel kernel) {
    WireLaunch *launch = &recording->launch;
    WireArgument argument;
    if (!handles_argument(kernel, (cl_uint)launch->argument_count, &argument)) return SKIP_UNSET_ARGUMENT;
    Skip skip = SKIP_NONE;
    if (argument.kind == WIRE_BUFFER) {
        cl_mem memory = NULL;
        memcpy((void *)&memory, argument.value.at, sizeof(cl_mem));
        argument.value = (Blob){0};
        skip = add_memory(recording, memory, &argument.number);
    } else if (argument.kind == WIRE_VALUE) {
        void *copy = malloc(argument.value.size);
        if (!copy) return SKIP_UNREADABLE;
        argument.value.at = memcpy(copy, argument.value.at, argument.value.size);
    }
    launch->arguments[launch->argument_count++] = argument;
    return skip;
}

static Skip add_arguments(Recording *recording, cl_kernel kernel) {
    cl_uint count = 0;
    next->clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    recording->launch.arguments = calloc(count + 1, sizeof(WireArgument));
    recording->trial.buffers = calloc(count + 1, sizeof(WireBuffer));
    recording->regions = calloc(count + 1, sizeof(Region));
    Skip skip =
        recording->launch.arguments && recording->trial.buffers && recording->regions ? SKIP_NONE : SKIP_UNREADABLE;
    for (cl_uint i = 0; i < count && skip == SKIP_NONE; i++) skip = add_argument(recording, kernel);
    return skip;
}

/* Of all but the buffers' contents, so that the steps of a simulation count as one launch. */
static uint64_t launch_key(const Recording *recording, uint64_t key) {
    const WireLaunch *launch = &recording->launch;
    key = spool_hash(key, launch->global, sizeof launch->global);
    key = spool_hash(key, launch->local, sizeof launch->local);
    key = spool_hash(key, launch->offset, sizeof launch->offset);
    key = spool_hash(key, &launch->driver_picks_local, sizeof launch->driver_picks_local);
    for (const WireArgument *at = launch->arguments; at < launch->arguments + launch->argument_count; at++) {
        const uint64_t numbers[] = {at->kind, at->number, at->normalized, at->addressing, at->filter};
        key = spool_hash(spool_hash(key, numbers, sizeof numbers), at->value.at, at->value.size);
    }
    for (const WireBuffer *at = recording->trial.buffers; at < recording->trial.buffers + recording->trial.buffer_count;
         at++) {
        const uint64_t numbers[] = {at->data.size,    at->width,    at->channel_order,
                                    at->channel_type, at->readonly, at->writeonly};
        key = spool_hash(key, numbers, sizeof numbers);
    }
    return key;
}

/* Each command waits for the one before, in case the queue is out of order. Returns the last one's event, or NULL. */
static cl_event enqueue_reading(Recording *recording, cl_context context, cl_command_queue queue, cl_uint wait_count,
                                const cl_event *waits) {
    recording->staged = malloc(recording->staged_size);
    cl_mem staging = next->clCreateBuffer(context, CL_MEM_READ_WRITE, recording->staged_size, NULL, NULL);
    cl_int status = recording->staged && staging ? CL_SUCCESS : CL_OUT_OF_RESOURCES;
    cl_event last = NULL;
    for (size_t i = 0; i <= recording->trial.buffer_count && status == CL_SUCCESS; i++) {
        const Region *region = &recording->regions[i];
        WireBuffer *buffer = &recording->trial.buffers[i];
        const size_t origin[3] = {0}, extent[3] = {buffer->width, buffer->height, 1};
        cl_uint count = last ? 1 : wait_count;
        const cl_event *after = last ? &last : waits;
        cl_event done = NULL;
        buffer->data.at = recording->staged + region->staged_at;
        if (i == recording->trial.buffer_count)
            status = next->clEnqueueReadBuffer(queue, staging, CL_FALSE, 0, recording->staged_size, recording->staged,
                                               count, after, &done);
        else if (buffer->width)
            status = next->clEnqueueCopyImageToBuffer(queue, region->memory, staging, origin, extent, region->staged_at,
                                                      count, after, &done);
        else
            status = next->clEnqueueCopyBuffer(queue, region->memory, staging, 0, region->staged_at, buffer->data.size,
                                               count, after, &done);
        if (last) next->clReleaseEvent(last);
        last = status == CL_SUCCESS ? done : NULL;
    }
    if (staging) next->clReleaseMemObject(staging);
    return last;
}

static void finish(Recording *recording, bool was_read) {
    recording->trial.launches = &recording->launch;
    recording->trial.launch_count = 1;
    if (!was_read || !spool_write(recording->number, recording->source, recording->options, &recording->trial))
        recording->counts->skipped[SKIP_UNREADABLE]++;
    recording_free(recording);
}

static void CL_CALLBACK finish_later(cl_event event, cl_int status, void *context) {
    (void)event;
    cl_event gate = ((Recording *)context)->gate;
    finish(context, status == CL_COMPLETE);
    next->clSetUserEventStatus(gate, status);
    next->clReleaseEvent(gate);
}

/* Waiting would never end if the queue is behind a user event that the program means to set after this launch. */
static cl_event read_and_finish(Recording *recording, cl_command_queue queue, cl_uint wait_count,
                                const cl_event *waits) {
    cl_context context = NULL;
    next->clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), (void *)&context, NULL);
    cl_event read = recording->staged_size ? enqueue_reading(recording, context, queue, wait_count, waits) : NULL;
    if (!read) {
        finish(recording, !recording->staged_size);
        return NULL;
    }
    cl_event gate = NULL;
    if (!handles_user_event_is_pending()) {
        /* Waiting flushes only the queue of the event itself, and the others may be in queues that are not flushed. */
        if (wait_count) next->clWaitForEvents(wait_count, waits);
        finish(recording, next->clWaitForEvents(1, &read) == CL_SUCCESS);
    } else {
        gate = recording->gate = next->clCreateUserEvent(context, NULL);
        if (gate) next->clRetainEvent(gate);
        if (!gate || next->clSetEventCallback(read, CL_COMPLETE, finish_later, recording) != CL_SUCCESS) {
            recording->counts->skipped[SKIP_UNREADABLE]++; /* and it stays allocated, since the read is under way */
            gate = NULL;
        }
    }
    next->clReleaseEvent(read);
    return gate;
}

cl_event record_launch(cl_command_queue queue, cl_kernel kernel, WireLaunch launch, cl_uint wait_count,
                       const cl_event *waits) {
    Recording *recording = calloc(1, sizeof *recording);
    if (!recording) return NULL;
    recording->launch = launch;
    recording->launch.kernel = recording->name;
    next->clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof recording->name, recording->name, NULL);
    uint64_t key = kernel_key(recording, queue, kernel);
    SpoolKernel *counts = recording->counts = spool_kernel(key, recording->name);
    Skip skip = counts && (key & 1) ? add_arguments(recording, kernel) : SKIP_NO_SOURCE;
    if (skip == SKIP_NONE) skip = spool_admit(counts, launch_key(recording, key), recording->staged_size);
    if (skip == SKIP_NONE && !read_program(recording, queue, kernel)) skip = SKIP_UNREADABLE;
    if (skip == SKIP_NONE) {
        recording->number = spool->records++;
        return read_and_finish(recording, queue, wait_count, waits);
    }
    if (counts) counts->skipped[skip]++;
    recording_free(recording);
    return NULL;
}
