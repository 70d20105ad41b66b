#include "fuzzer/cli/triage.h"

#include "fuzzer/triage/dormant.h"

/* Where the targets cannot be used, the checker's refusal says enough. */
static bool fails_to_build(const Invocation *invocation, const Trial *trial) {
    TargetList targets;
    Target *subject = NULL;
    Runner *runner = NULL;
    Outcome outcome;
    Error error;
    if (targets_choose_subject(invocation->arena, &invocation->targets, false, &targets, &subject, &error) != STATUS_OK)
        return false;
    Target compiler = *subject;
    compiler.compile_only = true;
    if (runner_open(&compiler, &invocation->runner, &runner, &error) != STATUS_OK) return false;
    Status status = runner_run(runner, invocation->arena, trial, 1, NULL, &outcome, &error);
    runner_close(runner);
    return status == STATUS_OK && verdict_is_failure(outcome.verdict);
}

ExitStatus cli_load_failing(const Invocation *invocation, const char *refusal, Case **out, Check *traced) {
    Arena *arena = invocation->arena;
    Error error;
    if (cli_load_case(invocation, arena, invocation->operands.at[0], out, &error) != STATUS_OK)
        return cli_error("%s", error.text);
    CheckOptions options = {.limits = invocation->read.limits, .trace = true};
    check_case(arena, *out, &options, traced);
    if (traced->verdict == CHECK_DEFINED) return EXIT_CLEAN;

    Case *dormant =
        check_user_verdict(*out, traced) == CHECK_NOT_COMPARABLE && (*out)->program ? dormant_case(arena, *out) : NULL;
    Check check = {.verdict = CHECK_UNSUPPORTED};
    if (dormant) check_case(arena, dormant, &options, &check);
    if (check.verdict != CHECK_DEFINED || !fails_to_build(invocation, &(Trial){dormant, &check})) {
        cli_error("%s\n%s", refusal, check_describe_problem(arena, *out, traced));
        return check_exit_status(*out, traced);
    }
    cli_error("the case is not comparable, but it fails before any launch. Its kernels get a parameter `wanted`, which "
              "is 0, so that they are compiled and do not run.");
    *out = dormant;
    *traced = check;
    return EXIT_CLEAN;
}

Status cli_open_triage(const Invocation *invocation, bool with_others, Triage *out, Error *error) {
    *out = (Triage){.runner_options = invocation->runner, .limits = invocation->read.limits};
    Target *subject = NULL;
    TRY(targets_choose_subject(invocation->arena, &invocation->targets, with_others, &out->targets, &subject, error));
    TRY(runner_open(subject, &invocation->runner, &out->runner, error));
    cli_catch_interrupts();
    return STATUS_OK;
}
