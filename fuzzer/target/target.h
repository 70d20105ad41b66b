/* Finding OpenCL devices. No driver is ever loaded in this process: each is asked through a worker. */
#pragma once

#include "core/check/check.h"

#include <stdatomic.h>

typedef struct {
    const char *name;     /* short and stable: "pocl3", "rusticl", "intel" */
    const char *label;    /* for titles: "pocl 7.1" */
    const char *spec;     /* what -d takes to find it again: its name, or the path or command that the user gave */
    const char *icd;      /* the .icd file or vendor library */
    const char *remote;   /* the command prefix that starts its worker, or NULL */
    const char *unusable; /* why, or NULL */
    /* As the worker reports them: */
    const char *platform, *platform_version, *device_name, *driver_version, *os;
    const char *library; /* the vendor library that was loaded, with links resolved */
    unsigned index;      /* among the devices of its ICD */
    bool is_pocl, is_oclgrind, is_gpu;
    bool is_oracle;
    bool compiles_each_launch; /* so further inputs cost it as much as further cases */
    Needs offers;              /* its features and limits */
    StringList environment;    /* NAME=VALUE settings without which the device does not appear */
    atomic_bool *wedged;       /* shared by its runners: it is a GPU, and a launch has hung or failed on it */
} Target;
typedef LIST(Target *) TargetList;

typedef struct {
    StringList wanted;  /* -d; none means all */
    const char *oracle; /* --oracle, or NULL */
} TargetChoice;

#define DEVICES_INSTALL_ORACLE                                                                                         \
    "install it (`apt install pocl-opencl-icd`, or `make drivers`), or give its .icd file with --oracle"
#define DEVICES_INSTALL_OTHERS                                                                                         \
    "install one (`apt install mesa-opencl-icd oclgrind`, `make drivers`, or your GPU's OpenCL driver)"

/* Every device that is installed or wanted, unusable ones too. */
Status targets_list(Arena *arena, const TargetChoice *choice, TargetList *out, Error *error);
/* The usable devices to run on: the oracle first, then the wanted ones. An error says what to install. */
Status targets_choose(Arena *arena, const TargetChoice *choice, TargetList *out, Error *error);
/* The same, followed by all other usable devices if `all`. `first` is that of the first -d, else the oracle. */
Status targets_choose_subject(Arena *arena, const TargetChoice *choice, bool all, TargetList *out, Target **first,
                              Error *error);
/* NULL if the device can run a case with these needs; else what it lacks. */
const char *target_lacks(Arena *arena, const Target *target, const Needs *needs);
