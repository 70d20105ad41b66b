/* cldiverge reduce: the smallest case that still fails in the same way on one device. */
#include "core/base/clock.h"
#include "core/base/file.h"
#include "fuzzer/cli/inputs.h"
#include "fuzzer/cli/triage.h"

#include <stdio.h>

typedef struct {
    const char *output;
    double time;
} Settings;

typedef struct {
    double started, last_shown;
} Progress;

static void show_progress(void *context, const Case *best, size_t lines, size_t candidates) {
    (void)best;
    Progress *progress = context;
    if (clock_now() - progress->last_shown < 1) return;
    progress->last_shown = clock_now();
    fprintf(stderr, "%4.0f s: %zu lines after %zu candidates\n", clock_now() - progress->started, lines, candidates);
}

static void print_next_command(const Invocation *invocation, const Target *target) {
    Arena *arena = invocation->arena;
    StringList words = cli_target_words(invocation, arena, target);
    list_push(arena, &words, "-o");
    list_push(arena, &words, "report");
    const Invocation reduced = {.read.limits = invocation->read.limits}; /* the case needs no -I, -D or --kernel now */
    printf("  To write it up: %s\n",
           cli_command_line(&reduced, arena, "report", ((const Settings *)invocation->settings)->output, words));
}

static ExitStatus save(const Invocation *invocation, const Target *target, const Finding *finding) {
    const Settings *settings = invocation->settings;
    Arena *arena = invocation->arena;
    const char *title = printable(arena, finding->title);
    Case *c = case_clone(arena, finding->c);
    /* The full stop keeps a backslash at the end of the title from swallowing the next line. */
    c->comment = string_format(arena, "// %s.\n", title);
    Error error;
    if (output_write(&invocation->output, settings->output, string_bytes(case_print(arena, c)), &error) != STATUS_OK) {
        fputs(case_print(arena, c), stdout);
        return cli_error("%s; the reduced case went to standard output instead", error.text);
    }
    if (invocation->json) {
        cli_print_json(json_pack("{s:s, s:s, s:s, s:s, s:b, s:i, s:i}", "case", printable(arena, settings->output),
                                 "device", finding->target, "verdict", verdict_name(finding->verdict), "title", title,
                                 "finished", finding->reduced, "failures", (int)finding->failures, "runs",
                                 (int)finding->runs));
        return EXIT_CLEAN;
    }
    printf("%s\n", title);
    if (finding->failures < finding->runs)
        printf("It comes and goes: %u of %u runs failed.\n", finding->failures, finding->runs);
    printf("Wrote %s%s.\n", printable(arena, settings->output),
           finding->reduced ? "" : ", the smallest case so far; reduce that again to go on");
    print_next_command(invocation, target);
    return EXIT_CLEAN;
}

static ExitStatus reduce_on(const Invocation *invocation, Triage triage, const Failure *failure) {
    const Settings *settings = invocation->settings;
    Progress progress = {.started = clock_now()};
    triage.no_experiments = true;
    triage.seconds = settings->time;
    triage.improved = show_progress;
    triage.context = &progress;
    TriageResult result;
    Error error;
    Status status = triage_failure(invocation->arena, &triage, (FindingList){0}, failure, &result, &error);
    if (result.finding.c) {
        ExitStatus saved = save(invocation, runner_target(triage.runner), &result.finding);
        return status == STATUS_OK || status == STATUS_INTERRUPTED ? saved : cli_error("%s", error.text);
    }
    if (status != STATUS_OK) return cli_error("%s", error.text);
    return cli_error("%s: nothing to reduce on %s: %s", failure->trial.c->path, runner_target(triage.runner)->name,
                     result.why);
}

static ExitStatus run_reduce(const Invocation *invocation) {
    const Settings *settings = invocation->settings;
    Arena *arena = invocation->arena;
    if (target_choice_count(&invocation->targets) != 1)
        return cli_error("reduce needs one -d DEV: the device that fails");
    if (file_is_folder(settings->output) || !file_is_folder(path_folder(arena, settings->output)))
        return cli_error("cannot write %s: -o names a file in an existing folder", settings->output);
    Error error;
    if (output_check(&invocation->output, settings->output, &error) != STATUS_OK) return cli_error("%s", error.text);

    Case *c = NULL;
    Check check;
    ExitStatus loaded = cli_load_failing(invocation, "only a defined case can be reduced", &c, &check);
    if (loaded != EXIT_CLEAN) return loaded;

    Triage triage;
    if (cli_open_triage(invocation, false, &triage, &error) != STATUS_OK) return cli_error("%s", error.text);
    ExitStatus status = reduce_on(invocation, triage, &(Failure){.trial = {c, &check}});
    runner_close(triage.runner);
    return status;
}

static const Flag flags[] = {
    {"output", 'o', FLAG_STRING, offsetof(Settings, output), "OUT.cl", "where to write the reduced case", true},
    {"time", 0, FLAG_DURATION, offsetof(Settings, time), "TIME", "stop after this long, with the smallest case so far",
     false},
    {0},
};

const Command command_reduce = {
    .name = "reduce",
    .operands = "CASE",
    .summary = "minimise a case that fails on a device",
    .least_operands = 1,
    .most_operands = 1,
    .takes = TAKES_JSON | TAKES_TARGETS | TAKES_CASES | TAKES_OWN,
    .flags = flags,
    .settings_size = sizeof(Settings),
    .run = run_reduce,
};
