/* What the parts of the faulty driver share. faulty.c says how to use it. */
#pragma once

#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include "tests/driver/scan.h"

#include <CL/cl_icd.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    size_t size;
    uint8_t bytes[1024];
} KernelArgument;

typedef struct {
    ScannedKernel scanned;
    cl_kernel handle;
    KernelArgument arguments[MOST_ARGUMENTS];
} Kernel;

/* Those of the program that was built last. */
typedef struct {
    Kernel *at;
    size_t count;
    char log[4096]; /* of a build that a fault refused */
    bool poisoned;  /* a kernel with a __constant argument has just run */
    bool failed;    /* the event of the last launch says so */
} Kernels;

typedef struct {
    cl_mem buffer;
    uint8_t *bytes; /* NULL if the argument is no buffer */
    size_t size;
} Snapshot;

typedef struct {
    cl_command_queue queue;
    const Kernel *kernel;
    cl_uint dimensions;
    const size_t *offset, *global, *local;
    Snapshot before[MOST_ARGUMENTS]; /* taken only if a fault will spoil the result */
} Enqueued;

typedef enum {
#define FAULT(id, name, construct) FAULT_##id,
#include "tests/driver/faults.def"
#undef FAULT
    FAULT_COUNT
} Fault;

/* The wrapped driver's own functions. */
extern cl_icd_dispatch real;

/* settings.c */
const char *setting(const char *name, const char *otherwise);
_Noreturn void give_up(const char *why);
bool fault_is_on(Fault fault);
bool fault_strikes(Fault fault, const Kernel *kernel);
bool any_fault_is_on(void);

/* faults.c */
bool faults_at_start(void); /* whether there is a platform */
cl_int faults_at_build(Kernels *kernels);
void faults_at_kernel_creation(const Kernels *kernels);
cl_int faults_before_launch(Kernels *kernels, Enqueued *launch);
void faults_after_launch(Kernels *kernels, Enqueued *launch);

/* scan.c */
void scan_program(const char *source, Kernels *out);
uint64_t scan_peeled_trips(const Enqueued *launch);
/* The caller frees the bytes. */
Snapshot scan_buffer(const Enqueued *launch, size_t argument);
