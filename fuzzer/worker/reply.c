/* The server's side of the conversation. */
#include "fuzzer/worker/server.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

const char *error_name(cl_int code) {
#define NAMED(name) [-CL_##name] = "CL_" #name
    /* clang-format off */
    static const char *const names[] = {
        NAMED(SUCCESS), NAMED(DEVICE_NOT_FOUND), NAMED(DEVICE_NOT_AVAILABLE), NAMED(COMPILER_NOT_AVAILABLE),
        NAMED(MEM_OBJECT_ALLOCATION_FAILURE), NAMED(OUT_OF_RESOURCES), NAMED(OUT_OF_HOST_MEMORY),
        NAMED(IMAGE_FORMAT_NOT_SUPPORTED), NAMED(BUILD_PROGRAM_FAILURE), NAMED(COMPILE_PROGRAM_FAILURE),
        NAMED(EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST), NAMED(LINK_PROGRAM_FAILURE), NAMED(INVALID_VALUE),
        NAMED(INVALID_PLATFORM), NAMED(INVALID_DEVICE), NAMED(INVALID_CONTEXT), NAMED(INVALID_COMMAND_QUEUE),
        NAMED(INVALID_MEM_OBJECT), NAMED(INVALID_IMAGE_FORMAT_DESCRIPTOR), NAMED(INVALID_IMAGE_SIZE),
        NAMED(INVALID_SAMPLER), NAMED(INVALID_BINARY), NAMED(INVALID_BUILD_OPTIONS), NAMED(INVALID_PROGRAM),
        NAMED(INVALID_PROGRAM_EXECUTABLE), NAMED(INVALID_KERNEL_NAME), NAMED(INVALID_KERNEL_DEFINITION),
        NAMED(INVALID_KERNEL), NAMED(INVALID_ARG_INDEX), NAMED(INVALID_ARG_VALUE), NAMED(INVALID_ARG_SIZE),
        NAMED(INVALID_KERNEL_ARGS), NAMED(INVALID_WORK_DIMENSION), NAMED(INVALID_WORK_GROUP_SIZE),
        NAMED(INVALID_WORK_ITEM_SIZE), NAMED(INVALID_GLOBAL_OFFSET), NAMED(INVALID_EVENT), NAMED(INVALID_OPERATION),
        NAMED(INVALID_BUFFER_SIZE), NAMED(INVALID_GLOBAL_WORK_SIZE), NAMED(INVALID_IMAGE_DESCRIPTOR),
        NAMED(LINKER_NOT_AVAILABLE), NAMED(INVALID_COMPILER_OPTIONS), NAMED(INVALID_LINKER_OPTIONS),
        NAMED(MEM_COPY_OVERLAP), NAMED(IMAGE_FORMAT_MISMATCH), NAMED(MAP_FAILURE), NAMED(MISALIGNED_SUB_BUFFER_OFFSET),
        NAMED(INVALID_QUEUE_PROPERTIES), NAMED(INVALID_HOST_PTR), NAMED(INVALID_EVENT_WAIT_LIST),
    };
    /* clang-format on */
#undef NAMED
    if (code <= 0 && code > -(cl_int)(sizeof names / sizeof *names) && names[-code]) return names[-code];
    static char unnamed[32];
    snprintf(unnamed, sizeof unnamed, "error %d", code);
    return unnamed;
}

static void send_or_exit(const Message *message) {
    if (!channel_send(REPLIES_FD, message)) reply_broken("the worker ran out of memory, or the driver closed its pipe");
}

void reply(Message *message) {
    fflush(stdout);
    message->cpu_us = usage_cpu_us(RUSAGE_SELF) + usage_cpu_us(RUSAGE_CHILDREN);
    send_or_exit(message);
}

void reply_watch(const Server *server, const Message *request, uint64_t launch, uint64_t group_limit) {
    Message watch = {.kind = MESSAGE_WATCH, .timeout_ms = request->timeout_ms};
    watch.watch.launch = launch;
    watch.watch.group_limit = group_limit;
    watch.watch.memory_bytes = server->memory_limit;
    send_or_exit(&watch);
}

void reply_done(const Server *server, const char *log, Blob *results, size_t result_count) {
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    uint64_t peak = (uint64_t)used.ru_maxrss * 1024;
    bool bloated = peak > 1U << 30 || peak > server->memory_limit / 4 * 3;
    reply(&(Message){.kind = MESSAGE_DONE, .done = {log, results, result_count, bloated}});
}

void reply_failed(const char *call, cl_int code, const char *log) {
    bool lacking = code == CL_OUT_OF_RESOURCES || code == CL_OUT_OF_HOST_MEMORY ||
                   code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_MAP_FAILURE ||
                   code == CL_IMAGE_FORMAT_NOT_SUPPORTED;
    /* The device was found long ago; POCL gives -1 for any command that failed. */
    const char *name = code == CL_DEVICE_NOT_FOUND ? "error -1" : error_name(code);
    reply(&(Message){.kind = MESSAGE_FAILED, .failed = {call, log, name, lacking, 0}});
}

void reply_past_limit(const char *why) {
    reply(&(Message){.kind = MESSAGE_FAILED, .failed = {.call = why, .past_limit = true}});
}

void reply_broken(const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    channel_send(REPLIES_FD, &(Message){.kind = MESSAGE_BROKEN, .text = text});
    _exit(1);
}

void *server_allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size ? size : 1);
    if (!memory) reply_broken("the worker ran out of memory");
    return memory;
}
