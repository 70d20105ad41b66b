/* Clocks, in seconds. */
#pragma once

/* Monotonic. */
double clock_now(void);
/* CPU time of the calling thread. */
double clock_thread_cpu(void);
