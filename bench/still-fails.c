/* The interestingness test that C-Vise gets in reduce.sh: the case is defined, and one driver gives this verdict.
 * It asks no other driver and runs nothing that the checker refuses, so that C-Vise pays only what it must.
 * If the case fails it prints the number of lines that our printer needs for it. */
#include "core/lang/print.h"
#include "fuzzer/target/probe.h"
#include "fuzzer/target/runner.h"

#include <stdio.h>

enum { TIMEOUT = 5, MOST_STEPS = 1000000 };

typedef struct {
    Arena arena;
    const char *icd, *verdict, *path;
    Error error;
} Test;

static Status run_on_driver(Test *test, const Trial *trial, Outcome *outcome) {
    Target target = {.icd = test->icd};
    probe_targets(&test->arena, (TargetList){.at = &(Target *){&target}, .count = 1});

    Runner *runner = NULL;
    TRY(runner_open(&target, &(RunnerOptions){.timeout = TIMEOUT}, &runner, &test->error));
    Status status = runner_run(runner, &test->arena, trial, 1, &(RunOptions){.own_text = true}, outcome, &test->error);
    runner_close(runner);
    return status;
}

static Status run_test(void *context) {
    Test *test = context;
    Case *c = NULL;
    TRY(case_load(&test->arena, test->path, NULL, &c, &test->error));
    CheckOptions options = {.limits = DEFAULT_LIMITS};
    options.limits.steps = MOST_STEPS;
    Check check;
    check_case(&test->arena, c, &options, &check);
    if (check.verdict != CHECK_DEFINED) return fail(&test->error, STATUS_INVALID, "%s", check.problem.message);

    Outcome outcome;
    TRY(run_on_driver(test, &(Trial){c, &check}, &outcome));
    if (!string_equal(verdict_name(outcome.verdict), test->verdict))
        return fail(&test->error, STATUS_INVALID, "the verdict is %s", verdict_name(outcome.verdict));
    Text text = {.arena = &test->arena};
    print_program(&text, c->program, (PrintOptions){0});
    printf("%zu\n", string_split(&test->arena, text_string(&text), "\n").count);
    return STATUS_OK;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fprintf(stderr, "usage: %s ICD VERDICT CASE\n", argv[0]);
        return 2;
    }
    Test test = {.icd = argv[1], .verdict = argv[2], .path = argv[3]};
    Status status = arena_try(run_test, &test, &test.error);
    if (status != STATUS_OK) fprintf(stderr, "%s\n", test.error.text);
    arena_free(&test.arena);
    return status != STATUS_OK;
}
