/* One worker process, here or behind a command prefix, and the requests and replies that pass to and from it. */
#pragma once

#include "core/base/text.h"
#include "fuzzer/protocol/protocol.h"

#include <sys/types.h>

typedef struct {
    pid_t pid; /* 0 if there is no worker */
    int requests, replies, complaints;
    bool (*stopping)(void); /* optional, and polled */
} Link;

typedef struct {
    const char *library, *symbol; /* both "" in a kernel's own code */
    uint64_t offset;
} CrashFrame;

/* A reply, with all that the worker said on the way to it. */
typedef struct {
    Message reply;
    const char *output;   /* the driver's */
    uint64_t launch;      /* 1 + the index of the last launch that began, or 0 */
    uint64_t group_limit; /* the kernel's own, if a launch went past it; else 0 */
    int signal;           /* that the crash handler caught, or 0 */
    LIST(CrashFrame) frames;
    bool begun; /* the request reached the driver */
} Answer;

/* `remote` is a command prefix, or NULL. */
Status link_start(Link *link, Arena *arena, const char *remote, Error *error);
/* Returns once the worker has gone, with its processes and files. */
void link_stop(Link *link);

/* An error from these is trouble with the link itself, and says nothing about the driver. */
Status link_send(Link *link, Arena *arena, const Message *request, Error *error);
Status link_receive(Link *link, Arena *arena, Answer *out, Error *error);
