/* How much a campaign costs beyond compiling: runs one, then runs the very same cases in ideal batches, and a sample
 * of them with a new process for each case and device. All but the scaling is CPU time, with driver caches off.
 *
 * Usage: speed FOLDER CASES [DEVICE...] [-- FLAGS FOR FUZZ] */
#include "core/base/clock.h"
#include "core/base/file.h"
#include "fuzzer/target/choose.h"
#include "fuzzer/target/resources.h"
#include "fuzzer/target/runner.h"

#include <fcntl.h>
#include <jansson.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { IDEAL_BATCH = 32, SAMPLE = 12 };

typedef struct {
    Arena arena;
    Error error;
    const char *folder, *cases;
    TargetChoice choice;
    StringList flags;
} Bench;

typedef struct {
    double wall, cpu, driver_cpu, comparing_cpu, cases, median_lines;
    const char *digest;
} Campaign;

/* Of one device, in CPU seconds a case. */
typedef struct {
    double ideal;
    double process; /* what a process and a program of its own add */
} Costs;

static void keep_to_cores(int count) {
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    for (size_t core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &cores) && count-- <= 0) CPU_CLR(core, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

static Status run_on_cores(StringList words, int cores, const char *output, Campaign *out, Error *error) {
    double start = clock_now();
    pid_t child = fork();
    if (child == 0) {
        keep_to_cores(cores);
        dup2(creat(output, 0666), STDOUT_FILENO);
        execv(words.at[0], (char *const *)words.at);
        _exit(127);
    }
    int status;
    struct rusage used;
    if (child < 0 || wait4(child, &status, 0, &used) < 0) return fail_errno(error, "cannot run %s", words.at[0]);
    if (!WIFEXITED(status) || WEXITSTATUS(status) > 1) return fail(error, STATUS_SYSTEM, "the campaign failed");
    out->wall = clock_now() - start;
    out->cpu = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
               (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
    return STATUS_OK;
}

static Status read_summary(Bench *b, const char *path, Campaign *out) {
    Bytes text;
    TRY(file_read(&b->arena, path, SIZE_MAX, &text, &b->error));
    StringList lines = string_split(&b->arena, (const char *)text.at, "\n");
    json_t *summary = lines.count ? json_loads(lines.at[lines.count - 1], 0, NULL) : NULL;
    bool whole = json_unpack(summary, "{s:F, s:F, s:F, s:F, s:s}", "cases", &out->cases, "comparing_cpu_seconds",
                             &out->comparing_cpu, "driver_cpu_seconds", &out->driver_cpu, "median_lines",
                             &out->median_lines, "digest", &out->digest) == 0;
    if (whole) out->digest = string_copy(&b->arena, out->digest);
    json_decref(summary);
    return whole && out->cases > 0 ? STATUS_OK : fail(&b->error, STATUS_INVALID, "%s ends in no summary", path);
}

static Status run_campaign(Bench *b, int jobs, Campaign *out) {
    Arena *arena = &b->arena;
    const char *program = NULL, *seeds = NULL, *folder = string_format(arena, "%s/j%d", b->folder, jobs);
    TRY(resource_program(arena, "cldiverge", &program, &b->error));
    seeds = path_join(arena, path_folder(arena, program), "seeds");
    const char *fixed[] = {program,
                           "fuzz",
                           seeds,
                           "-o",
                           folder,
                           "--seed",
                           "1",
                           "--cases",
                           b->cases,
                           "--no-reduce",
                           "--json",
                           "-j",
                           string_format(arena, "%d", jobs),
                           "--keep-cases",
                           string_format(arena, "%s-cases", folder)};
    StringList words = {0};
    for (size_t i = 0; i < COUNT_OF(fixed); i++) list_push(arena, &words, fixed[i]);
    for (size_t i = 0; i < b->choice.wanted.count; i++) {
        list_push(arena, &words, "-d");
        list_push(arena, &words, b->choice.wanted.at[i].value);
    }
    for (size_t i = 0; i < b->flags.count; i++) list_push(arena, &words, b->flags.at[i]);
    list_push(arena, &words, NULL);
    const char *output = string_format(arena, "%s.json", folder);
    TRY(run_on_cores(words, jobs, output, out, &b->error));
    return read_summary(b, output, out);
}

static Status load_trials(Bench *b, TrialList *trials) {
    StringList paths = {0};
    TRY(folder_list(&b->arena, path_join(&b->arena, b->folder, "j1-cases"), ".cl", false, &paths, &b->error));
    for (size_t i = 0; i < paths.count; i++) {
        Case *c = NULL;
        TRY(case_load(&b->arena, paths.at[i], NULL, &c, &b->error));
        Check *check = NEW(&b->arena, Check);
        check_case(&b->arena, c, &(CheckOptions){.limits = DEFAULT_LIMITS}, check);
        list_push(&b->arena, trials, (Trial){c, check});
    }
    return trials->count ? STATUS_OK : fail(&b->error, STATUS_INVALID, "the campaign kept no cases");
}

static bool spoils_batch(const Outcome *outcome) {
    return verdict_is_failure(outcome->verdict) && outcome->verdict != VERDICT_WRONG_RESULT;
}

static size_t count_spoilers(const Outcome *outcomes, size_t count) {
    size_t spoilers = 0;
    for (size_t i = 0; i < count; i++) spoilers += spoils_batch(&outcomes[i]);
    return spoilers;
}

/* Appends the trials with their outcomes. A case that costs a rebuild or a restart is no part of an ideal batch. */
static Status run_ideal_batch(Bench *b, Runner *runner, TrialList batch, TrialList *sound, Outcome *outcomes) {
    const RunOptions together = {.together = true};
    size_t start = sound->count;
    outcomes += start;
    TRY(runner_run(runner, &b->arena, batch.at, batch.count, &together, outcomes, &b->error));
    bool spoiled = count_spoilers(outcomes, batch.count);
    if (spoiled) TRY(runner_run(runner, &b->arena, batch.at, batch.count, NULL, outcomes, &b->error));
    for (size_t i = 0; i < batch.count; i++)
        if (!spoils_batch(&outcomes[i])) list_push(&b->arena, sound, batch.at[i]);
    if (!spoiled || sound->count == start) return STATUS_OK;
    return runner_run(runner, &b->arena, sound->at + start, sound->count - start, &together, outcomes, &b->error);
}

static Status measure_runner(Bench *b, Runner *runner, TrialList trials, Costs *costs) {
    /* The ideal leaves out the driver's start. */
    Outcome alone, *outcomes = NEW_ARRAY(&b->arena, Outcome, trials.count);
    TRY(runner_run(runner, &b->arena, trials.at, trials.count < 2 ? 1 : 2, NULL, outcomes, &b->error));
    TrialList sound = {0};
    for (size_t i = 0; i < trials.count; i += IDEAL_BATCH) {
        TrialList batch = {.at = trials.at + i,
                           .count = trials.count - i < IDEAL_BATCH ? trials.count - i : IDEAL_BATCH};
        TRY(run_ideal_batch(b, runner, batch, &sound, outcomes));
    }
    for (size_t i = 0; i < sound.count; i++) costs->ideal += outcomes[i].cpu_seconds / (double)sound.count;

    /* The files are named by a hash, so the first few are a fair sample. */
    size_t sample = sound.count < SAMPLE ? sound.count : SAMPLE;
    for (size_t i = 0; i < sample; i++) {
        TRY(runner_run(runner, &b->arena, &sound.at[i], 1, &(RunOptions){.fresh = true}, &alone, &b->error));
        costs->process += (alone.cpu_seconds - outcomes[i].cpu_seconds) / (double)sample;
    }
    return STATUS_OK;
}

static Status measure_devices(Bench *b, TargetList targets, double *ideal, double *alone) {
    TrialList trials = {0};
    TRY(load_trials(b, &trials));
    printf("\n%-10s %18s %18s\n", "ms a case", "in ideal batches", "a process each");
    for (size_t i = 0; i < targets.count; i++) {
        Runner *runner = NULL;
        Costs costs = {0};
        TRY(runner_open(targets.at[i], NULL, &runner, &b->error));
        Status status = measure_runner(b, runner, trials, &costs);
        runner_close(runner);
        TRY(status);
        double each = costs.ideal + costs.process;
        printf("%-10s %18.0f %18.0f\n", targets.at[i]->name, costs.ideal * 1e3, each * 1e3);
        *ideal += costs.ideal;
        *alone += each;
    }
    return STATUS_OK;
}

static void print_ratio(const char *what, double value, const char *goal, bool met) {
    printf("%-52s %7.2f   goal: %s%s\n", what, value, goal, met ? "" : "  MISSED");
}

static Status measure_scaling(Bench *b, const Campaign *one) {
    double load = 0;
    if (sysconf(_SC_NPROCESSORS_ONLN) < 2 || getloadavg(&load, 1) < 0 || one->cpu < 0.9 * one->wall) {
        printf("-j 2 was not measured: it needs two idle cores (the load is %.1f)\n", load);
        return STATUS_OK;
    }
    Campaign two;
    TRY(run_campaign(b, 2, &two));
    double speed_up = (two.cases / two.wall) / (one->cases / one->wall);
    print_ratio("cases a second at -j 2, over one core", speed_up, "1.8 or more", speed_up >= 1.8);
    printf("the cases at -j 2 were %s\n", string_equal(one->digest, two.digest) ? "the same" : "DIFFERENT");
    return STATUS_OK;
}

static Status measure(void *context) {
    Bench *b = context;
    TargetList targets;
    TRY(targets_choose(&b->arena, &b->choice, &targets, &b->error));
    if (file_exists(b->folder)) return fail(&b->error, STATUS_INVALID, "%s exists already", b->folder);
    TRY(folder_make(b->folder, &b->error));
    Campaign one;
    double ideal = 0, alone = 0;
    TRY(run_campaign(b, 1, &one));
    TRY(measure_devices(b, targets, &ideal, &alone));

    double findings_cpu = one.driver_cpu - one.comparing_cpu;
    double cost = (one.cpu - findings_cpu) / one.cases, share = one.driver_cpu / one.cpu;
    printf("\n%.0f cases, with a median of %.0f lines\n", one.cases, one.median_lines);
    printf("%.1f CPU s in all, of which drivers took %.1f for findings; the costs below leave that out\n", one.cpu,
           findings_cpu);
    print_ratio("CPU seconds a case, on all devices", cost, "under 0.45", cost < 0.45);
    print_ratio("share of the CPU spent in drivers", share, "0.9 or more", share >= 0.9);
    print_ratio("cost with a process each, over the campaign's", alone / cost, "4 or more", alone / cost >= 4);
    print_ratio("the campaign's cost, over that of ideal batches", cost / ideal, "1.25 or less", cost / ideal <= 1.25);
    return measure_scaling(b, &one);
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: speed FOLDER CASES [DEVICE...] [-- FLAGS FOR FUZZ]\n", stderr);
        return 2;
    }
    Bench bench = {.folder = argv[1], .cases = argv[2]};
    int end = 3;
    while (end < argc && !string_equal(argv[end], "--")) end++;
    for (int i = 3; i < end; i++) target_choice_add(&bench.arena, &bench.choice, "device", argv[i]);
    if (end < argc) bench.flags = (StringList){.at = (const char **)argv + end + 1, .count = (size_t)(argc - end - 1)};
    setvbuf(stdout, NULL, _IOLBF, 0);
    Status status = arena_try(measure, &bench, &bench.error);
    if (status != STATUS_OK) fprintf(stderr, "speed: %s\n", bench.error.text);
    arena_free(&bench.arena);
    return status == STATUS_OK ? 0 : 2;
}
