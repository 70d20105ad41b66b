/* All that is particular to one driver is a row in driver.c. Other code asks the row, and never which driver it is.
 *
 * A *switch* is text as a user would type it: "VAR=VALUE" for the environment, or a build option, which starts with a
 * dash. A *release* is 100 * major + minor of the driver's version, such as 701 for POCL 7.1. */
#pragma once

#include "core/base/text.h"

enum { ROW_LIST = 10 }; /* the capacity of a list in a row; a zeroed entry ends it */

typedef struct {
    const char *text;
    const char *variant;      /* --variants adds a target with this switch, called DRIVER+variant; or NULL */
    bool cures;               /* worth trying on a failure, since it turns off or replaces one part of the compiler */
    bool picks_cpu;           /* it has the driver compile for another CPU than the host's */
    const char *optimisation; /* if all that it does is to turn one small optimisation off or on, its name; else NULL */
    unsigned since;           /* the first release that has it */
    const char *cpu_feature;  /* what the host needs to run the code, such as "avx2"; or NULL */
} Switch;

typedef enum {
    NAMED_PLAINLY,    /* "rusticl" */
    NAMED_BY_MAJOR,   /* "pocl7" */
    NAMED_BY_OLD_YEAR /* "intel" from `current_since` on, and "intel22" before */
} Naming;

typedef struct {
    /* How it is recognised and named: */
    const char *family;   /* "pocl"; NULL in the row for any other driver, which is named after its platform */
    const char *platform; /* how CL_PLATFORM_NAME starts */
    bool gpus_only;       /* the row is for the platform's GPUs, and a later row for its other devices */
    Naming naming;
    unsigned current_since;
    /* For a driver that registers no ICD: where its library may be, and the program that runs others on it. */
    const char *libraries[ROW_LIST];
    const char *wrapper;

    /* Its environment: */
    const char *variables[ROW_LIST];  /* how the names of its variables start; inherited ones go into reports */
    const char *needs[ROW_LIST];      /* VAR=VALUE without which no device appears; a user's own value wins */
    const char *caches_off[ROW_LIST]; /* VAR=VALUE that keep any program from getting a cached build */
    const char *in_worker[ROW_LIST];  /* VAR=VALUE that a worker sets after those; see WireSetup for the placeholders */

    /* Its quirks: */
    bool can_be_oracle;
    bool trusted_unoptimised; /* it fails on much optimised code, so ask its opinion with -cl-opt-disable */
    bool flush_waits; /* clFlush runs the queue to its end, so it never returns while a user event holds a command */
    const char *sub_group_size_variable;  /* VAR=; while it is set, a kernel may not ask for a size. Or NULL. */
    unsigned compiles_each_launch_before; /* a release */
    struct {
        const char *device; /* is in the names of the devices that have this limit; NULL if none has */
        uint64_t trips;     /* of all loops in one work-item, after which they silently end */
        const char *source;
    } loop_limit;

    /* Experiments: */
    Switch switches[ROW_LIST];
    struct {
        const char *variable; /* takes options for LLVM, such as opt-bisect-limit=N; NULL if there is none */
        const char *dash, *separator;
        unsigned since;
    } llvm;
    struct {
        const char *switches[ROW_LIST]; /* make it leave its IR or assembly in files; none if it cannot */
        const char *endings[ROW_LIST];  /* of those files' names */
        const char *what;               /* "LLVM bitcode" */
    } dump;
} Driver;

/* The row for a device. Never NULL: the last row takes any platform. */
const Driver *driver_of(const char *platform, bool is_gpu);
/* The rows in order, then NULL. */
const Driver *driver_at(size_t index);
/* One of a row's lists of strings. */
StringList driver_list(const char *const list[ROW_LIST]);
