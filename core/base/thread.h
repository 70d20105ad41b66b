/* Threads whose stack can hold a recursive walk of the deepest tree that the limits allow. */
#pragma once

#include "core/base/limits.h"
#include "core/base/status.h"

#include <pthread.h>

/* It must stay in place from thread_start() to thread_join(). */
typedef struct {
    Status (*work)(void *context); /* runs under arena_try() */
    void *context;
    Error *error; /* optional: says that memory ran out */
    pthread_t id;
    Status status;
} Thread;

Status thread_start(Thread *thread, const Limits *limits, Error *error);
/* What `work` returned. */
Status thread_join(Thread *thread);
