/* The server's loop, and its one program with the kernels made from it. */
#include "fuzzer/worker/server.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void read_fully(uint8_t *bytes, size_t size) {
    while (size) {
        ssize_t got = read(REQUESTS_FD, bytes, size);
        if (got < 0 && errno == EINTR) continue;
        if (got <= 0) _exit(0);
        bytes += got;
        size -= (size_t)got;
    }
}

/* Returns the frame that the request points into. */
static uint8_t *read_request(Message *request) {
    uint8_t header[FRAME_HEADER_SIZE];
    read_fully(header, sizeof header);
    size_t size;
    FrameState state = frame_state(header, sizeof header, &size);
    if (state == FRAME_GARBAGE || state == FRAME_OTHER_VERSION)
        reply_broken("the worker was not addressed in version %d of its protocol", PROTOCOL_VERSION);
    uint8_t *frame = server_allocate(size, 1);
    memcpy(frame, header, sizeof header);
    read_fully(frame + sizeof header, size - sizeof header);
    if (!message_decode(frame, size, request)) reply_broken("the worker was sent a malformed request");
    return frame;
}

static void serve_kernel(Server *server, const char *name) {
    cl_int code;
    cl_kernel kernel = clCreateKernel(server->program, name, &code);
    if (code != CL_SUCCESS) {
        reply_failed("clCreateKernel", code, "");
        return;
    }
    NamedKernel *kernels = realloc(server->kernels, (server->kernel_count + 1) * sizeof *kernels);
    char *copy = strdup(name);
    if (!kernels || !copy) reply_broken("the worker ran out of memory");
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

static bool is_in_order(const Server *server, const Message *request) {
    MessageKind kind = request->kind;
    switch (kind) {
    case MESSAGE_SETUP:
    case MESSAGE_OPEN: return !server->is_open;
    case MESSAGE_BUILD: return server->is_open && !server->program;
    case MESSAGE_KERNEL: return server->program;
    case MESSAGE_TRIAL: return server->program || (server->context && request->trial.launch_count == 0);
    default: return kind == MESSAGE_DUMPS || kind == MESSAGE_RELEASE;
    }
}

static uint64_t default_memory_limit(void) {
    uint64_t half = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE) / 2, most = 4ULL << 30;
    return half < most ? half : most;
}

static void prepare_to_open(Server *server, const Message *request) {
    if (request->open.memory_bytes) server->memory_limit = request->open.memory_bytes;
    server->is_open = true;
    server->is_compiler = !*request->open.icd;
    /* The programs that a driver starts must not hold the protocol's pipes. */
    fcntl(REQUESTS_FD, F_SETFD, FD_CLOEXEC);
    fcntl(REPLIES_FD, F_SETFD, FD_CLOEXEC);
}

void serve(const char *scratch) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    Server server = {.scratch = scratch, .memory_limit = default_memory_limit()};
    coverage_attach();
    for (;;) {
        Message request;
        uint8_t *frame = read_request(&request);
        if (!is_in_order(&server, &request)) reply_broken("the worker was sent a request out of turn");
        if (request.kind == MESSAGE_SETUP) serve_setup(&server, &request.setup);
        if (request.kind == MESSAGE_OPEN) prepare_to_open(&server, &request);
        crash_watch(scratch);
        reply_watch(&server, &request, 0, 0);
        switch (request.kind) {
        case MESSAGE_OPEN: (server.is_compiler ? serve_open_compiler : serve_open)(&server, &request); break;
        case MESSAGE_BUILD: (server.is_compiler ? serve_compile : serve_build)(&server, &request.build); break;
        case MESSAGE_DUMPS: serve_dumps(&server, request.endings); break;
        case MESSAGE_KERNEL: serve_kernel(&server, request.text); break;
        case MESSAGE_TRIAL: (request.trial.call_count ? serve_calls : serve_trial)(&server, &request); break;
        default: serve_release(&server); break;
        }
        message_free(&request);
        free(frame);
    }
}
