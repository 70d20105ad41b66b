/* Threads with deep stacks. Only the pages that a walk touches take memory. */
#include "core/base/thread.h"

#include "core/base/arena.h"

#include <errno.h>
#include <stdint.h>

enum { BASE_STACK_BYTES = 16 << 20, STACK_BYTES_PER_LEVEL = 16 << 10 };

static void *run(void *argument) {
    Thread *thread = argument;
    thread->status = arena_try(thread->work, thread->context, thread->error);
    return NULL;
}

Status thread_start(Thread *thread, const Limits *limits, Error *error) {
    if (limits->nesting > (SIZE_MAX - BASE_STACK_BYTES) / STACK_BYTES_PER_LEVEL)
        return fail(error, STATUS_LIMIT, "no stack can hold so large a --max-nesting");
    size_t stack_bytes = BASE_STACK_BYTES + limits->nesting * STACK_BYTES_PER_LEVEL;

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    int problem = pthread_attr_setstacksize(&attributes, stack_bytes);
    if (!problem) problem = pthread_create(&thread->id, &attributes, run, thread);
    pthread_attr_destroy(&attributes);
    if (!problem) return STATUS_OK;
    errno = problem;
    return fail_errno(error, "cannot start a thread with the %zu MiB stack that --max-nesting needs",
                      stack_bytes >> 20);
}

Status thread_join(Thread *thread) {
    pthread_join(thread->id, NULL);
    return thread->status;
}
