/* A runner's succession of workers on one device: starts one when it is needed, and replaces it when it has leaked too
 * much. */
#pragma once

#include "fuzzer/target/connection.h"
#include "fuzzer/target/runner.h"

typedef struct {
    const Target *target;
    RunnerOptions options;
    RunnerCounts counts;
    /* CPU seconds; 0 until they are known: */
    double start_seconds;
    double cheapest_build_seconds, cheapest_first_build_seconds;
    Connection connection;
    /* Of the present worker: */
    uint64_t cpu_us, requests;
    bool bloated;
    bool warm; /* it has built a program */
} Session;

/* Call before each program. An error means that the device cannot be used. */
Status session_prepare(Session *session, Arena *arena, bool fresh, Error *error);
/* `timeout` is in seconds. An error is no case's fault. After one, or a MESSAGE_END, there is no worker. */
Status session_ask(Session *session, Arena *arena, Message request, double timeout, Answer *answer, Error *error);
/* The CPU seconds that the next build may take beyond its timeout. */
double session_warm_up(const Session *session);
/* After a build that succeeded. */
void session_note_build(Session *session, double cpu_seconds);
bool session_has_worker(const Session *session);
void session_stop(Session *session);
