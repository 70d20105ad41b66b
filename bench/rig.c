/* Sets up generators and runners for benchmarks. */
#include "bench/rig.h"

#include "core/base/file.h"
#include "fuzzer/target/choose.h"

#include <stdlib.h>

Status rig_generator(Arena *arena, const char *folder, uint64_t seed, Generator **out, Error *error) {
    StringList paths = {0};
    TRY(folder_list(arena, folder, ".cl", false, &paths, error));
    TRY(generator_new(&(GeneratorOptions){.seed = seed}, out, error));
    for (size_t i = 0; i < paths.count; i++) {
        Case *c = NULL;
        TRY(case_load(arena, paths.at[i], NULL, &c, error));
        TRY(generator_add(*out, c, true, error));
    }
    return STATUS_OK;
}

Status rig_runner(Arena *arena, const char *name, Runner **out, Error *error) {
    TargetChoice choice = {0};
    TargetList targets;
    Target *target = NULL;
    target_choice_add(arena, &choice, "device", name);
    TRY(targets_choose_subject(arena, &choice, false, &targets, &target, error));
    return runner_open(target, &(RunnerOptions){0}, out, error);
}

void rig_turn_on_oclgrind_checks(void) {
    setenv("OCLGRIND_DATA_RACES", "1", true);
    setenv("OCLGRIND_UNINITIALIZED", "1", true);
}
