/* Runs a trial with host commands, which comes as the calls to make. */
#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 210
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include "fuzzer/worker/server.h"

#include <stdlib.h>
#include <string.h>

/* The worker must link against loaders of OpenCL 1.2. describe.c offers no feature whose calls the loader lacks. */
#pragma weak clCloneKernel
#pragma weak clEnqueueSVMMap
#pragma weak clEnqueueSVMMemFill
#pragma weak clEnqueueSVMMemcpy
#pragma weak clEnqueueSVMMigrateMem
#pragma weak clEnqueueSVMUnmap
#pragma weak clSVMAlloc
#pragma weak clSVMFree
#pragma weak clSetKernelArgSVMPointer

enum { PAGE_BYTES = 4096, LARGEST_TYPE_BYTES = 128 };

typedef union {
    void *pointer;
    size_t number;
} Value;

typedef struct {
    void **at;
    size_t count;
} Blocks;

/* A driver deletes a memory object some time after its release, and may use the host's memory until then. So what a
 * trial allocates is freed only when the next has ended. */
static Blocks present_blocks, earlier_blocks;

static void *allocate_aligned(size_t size, size_t alignment) {
    void *block = NULL,
         **blocks = (void **)realloc((void *)present_blocks.at, (present_blocks.count + 1) * sizeof block);
    if (!blocks || posix_memalign(&block, alignment, size ? size : 1) != 0)
        reply_broken("the worker ran out of memory");
    present_blocks.at = blocks;
    present_blocks.at[present_blocks.count++] = block;
    return memset(block, 0, size);
}

static void retire_blocks(void) {
    for (size_t i = 0; i < earlier_blocks.count; i++) free(earlier_blocks.at[i]);
    free((void *)earlier_blocks.at);
    earlier_blocks = present_blocks;
    present_blocks = (Blocks){0};
}

static void *copy_of(Blob bytes) {
    return memcpy(allocate_aligned(bytes.size, LARGEST_TYPE_BYTES), bytes.at, bytes.size);
}

/* The helpers of calls.def. */

static void *allocate_pages(size_t size) {
    return allocate_aligned(size, PAGE_BYTES);
}

/* `shape` is the width, the height, the depth and the number of layers. */
static cl_mem create_image(cl_context context, cl_mem_flags flags, cl_channel_order order, cl_channel_type channel_type,
                           cl_mem_object_type type, const size_t *shape, void *data, cl_int *code) {
    cl_image_format format = {order, channel_type};
    cl_image_desc description = {.image_type = type,
                                 .image_width = shape[0],
                                 .image_height = shape[1],
                                 .image_depth = shape[2],
                                 .image_array_size = shape[3]};
    return clCreateImage(context, flags, &format, &description, data, code);
}

static void copy_rows(char *to, size_t to_row, size_t to_slice, const char *from, size_t from_row, size_t from_slice,
                      const size_t *size) {
    for (size_t z = 0; z < size[2]; z++)
        for (size_t y = 0; y < size[1]; y++)
            memcpy(to + z * to_slice + y * to_row, from + z * from_slice + y * from_row, size[0]);
}

static cl_int event_status(cl_event event) {
    cl_int status = CL_COMPLETE;
    cl_int code = clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return code == CL_SUCCESS ? status : code;
}

static Value evaluate(Value *slots, const WireOperand *operand) {
    switch (operand->kind) {
    case OPERAND_NUMBER: return (Value){.number = operand->number};
    case OPERAND_SLOT: return (Value){.number = slots[operand->number].number + operand->offset};
    case OPERAND_ADDRESS: return (Value){.pointer = &slots[operand->number]};
    case OPERAND_BYTES: return (Value){.pointer = copy_of(operand->bytes)};
    case OPERAND_POINTER_SIZE: return (Value){.number = sizeof(void *)};
    default: break;
    }
    Value *list = allocate_aligned(operand->count * sizeof *list, sizeof *list);
    for (size_t i = 0; i < operand->count; i++)
        list[i] = operand->kind == OPERAND_SLOTS ? slots[operand->list[i]] : (Value){.number = operand->list[i]};
    return (Value){.pointer = list};
}

