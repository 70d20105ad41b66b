/* Lets a driver that was built with afl-clang-fast count its edges in AFL++'s map. Such a library expects the
 * program to supply the names below. Without afl-fuzz the counts go to a map that nobody reads. */
#include "fuzzer/worker/worker.h"

#include <stdlib.h>
#include <sys/shm.h>

/* The harness keeps the start of the map for its own features. */
enum { FIRST_EDGE = 1 << 16 };

static uint8_t unread_map[1 << 16];
static uint32_t first_edge = 1, edge_count = sizeof unread_map - 1;

/* NOLINTBEGIN(bugprone-reserved-identifier,misc-use-internal-linkage): the instrumentation chose these names */
uint8_t *__afl_area_ptr = unread_map;
_Thread_local uint32_t __afl_prev_loc;
void __sanitizer_cov_trace_pc_guard_init(uint32_t *start, const uint32_t *stop);
void __sanitizer_cov_trace_pc_guard(const uint32_t *guard);

void __sanitizer_cov_trace_pc_guard_init(uint32_t *start, const uint32_t *stop) {
    static uint32_t edges;
    if (start == stop || *start) return;
    for (uint32_t *guard = start; guard < stop; guard++) *guard = first_edge + edges++ % edge_count;
}

void __sanitizer_cov_trace_pc_guard(const uint32_t *guard) {
    __afl_area_ptr[*guard]++;
}
/* NOLINTEND(bugprone-reserved-identifier,misc-use-internal-linkage) */

void coverage_attach(void) {
    const char *text = getenv("__AFL_SHM_ID");
    if (!text) return;
    int id = (int)strtol(text, NULL, 10);
    struct shmid_ds segment;
    if (shmctl(id, IPC_STAT, &segment) != 0 || segment.shm_segsz <= FIRST_EDGE) return;
    uint8_t *map = shmat(id, NULL, 0);
    if ((intptr_t)map == -1) return;
    __afl_area_ptr = map;
    first_edge = FIRST_EDGE;
    edge_count = (uint32_t)(segment.shm_segsz - FIRST_EDGE);
}
