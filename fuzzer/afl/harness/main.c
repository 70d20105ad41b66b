/* cldiverge-harness: the target that afl-fuzz runs. A failure on any device is a crash; an input that the checker does
 * not admit is not. Run by hand, it prints the verdicts. */
#include "core/base/printable.h"
#include "core/base/thread.h"
#include "core/case/flags.h"
#include "core/check/describe.h"
#include "fuzzer/afl/choice.h"
#include "fuzzer/afl/harness/server.h"
#include "fuzzer/afl/harness/session.h"
#include "fuzzer/afl/upcoming.h"
#include "fuzzer/target/flags.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>

typedef struct {
    char **words;
    Arena arena;
    const char *counts_path;
    TargetChoice targets;
    RunnerOptions runner;
    ReadOptions read;
    CoverageMap map;
    Executor executor;
    const char *path; /* NULL for standard input */
    ExitStatus exit;
    Error error;
} Harness;

static const Flag flags[] = {
    {"counts", 0, FLAG_STRING, offsetof(Harness, counts_path), "FILE", "keep the numbers of executions here, as JSON",
     false},
    {0},
};

static Status read_flags(Harness *harness, CommandLine *out) {
    Arena *arena = &harness->arena;
    CommandSyntax syntax = {
        .program = "cldiverge-harness",
        .operands = "[CASE]",
        .summary = "the target for afl-fuzz: run a case, from the file or standard input, on the devices",
        .most_operands = 1,
    };
    list_push(arena, &syntax.groups, (FlagGroup){flags, harness});
    list_push(arena, &syntax.groups, (FlagGroup){target_flags, &harness->targets});
    list_push(arena, &syntax.groups, (FlagGroup){runner_flags, &harness->runner});
    list_push(arena, &syntax.groups, (FlagGroup){case_flags, &harness->read});
    return flags_parse(arena, &syntax, harness->words, out, &harness->error);
}

static ExitStatus print_verdicts(Arena *arena, RunnerList runners, const Execution *execution) {
    if (!execution->outcomes) {
        puts(check_describe_problem(arena, execution->c, &execution->check));
        return check_exit_status(execution->c, &execution->check);
    }
    for (size_t i = 0; i < runners.count; i++) {
        const Outcome *outcome = &execution->outcomes[i];
        printf("%s: %s%s%s\n", runner_target(runners.at[i])->name, verdict_name(outcome->verdict),
               *outcome->detail ? ": " : "", printable(arena, outcome->detail));
    }
    return execution->failed ? EXIT_FINDING : EXIT_CLEAN;
}

static Status run_once(void *context) {
    Harness *harness = context;
    Arena *arena = &harness->arena;
    Execution execution = {0};
    TRY(session_read_input(arena, &harness->executor, harness->path, &execution.input, &harness->error));
    TRY(executions_run(arena, &harness->executor, harness->path ? harness->path : "input.cl", &execution, 1,
                       &harness->error));
    execution_mark(arena, &harness->executor, &execution);
    if (!execution.c) return fail(&harness->error, STATUS_INVALID, "%s", execution.why.text);
    harness->exit = print_verdicts(arena, harness->executor.runners, &execution);
    return STATUS_OK;
}

static Status start(void *context) {
    Harness *harness = context;
    Error *error = &harness->error;
    CommandLine line;
    TRY(read_flags(harness, &line));
    if (line.answer) {
        (void)fputs(line.answer, stdout);
        return STATUS_OK;
    }
    harness->path = line.operands.count ? line.operands.at[0] : NULL;
    harness->executor = (Executor){.read = &harness->read, .map = &harness->map};
    int upcoming = upcoming_attach();
    TRY(afl_check_choice(error));
    TRY(coverage_map_attach(&harness->map, error));
    if (harness->map.bytes) prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* This asks each driver about itself. The workers that stay start with the first input, after any fork. */
    TargetList targets;
    const char *notice;
    TRY(targets_choose_for_fuzzing(&harness->arena, &harness->targets, &targets, &notice, error));
    if (notice) (void)fprintf(stderr, "%s\n", printable(&harness->arena, notice));
    TRY(runners_open(&harness->arena, targets, &harness->runner, &harness->executor.runners, error));
    coverage_map_fit(&harness->map);

    if (harness->map.bytes && server_is_wanted())
        return session_serve(&harness->executor, harness->path, harness->counts_path, upcoming, error);
    Thread thread = {.work = run_once, .context = harness, .error = error};
    TRY(thread_start(&thread, &harness->read.limits, error));
    return thread_join(&thread);
}

int main(int argc, char **argv) {
    Harness harness = {.words = argv + (argc > 0), .read.limits = DEFAULT_LIMITS};
    if (arena_try(start, &harness, &harness.error) != STATUS_OK) {
        (void)fprintf(stderr, "cldiverge-harness: %s\n", printable(&harness.arena, harness.error.text));
        harness.exit = EXIT_USAGE;
    }
    runners_close(harness.executor.runners);
    arena_free(&harness.arena);
    (void)fflush(stdout);
    /* afl-showmap runs a single input without the fork server, and looks at how the process ends. */
    if (harness.map.bytes && harness.exit == EXIT_FINDING) abort();
    return (int)harness.exit;
}
