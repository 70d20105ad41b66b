/* cldiverge-worker: the only code that calls OpenCL. It needs nothing but libc and an ICD loader.
 *
 * It is two processes. The *server* loads the driver and answers requests. Its parent, the *supervisor*, never loads
 * one, so it can be trusted to time the server, to say how it ended, and to clean up when the caller has gone. */
#pragma once

#include "fuzzer/protocol/protocol.h"

#include <sys/types.h>

/* channel.c */
bool channel_write(int fd, const void *bytes, size_t size);
/* A short message is sent without allocating. */
bool channel_send(int fd, const Message *message);

/* scratch.c: the private folder for whatever the driver writes. */
typedef struct {
    char path[2048];
    int lock;
} Scratch;

/* Returns NULL, or what went wrong. */
const char *scratch_make(Scratch *scratch);
bool scratch_is_full(const Scratch *scratch);
void scratch_remove(const Scratch *scratch);

/* usage.c: what the server and the programs that it started are doing. */
typedef struct {
    double cpu_seconds;
    uint64_t resident_bytes;
    pid_t running;      /* a thread of the group's leader that runs or waits for a CPU, or 0 */
    bool active;        /* a thread is running, waits for a CPU, or was stopped by someone */
    bool in_the_kernel; /* a thread waits for a disk or a device, and cannot be interrupted */
} Usage;

Usage usage_of_group(pid_t group);
/* The CPU time of this process (RUSAGE_SELF), or of the children that it has waited for. */
uint64_t usage_cpu_us(int who);
/* Whether a thread of this process other than the first has work to do. */
bool usage_other_threads_busy(void);

/* output.c: what the driver printed during one request. */
enum { KEPT_BYTES = 1 << 14, LONGEST_PASS_LINE = 512 };

typedef struct {
    char head[KEPT_BYTES], tail[KEPT_BYTES]; /* an assertion would be at the end */
    uint64_t size;
    char line[LONGEST_PASS_LINE], last_pass[LONGEST_PASS_LINE];
    size_t line_size;
    bool line_is_ordinary;
} DriverOutput;

void output_add(DriverOutput *output, const char *bytes, size_t size);
/* Empties `output`. The text lasts until the next call. */
const char *output_take(DriverOutput *output);

/* supervisor.c: returns once the server is dead and reaped. */
void supervise(pid_t server, int replies, int output, const Scratch *scratch);

/* server.c: the server reads its environment from the first request, and starts the program again under it, with
 * SERVE_FLAG and the scratch folder as arguments. */
#define SERVE_FLAG "--serve"
enum { REQUESTS_FD = 3, REPLIES_FD = 4 };

_Noreturn void serve(const char *scratch);

/* crash.c: drivers install handlers of their own, so call this before each request. */
void crash_watch(const char *scratch);

/* coverage.c */
void coverage_attach(void);
