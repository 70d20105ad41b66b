/* The server's loop, and its one program with the kernels made from it. */
#include "fuzzer/worker/server.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_LOG = 1 << 15 };

static void read_fully(int fd, uint8_t *bytes, size_t size) {
    while (size) {
        ssize_t got = read(fd, bytes, size);
        if (got < 0 && errno == EINTR) continue;
        if (got <= 0) _exit(0);
        bytes += got;
        size -= (size_t)got;
    }
}

/* Returns the frame that the request points into. */
static uint8_t *read_request(const Server *server, int fd, Message *request) {
    uint8_t header[FRAME_HEADER_SIZE];
    read_fully(fd, header, sizeof header);
    size_t size;
    FrameState state = frame_state(header, sizeof header, &size);
    if (state == FRAME_GARBAGE || state == FRAME_OTHER_VERSION)
        reply_broken(server, "the worker was not addressed in version %d of its protocol", PROTOCOL_VERSION);
    uint8_t *frame = server_allocate(server, size, 1);
    memcpy(frame, header, sizeof header);
    read_fully(fd, frame + sizeof header, size - sizeof header);
    if (!message_decode(frame, size, request)) reply_broken(server, "the worker was sent a malformed request");
    return frame;
}

static char *build_log(const Server *server) {
    size_t size = 0;
    if (clGetProgramBuildInfo(server->program, server->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) != CL_SUCCESS ||
        size > server->memory_limit)
        size = 0;
    char *log = server_allocate(server, size + 1, 1);
    if (size) clGetProgramBuildInfo(server->program, server->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    if (strlen(log) <= LONGEST_LOG) return log;
    /* Warnings must not crowd out the error. */
    const char *start = strstr(log, "error");
    while (start && start > log && start[-1] != '\n') start--;
    if (start) memmove(log, start, strlen(start) + 1);
    log[LONGEST_LOG] = 0;
    return log;
}

static void serve_build(Server *server, const Message *request) {
    cl_int code;
    const char *source = request->build.source;
    server->program = clCreateProgramWithSource(server->context, 1, &source, NULL, &code);
    if (code != CL_SUCCESS) {
        server->program = NULL;
        reply_failed(server, "clCreateProgramWithSource", code, "");
        return;
    }
    code = clBuildProgram(server->program, 1, &server->device, request->build.options, NULL, NULL);
    char *log = build_log(server);
    if (code == CL_SUCCESS)
        reply_done(server, log, NULL, 0);
    else
        reply_failed(server, "clBuildProgram", code, log);
    free(log);
}

static void serve_kernel(Server *server, const char *name) {
    cl_int code;
    cl_kernel kernel = clCreateKernel(server->program, name, &code);
    if (code != CL_SUCCESS) {
        reply_failed(server, "clCreateKernel", code, "");
        return;
    }
    NamedKernel *kernels = realloc(server->kernels, (server->kernel_count + 1) * sizeof *kernels);
    char *copy = strdup(name);
    if (!kernels || !copy) reply_broken(server, "the worker ran out of memory");
    server->kernels = kernels;
    server->kernels[server->kernel_count++] = (NamedKernel){copy, kernel};
    reply_done(server, "", NULL, 0);
}

static void serve_release(Server *server) {
    for (size_t i = 0; i < server->kernel_count; i++) {
        clReleaseKernel(server->kernels[i].kernel);
        free(server->kernels[i].name);
    }
    if (server->program) clReleaseProgram(server->program);
    server->kernel_count = 0;
    server->program = NULL;
    reply_done(server, "", NULL, 0);
}

static bool is_in_order(const Server *server, MessageKind kind) {
    switch (kind) {
    case MESSAGE_OPEN: return !server->queue;
    case MESSAGE_BUILD: return server->queue && !server->program;
    case MESSAGE_KERNEL:
    case MESSAGE_TRIAL: return server->program;
    default: return kind == MESSAGE_RELEASE;
    }
}

static uint64_t default_memory_limit(void) {
    uint64_t half = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE) / 2, most = 4ULL << 30;
    return half < most ? half : most;
}

void serve(int requests, int replies, const char *scratch) {
    Server server = {.replies = replies, .scratch = scratch, .memory_limit = default_memory_limit()};
    coverage_attach();
    for (;;) {
        Message request;
        uint8_t *frame = read_request(&server, requests, &request);
        if (!is_in_order(&server, request.kind)) reply_broken(&server, "the worker was sent a request out of turn");
        if (request.kind == MESSAGE_OPEN && request.open.memory_bytes) server.memory_limit = request.open.memory_bytes;
        crash_watch(replies, scratch);
        reply_watch(&server, &request, 0, 0);
        switch (request.kind) {
        case MESSAGE_OPEN: serve_open(&server, &request); break;
        case MESSAGE_BUILD: serve_build(&server, &request); break;
        case MESSAGE_KERNEL: serve_kernel(&server, request.text); break;
        case MESSAGE_TRIAL: serve_trial(&server, &request); break;
        default: serve_release(&server); break;
        }
        message_free(&request);
        free(frame);
    }
}
