/* One worker process, here or behind a command prefix, and the requests and replies that pass to and from it. */
#pragma once

#include "core/base/text.h"
#include "fuzzer/protocol/protocol.h"

#include <sys/types.h>

typedef struct {
    pid_t pid; /* 0 if there is no worker */
    int requests, replies, complaints;
    bool (*stopping)(void); /* optional, and polled */
} Connection;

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
    bool begun;       /* the request reached the driver */
    bool in_commands; /* the request was a list of host commands */
} Answer;

/* `remote` is a command prefix for the shell, and `launcher` a program that runs a local worker; either may be NULL. */
Status connection_start(Connection *connection, Arena *arena, const char *remote, const char *launcher, Error *error);
/* Returns once the worker has gone, with its processes and files. */
void connection_stop(Connection *connection);

/* An error from these is trouble with the connection itself, and says nothing about the driver. */
Status connection_send(Connection *connection, Arena *arena, const Message *request, Error *error);
Status connection_receive(Connection *connection, Arena *arena, Answer *out, Error *error);
