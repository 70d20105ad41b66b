/* A target is what is tested: a driver, one of its devices, settings, and the route by which source reaches it. It may
 * also be a compiler that is run as a command. No driver is ever loaded in this process: each is asked through a
 * worker. choose.h gives the targets that the user's flags name. */
#pragma once

#include "core/check/check.h"
#include "fuzzer/target/driver.h"
#include "fuzzer/target/settings.h"

#include <stdatomic.h>

/* A GPU on which a launch has hung or failed is used no more. */
typedef struct {
    atomic_flag claimed; /* by the first runner to fail, which writes `why` */
    atomic_bool happened;
    char why[256];
} Retirement;

typedef struct Target Target;
struct Target {
    const char *name;     /* short and stable: "pocl3", "rusticl", "pocl7+cbs" */
    const char *label;    /* for titles: "pocl 7.1" */
    const char *spec;     /* what -d takes to find it again; target_spell() adds the settings */
    const char *unusable; /* why, or NULL */

    /* Where it is: */
    const char *icd;          /* the .icd file or vendor library; "" for a compiler */
    unsigned index;           /* among the devices of its ICD */
    const char *remote;       /* the command prefix that starts its worker, or NULL */
    const char *launcher;     /* the program that runs another in the private root that holds it, or NULL */
    const char *installed_as; /* its name in that root's list */
    const char *packages;     /* what that root holds of it, with versions; or NULL */
    const char *command;      /* of a compiler, with {in}, {out} and {options}; else NULL */
    const char *validator;    /* of a compiler: the command for any SPIR-V that it writes, or NULL */

    TargetSettings settings;
    StringList implied;       /* VAR=VALUE that come with `spec`, as for a variant */
    const Target *translator; /* on the SPIR-V route, the compiler that makes the modules; else NULL */
    bool compile_only;        /* it builds cases and runs none, so its `ok` has no results and confirms nothing */

    /* As the worker reports them; the texts are never NULL: */
    const Driver *driver;
    unsigned release; /* 701 for version 7.1 */
    const char *platform, *platform_version, *device_name, *driver_version, *os;
    const char *cpu;         /* of the machine that runs the driver, with its vector extensions */
    const char *library;     /* the vendor library or the compiler, with links resolved */
    const char *il_versions; /* "SPIR-V_1.0 SPIR-V_1.1" */
    /* Every VAR=VALUE that a program must set to meet the same driver: the two lists above, the driver's `needs`, and
     * those of its variables that the worker inherited. */
    StringList environment;
    Needs offers;       /* its features and limits */
    unsigned languages; /* bit N for OpenCL C N.0 */
    bool is_gpu, is_embedded, has_linker;

    bool is_software; /* it claims to be a GPU, but is known to run on the CPU */
    bool is_oracle;
    bool is_wanted; /* false only for an oracle that came unasked, and for further opinions */
    bool is_variant;
    const char *base;          /* of a variant that --variants has added: the name of the target that it varies */
    bool is_derived;           /* its settings have changed since a worker described it */
    bool compiles_each_launch; /* so further inputs cost it as much as further cases */
    Retirement *retirement;    /* shared by all targets on the device */
};
typedef LIST(Target *) TargetList;
typedef LIST(Switch) SwitchList;

/* NULL if the target can run a case with these needs; else what it lacks. */
const char *target_lacks(Arena *arena, const Target *target, const Needs *needs);
/* The build options that the target is sent with this case; "" for none. */
const char *target_build_options(Arena *arena, const Target *target, const Case *c);
/* Whether the target's profile or build options allow more for this case's floats than the plain check does. */
bool target_relaxes(Arena *arena, const Target *target, const Case *c, const Needs *needs);
/* check_case() for that profile and those options. */
void target_check(Arena *arena, const Target *target, const Case *c, CheckOptions options, Check *out);

/* The switches that the target's driver, release and host allow, and that it does not have yet. -cl-opt-disable is the
 * first. */
SwitchList target_switches(Arena *arena, const Target *target);
/* A copy under the same name with one more switch, which replaces an earlier value of its variable. It starts no
 * worker, and is ready for runner_open(). */
Target *target_with(Arena *arena, const Target *target, const char *switch_text);
/* The switch that hands LLVM these options, each written without a dash; NULL if the driver has no way to. With
 * "opt-bisect-limit=N", an outcome's log keeps only the last "BISECT: running pass" line of each step. */
const char *target_llvm_switch(Arena *arena, const Target *target, StringList options);

/* The flags that name the target with all its settings, one word each: -d cbs=pocl7 --env POCL_WORK_GROUP_METHOD=cbs.
 * target_reopen() takes them back. */
StringList target_spell(Arena *arena, const Target *target);

/* The same device of the same library, or the same command, whatever the settings. */
bool target_same_device(const Target *a, const Target *b);
/* The same for a device with its driver's switches, build options and routes, but not for one with other variables. */
uint64_t target_device_hash(const Target *target);
/* Whether the user or a variant gave it any settings. */
bool target_has_settings(const Target *target);
