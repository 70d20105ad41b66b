/* cldiverge-harness: the target that afl-fuzz runs. A failure on any device is a crash; an input that the checker does
 * not admit is not. Run by hand, it prints the verdicts. */
#include "core/base/thread.h"
#include "fuzzer/afl/choice.h"
#include "fuzzer/afl/harness/server.h"
#include "fuzzer/afl/harness/session.h"
#include "fuzzer/cli/command.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>

typedef struct {
    const char *counts;
} Settings;

typedef struct {
    char **words;
    Arena arena;
    Invocation invocation;
    CoverageMap map;
    Bench bench;
    const char *path; /* NULL for standard input */
    ExitStatus exit;
    Error error;
} Harness;

static const Flag flags[] = {
    {"counts", 0, FLAG_STRING, offsetof(Settings, counts), "FILE", "keep the numbers of executions here, as JSON",
     false},
    {0},
};

static const Command command = {
    .name = "harness",
    .operands = "[CASE]",
    .summary = "the target for afl-fuzz: run a case, from the file or standard input, on the devices",
    .most_operands = 1,
    .takes = TAKES_DEVICES | TAKES_CASES,
    .flags = flags,
    .settings_size = sizeof(Settings),
};

static ExitStatus print_verdicts(Arena *arena, RunnerList runners, const Execution *execution) {
    if (!execution->c) return cli_error("%s", execution->why.text);
    if (!execution->outcomes) {
        puts(cli_explain_problem(arena, execution->c, &execution->check));
        return cli_exit_for_check(execution->c, &execution->check);
    }
    for (size_t i = 0; i < runners.count; i++) {
        const Outcome *outcome = &execution->outcomes[i];
        printf("%s: %s%s%s\n", runner_device(runners.at[i])->name, verdict_name(outcome->verdict),
               *outcome->detail ? ": " : "", printable(arena, outcome->detail));
    }
    return execution->failed ? EXIT_FINDING : EXIT_CLEAN;
}

static Status run_once(void *context) {
    Harness *harness = context;
    Arena *arena = &harness->arena;
    Bytes input;
    Execution execution;
    TRY(session_read_input(arena, &harness->bench, harness->path, &input, &harness->error));
    TRY(execution_run(arena, &harness->bench, harness->path ? harness->path : "input.cl", input, &execution,
                      &harness->error));
    harness->exit = print_verdicts(arena, harness->bench.runners, &execution);
    return STATUS_OK;
}

static Status start(void *context) {
    Harness *harness = context;
    Invocation *invocation = &harness->invocation;
    Error *error = &harness->error;
    if (!cli_parse(&harness->arena, &command, "cldiverge-harness", harness->words, invocation, &harness->exit))
        return STATUS_OK;
    harness->path = invocation->operands.count ? invocation->operands.at[0] : NULL;
    harness->bench = (Bench){.read = &invocation->read, .map = &harness->map};
    TRY(afl_check_choice(error));
    TRY(coverage_map_attach(&harness->map, error));
    if (harness->map.bytes) prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* This asks each driver about itself. The workers that stay start with the first input, after any fork. */
    TRY(cli_open_runners(invocation, &harness->bench.runners, error));
    coverage_map_fit(&harness->map);

    const Settings *settings = invocation->settings;
    if (harness->map.bytes && server_is_wanted())
        return session_serve(&harness->bench, harness->path, settings->counts, error);
    Thread thread = {.work = run_once, .context = harness, .error = error};
    TRY(thread_start(&thread, &invocation->read.limits, error));
    return thread_join(&thread);
}

int main(int argc, char **argv) {
    Harness harness = {.words = argv + (argc > 0)};
    if (arena_try(start, &harness, &harness.error) != STATUS_OK) harness.exit = cli_error("%s", harness.error.text);
    cli_close_runners(harness.bench.runners);
    arena_free(&harness.arena);
    (void)fflush(stdout);
    /* afl-showmap runs a single input without the fork server, and looks at how the process ends. */
    if (harness.map.bytes && harness.exit == EXIT_FINDING) abort();
    return (int)harness.exit;
}
