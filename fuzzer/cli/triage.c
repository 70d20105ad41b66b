#include "fuzzer/cli/triage.h"

Status cli_open_triage(const Invocation *invocation, bool with_others, Triage *out, Error *error) {
    *out = (Triage){.runner_options = invocation->runner, .limits = invocation->read.limits};
    Target *subject = NULL;
    TRY(targets_choose_subject(invocation->arena, &invocation->targets, with_others, &out->targets, &subject, error));
    TRY(runner_open(subject, &invocation->runner, &out->runner, error));
    cli_catch_interrupts();
    return STATUS_OK;
}
