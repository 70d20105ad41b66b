/* The runners that -d and --oracle ask for. */
#include "fuzzer/cli/command.h"

Status cli_open_subject(const Invocation *invocation, bool all, RunnerList *out, Runner **subject, Error *error) {
    TargetList targets;
    Target *first;
    TRY(targets_choose_subject(invocation->arena, &invocation->targets, all, &targets, &first, error));
    TRY(runners_open(invocation->arena, targets, &invocation->runner, out, error));
    for (size_t i = 0; i < targets.count; i++)
        if (targets.at[i] == first) *subject = out->at[i];
    return STATUS_OK;
}
