/* A runner for each chosen target. */
#include "fuzzer/target/runner.h"

Status runners_open(Arena *arena, TargetList targets, const RunnerOptions *options, RunnerList *out, Error *error) {
    *out = (RunnerList){0};
    for (size_t i = 0; i < targets.count; i++) {
        Runner *runner = NULL;
        Status status = runner_open(targets.at[i], options, &runner, error);
        if (status != STATUS_OK) {
            runners_close(*out);
            *out = (RunnerList){0};
            return status;
        }
        list_push(arena, out, runner);
    }
    return STATUS_OK;
}

void runners_close(RunnerList runners) {
    for (size_t i = 0; i < runners.count; i++) runner_close(runners.at[i]);
}