static cl_int invoke(CallName name, const Value *operands, Value *result) {
    cl_int code = CL_SUCCESS;
#define P(index) operands[index].pointer
#define N(index) operands[index].number
#define U(index) (cl_uint) operands[index].number
#define EVENTS(index) U(index), P((index) + 1), P((index) + 2)
#define STATUS(function, ...) code = function(__VA_ARGS__)
#define CREATES(function, ...) result->pointer = function(__VA_ARGS__, &code)
#define ALLOCATES(function, ...) code = (result->pointer = function(__VA_ARGS__)) ? CL_SUCCESS : CL_OUT_OF_RESOURCES
#define NOTHING(function, ...) function(__VA_ARGS__)
#define CALL(function, answer, ...)                                                                                    \
    case CALL_##function: answer(function, __VA_ARGS__); break;
    switch (name) {
#include "fuzzer/protocol/calls.def"
    case CALL_COUNT: break;
    }
#undef CALL
    return code;
}

static const char *call_text(CallName name) {
    static const char *const names[] = {
#define CALL(function, answer, ...) #function,
#include "fuzzer/protocol/calls.def"
#undef CALL
    };
    return name == CALL_create_image   ? "clCreateImage"
           : name == CALL_event_status ? "a finished command's event"
                                       : names[name];
}

typedef struct {
    const Server *server;
    const Message *request;
    Value *slots;
    uint64_t launches;
    char limit[LIMIT_TEXT_BYTES];
} CallState;

static bool begin_launch(CallState *state, cl_kernel kernel) {
    const WireTrial *trial = &state->request->trial;
    if (state->launches == trial->launch_count) reply_broken("the worker was sent more launches than it was told of");
    size_t limit = launch_exceeded_group_limit(state->server, kernel, &trial->launches[state->launches++]);
    reply_watch(state->server, state->request, state->launches, limit);
    return launch_fits_local_memory(state->server, kernel, state->limit);
}

static cl_int make_call(CallState *state, const WireCall *call) {
    Value operands[MOST_OPERANDS] = {0};
    for (size_t i = 0; i < call->operand_count; i++) operands[i] = evaluate(state->slots, &call->operands[i]);
    if (call->name == CALL_clEnqueueNDRangeKernel && !begin_launch(state, P(1))) return CL_OUT_OF_RESOURCES;
    return invoke((CallName)call->name, operands, &state->slots[call->result]);
}

void serve_calls(const Server *server, const Message *request) {
    const WireTrial *trial = &request->trial;
    CallState state = {.server = server, .request = request};
    for (size_t i = 0; i < trial->buffer_count; i++) {
        if (!trial->buffers[i].width || image_format_is_offered(server, &trial->buffers[i], state.limit)) continue;
        reply_past_limit(state.limit);
        return;
    }
    Value *slots = state.slots = allocate_aligned(trial->slot_count * sizeof *slots, sizeof *slots);
    Blob *results = allocate_aligned((trial->buffer_count + 1) * sizeof *results, sizeof *slots);
    slots[SLOT_CONTEXT].pointer = server->context;
    slots[SLOT_DEVICE].pointer = server->device;
    slots[SLOT_PROGRAM].pointer = server->program;
    slots[SLOT_QUEUE].pointer = server->queue;
    for (size_t i = 0; i < trial->buffer_count; i++) {
        Blob data = trial->buffers[i].data;
        slots[slot_of_initial(i)].pointer = copy_of(data);
        slots[slot_of_result(i)].pointer = allocate_aligned(data.size, LARGEST_TYPE_BYTES);
        results[i] = (Blob){slots[slot_of_result(i)].pointer, data.size};
    }

    if (trial->prints) printed_begin(server);
    cl_int code = CL_SUCCESS;
    size_t made = 0;
    while (made < trial->call_count && code == CL_SUCCESS) code = make_call(&state, &trial->calls[made++]);
    if (trial->prints) results[trial->buffer_count] = printed_end(server);

    /* After a failure commands may still run, so nothing is freed; the caller replaces this worker. */
    if (code > CL_COMPLETE) { /* whether it is queued, submitted or running is chance */
        reply(&(Message){.kind = MESSAGE_FAILED,
                         .failed = {.call = "after clFinish, an event", .code = "a status short of CL_COMPLETE"}});
        return;
    }
    if (code != CL_SUCCESS) {
        reply_failed(call_text((CallName)trial->calls[made - 1].name), code, state.limit);
        return;
    }
    reply_done(server, "", results, trial->buffer_count + trial->prints);
    free((void *)results[trial->buffer_count].at);
    retire_blocks();
}
