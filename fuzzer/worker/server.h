/* What the server's parts share. */
#pragma once

#include "fuzzer/worker/worker.h"

#include <CL/cl.h>

typedef struct {
    char *name;
    cl_kernel kernel;
} NamedKernel;

typedef struct {
    int replies;
    const char *scratch;
    uint64_t memory_limit;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    NamedKernel *kernels;
    size_t kernel_count;
} Server;

/* reply.c */
void reply(const Server *server, Message *message);
void reply_watch(const Server *server, const Message *request, uint64_t launch, uint64_t group_limit);
void reply_done(const Server *server, const char *log, Blob *results, size_t result_count);
void reply_failed(const Server *server, const char *call, cl_int code, const char *log);
/* The device said beforehand that it cannot do this. */
void reply_past_limit(const Server *server, const char *why);
/* For what is no case's fault. */
_Noreturn void reply_broken(const Server *server, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Zeroed. */
void *server_allocate(const Server *server, size_t count, size_t size) __attribute__((returns_nonnull));
const char *error_name(cl_int code);

/* Each answers one request. */
void serve_open(Server *server, const Message *request);
void serve_trial(const Server *server, const Message *request);
