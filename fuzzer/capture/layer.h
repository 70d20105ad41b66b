/* The parts of the capture layer. It lives in the user's program, so it never prints or exits, and whatever goes wrong
 * in it, the program's own call still goes through. */
#pragma once

/* A layer sees the calls of every version. */
#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300

#include "fuzzer/capture/spool.h"
#include "fuzzer/protocol/protocol.h"

#include <CL/cl_layer.h>

/* layer.c: the next layer, or the driver. */
extern const cl_icd_dispatch *next;

/* handles.c: what OpenCL cannot be asked about a handle. All of it is safe from any thread. */
void handles_start(void);
void handles_add_memory(cl_mem memory);
void handles_add_sampler(cl_sampler sampler);
void handles_add_user_event(cl_event event); /* until it is given a status */
void handles_forget(const void *handle);
bool handles_user_event_is_pending(void);
/* `value` may be NULL, as for local memory. */
void handles_set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value);
void handles_copy_arguments(cl_kernel to, cl_kernel from);
/* False if it was never set. A value points into the table, until the kernel's argument is set again. For WIRE_BUFFER
 * the value is the cl_mem. */
bool handles_argument(cl_kernel kernel, cl_uint index, WireArgument *out);
/* A number that is kept with a kernel; 0 at first. */
uint64_t handles_kernel_key(cl_kernel kernel);
void handles_set_kernel_key(cl_kernel kernel, uint64_t key);

/* spool.c */
extern SpoolTable *spool;
bool spool_open(void);
uint64_t spool_hash(uint64_t hash, const void *bytes, size_t size);
/* NULL if the kernel is not wanted, or the table is full. */
SpoolKernel *spool_kernel(uint64_t key, const char *name);
/* Takes the room for one launch, or says why it gets none. */
Skip spool_admit(SpoolKernel *kernel, uint64_t launch_key, uint64_t bytes);
/* `trial` is NULL for a build. */
bool spool_write(uint64_t number, const char *source, const char *options, const WireTrial *trial);
void spool_remove_build(uint64_t number);

/* record.c */
/* NULL if it has none. The caller frees it. */
char *program_source(cl_program program);
/* Records a launch that is about to be enqueued, with its buffers as they will be once `waits` are done. If it cannot
 * wait for that, it returns an event for the launch to wait for instead, which the caller releases. */
cl_event record_launch(cl_command_queue queue, cl_kernel kernel, WireLaunch launch, cl_uint wait_count,
                       const cl_event *waits);
