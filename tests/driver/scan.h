/* What the faulty driver and its scanner say to each other. The scanner is a process of its own, because libclang
 * and a driver's LLVM do not belong in one.
 *
 *     'P', a size_t, the source      answer: a size_t count, and that many ScannedKernels
 *     'L', a ScannedLaunch, then each argument as a size_t and its bytes (a buffer's contents; none for local memory)
 *                                    answer: a uint64_t, the trips that the kernel's peeled loop makes in this launch
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* clang-format off */
#define CONSTRUCTS(X) \
    X(ANY, "any") \
    X(CONSTANT_ARGUMENT, "constant-argument") /* a pointer parameter into __constant */ \
    X(PEELED_LOOP, "peeled-loop")             /* a statement of a loop's body also stands before the loop */ \
    X(VLOAD_HISTOGRAM, "vload-histogram")     /* a loop holds vload4 and increments an array's element */ \
    X(GROUP_ID_INDEX, "group-id-index")       /* get_group_id() * n + get_local_id() */ \
    X(NARROW_STORE, "narrow-store")           /* a store of 8 or 16 bits to __global */ \
    X(DO_LOOP, "do-loop") \
    X(DO_LOOP_AND_MAD24, "do-loop-and-mad24") \
    X(BARRIER, "barrier")
/* clang-format on */

typedef enum {
#define X(id, name) CONSTRUCT_##id,
    CONSTRUCTS(X)
#undef X
        CONSTRUCT_COUNT
} Construct;

enum { MOST_ARGUMENTS = 32, LONGEST_NAME = 128 };

typedef enum { PARAMETER_NONE, PARAMETER_BUFFER, PARAMETER_LOCAL, PARAMETER_VALUE, PARAMETER_OPAQUE } ParameterKind;

typedef struct {
    char name[LONGEST_NAME];
    unsigned constructs; /* bit (1 << Construct) for each that it has */
    ParameterKind parameters[MOST_ARGUMENTS];
} ScannedKernel;

typedef struct {
    char kernel[LONGEST_NAME];
    unsigned dimensions;
    size_t global[3], local[3], offset[3]; /* local is 0 if the driver picks it */
} ScannedLaunch;
