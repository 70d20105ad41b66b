/* What the server's parts share. */
#pragma once

#include "fuzzer/worker/worker.h"

#include <CL/cl.h>

typedef struct {
    char *name;
    cl_kernel kernel;
} NamedKernel;

typedef struct {
    const char *scratch;
    uint64_t memory_limit;
    bool is_open, is_compiler;
    cl_platform_id platform;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    NamedKernel *kernels;
    size_t kernel_count;
} Server;

/* reply.c */
void reply(Message *message);
void reply_watch(const Server *server, const Message *request, uint64_t launch, uint64_t group_limit);
void reply_done(const Server *server, const char *log, Blob *results, size_t result_count);
void reply_failed(const char *call, cl_int code, const char *log);
/* The device said beforehand that it cannot do this. */
void reply_past_limit(const char *why);
/* For what is no case's fault. */
_Noreturn void reply_broken(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Zeroed. */
void *server_allocate(size_t count, size_t size) __attribute__((returns_nonnull));
const char *error_name(cl_int code);

/* describe.c: the texts live as long as the process. */
void describe_device(const Server *server, WireDevice *d);
void describe_machine(WireTexts variables, WireDevice *d);

/* setup.c */
_Noreturn void serve_setup(const Server *server, const WireSetup *setup);
/* Once the device is open. */
void setup_withdraw_startup_cache(const Server *server, WireTexts caches_off);

/* printed.c: the text is to be freed. */
void printed_begin(const Server *server);
Blob printed_end(const Server *server);

/* limits.c: those that return false say why. */
enum { LIMIT_TEXT_BYTES = 160 };
cl_mem_flags buffer_access(const WireBuffer *buffer);
bool image_format_is_offered(const Server *server, const WireBuffer *image, char why[LIMIT_TEXT_BYTES]);
bool launch_fits_local_memory(const Server *server, cl_kernel kernel, char why[LIMIT_TEXT_BYTES]);
/* The kernel's own limit on its groups, if the launch goes past it; else 0. */
size_t launch_exceeded_group_limit(const Server *server, cl_kernel kernel, const WireLaunch *launch);

/* Each answers one request. */
void serve_open(Server *server, const Message *request);
void serve_build(Server *server, const WireBuild *request);
void serve_trial(const Server *server, const Message *request);
void serve_calls(const Server *server, const Message *request);
void serve_dumps(const Server *server, WireTexts endings);
void serve_open_compiler(Server *server, const Message *request);
void serve_compile(Server *server, const WireBuild *build);

/* dumps.c: the contents of a plain file, to be freed; none if there is no such file or it is too large. */
Blob read_whole_file(const char *path);
