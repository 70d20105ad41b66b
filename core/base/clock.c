#include "core/base/clock.h"

#include <time.h>

static double seconds_on(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double clock_now(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

double clock_thread_cpu(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}
