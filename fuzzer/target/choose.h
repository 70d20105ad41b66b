/* From the user's flags to targets that have been opened once, have unique names, and are known to work. */
#pragma once

#include "core/base/flags.h"
#include "fuzzer/target/target.h"

/* The values of `target_flags`. */
typedef struct {
    FlagUses wanted;            /* -d and --compiler, each followed by its settings; none means all devices */
    const char *oracle;         /* --oracle, or NULL */
    const char *spirv_compiler; /* --spirv-compiler, or NULL */
    bool variants;
} TargetChoice;

#define DEVICES_INSTALL_ORACLE                                                                                         \
    "install it (`apt install pocl-opencl-icd`, or `make drivers`), or give its .icd file with --oracle"
#define DEVICES_INSTALL_OTHERS                                                                                         \
    "install one (`apt install mesa-opencl-icd oclgrind`, `make drivers`, or your GPU's OpenCL driver)"

/* As if the flag had been given: target_choice_add(arena, &choice, "device", "pocl7"). */
void target_choice_add(Arena *arena, TargetChoice *choice, const char *flag, const char *value);
/* How many times -d and --compiler were given. */
size_t target_choice_count(const TargetChoice *choice);

/* Every target that is installed or wanted, unusable ones too. */
Status targets_list(Arena *arena, const TargetChoice *choice, TargetList *out, Error *error);
/* The targets to run on: the oracle first, then the wanted ones. If none is wanted, then every usable device that can
 * run a case. An error says what to install. */
Status targets_choose(Arena *arena, const TargetChoice *choice, TargetList *out, Error *error);
/* The same for mutants, which can take down a GPU and the desktop on it: a GPU is left out unless it is wanted.
 * `notice` is then one line for the user that says so, and otherwise NULL. */
Status targets_choose_for_fuzzing(Arena *arena, const TargetChoice *choice, TargetList *out, const char **notice,
                                  Error *error);
/* The oracle and the wanted targets. If `all`, the other usable devices follow, but no GPU and no compile-only target.
 * `first` is that of the first -d, else the oracle. */
Status targets_choose_subject(Arena *arena, const TargetChoice *choice, bool all, TargetList *out, Target **first,
                              Error *error);
/* The target that target_spell() gave these words for, when it was called `name`. The words may name any command or
 * library, so they deserve the trust of a command line. */
Status target_reopen(Arena *arena, const char *name, StringList words, Target **out, Error *error);
