/* The folder through which the capture layer hands launches to `cldiverge capture`.
 *
 * It holds one table, which every process of the program maps, so that limits and counts hold across forks and outlive
 * a crash. Each other file is a record of protocol frames, named by its number:
 *   N.launch   MESSAGE_KERNEL (the program's working folder), MESSAGE_BUILD, MESSAGE_TRIAL
 *   N.build    the first two alone; it is there only while the driver compiles
 * The layer knows no types. An argument without a value is WIRE_LOCAL, and one that is no known handle WIRE_VALUE. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#define SPOOL_VARIABLE "CLDIVERGE_CAPTURE_SPOOL"
#define SPOOL_TABLE "table"

/* Why a launch has no record. */
typedef enum {
    SKIP_REPEATED,
    SKIP_ENOUGH,
    SKIP_NO_SOURCE,
    SKIP_TOO_LARGE,
    SKIP_SPOOL_FULL,
    SKIP_OVERLAP,
    SKIP_MEMORY_KIND,
    SKIP_UNSET_ARGUMENT,
    SKIP_UNREADABLE,
    SKIP_COUNT,
    SKIP_NONE = SKIP_COUNT,
} Skip;

enum { SPOOL_KERNELS = 4096, SPOOL_LAUNCHES = 1 << 16, SPOOL_NAME = 128, SPOOL_WANTED = 4096 };

typedef struct {
    char name[SPOOL_NAME];
    _Atomic uint64_t recorded, skipped[SKIP_COUNT];
} SpoolKernel;

typedef struct {
    /* Set before the program starts: */
    uint64_t launches_per_kernel, bytes_per_launch, bytes_in_all;
    char wanted[SPOOL_WANTED]; /* ",NAME,NAME,", or "" for every kernel */

    _Atomic uint64_t layers_loaded, records, bytes;
    _Atomic uint64_t overflow; /* launches of kernels that the table has no room for */
    /* Two open-addressed sets of hashes, in which 0 is free. */
    _Atomic uint64_t kernel_keys[SPOOL_KERNELS], launch_keys[SPOOL_LAUNCHES];
    SpoolKernel kernels[SPOOL_KERNELS]; /* in step with their keys */
} SpoolTable;
