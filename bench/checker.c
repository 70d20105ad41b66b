/* The checker's speed: against Oclgrind on two cases that are all execution, at ten times their size, and on
 * mutants of the seeds. All times are CPU time, without parsing or compiling. Usage: checker SEEDS */
#include "bench/rig.h"
#include "core/base/clock.h"
#include "fuzzer/target/runner.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REPEATS = 5, MUTANTS = 1000, SCALE = 10 };

typedef struct {
    const char *seeds;
    Arena arena;
    Error error;
} Job;

typedef struct {
    double seconds, megabytes;
} Cost;

static const char *memset_text(Arena *arena, unsigned scale) {
    return string_format(arena,
                         "//@ buffer mem uchar[%u] = 1\n"
                         "//@ run memset0_8(mem) global %u local 256\n"
                         "__kernel void memset0_8(__global uchar *mem) { mem[get_global_id(0)] = 0; }\n",
                         36864 * scale, 36864 * scale);
}

/* More work-items are more rows of a and c, so that each work-item does the same work. */
static const char *product_text(Arena *arena, unsigned scale) {
    return string_format(arena,
                         "//@ buffer a float[%u] readonly = random(1, -1, 1)\n"
                         "//@ buffer b float[4096] readonly = random(2, -1, 1)\n"
                         "//@ buffer c float[%u]\n"
                         "//@ run product(c, a, b, int(64)) global 64x%u local 8x8\n"
                         "__kernel void product(__global float *c, __global const float *a,\n"
                         "                      __global const float *b, int n) {\n"
                         "    __local float rows[8][8], columns[8][8];\n"
                         "    int x = get_global_id(0), y = get_global_id(1);\n"
                         "    int lx = get_local_id(0), ly = get_local_id(1);\n"
                         "    float sum = 0;\n"
                         "    for (int tile = 0; tile < n; tile += 8) {\n"
                         "        rows[ly][lx] = a[y * n + tile + lx];\n"
                         "        columns[ly][lx] = b[(tile + ly) * n + x];\n"
                         "        barrier(CLK_LOCAL_MEM_FENCE);\n"
                         "        for (int k = 0; k < 8; k++) sum += rows[ly][k] * columns[k][lx];\n"
                         "        barrier(CLK_LOCAL_MEM_FENCE);\n"
                         "    }\n"
                         "    c[y * n + x] = sum;\n"
                         "}\n",
                         4096 * scale, 4096 * scale, 64 * scale);
}

static const struct {
    const char *name;
    const char *(*text)(Arena *arena, unsigned scale);
} workloads[] = {{"memset of 36,864 bytes", memset_text}, {"tiled 64x64 product", product_text}};

/* The least of a few tries, since a busy machine only ever adds. */
static double check_seconds(const Case *c, bool trace, unsigned repeats) {
    double least = 0;
    for (unsigned i = 0; i < repeats; i++) {
        Arena arena = {0};
        Check check;
        double start = clock_thread_cpu();
        check_case(&arena, c, &(CheckOptions){.limits = DEFAULT_LIMITS, .trace = trace}, &check);
        arena_free(&arena);
        double taken = clock_thread_cpu() - start;
        if (i == 0 || taken < least) least = taken;
    }
    return least;
}

static double peak_megabytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

/* In a child, whose peak memory starts afresh. */
static Status measure(Job *job, const Case *c, Cost *cost) {
    int ends[2];
    if (pipe(ends) != 0) return fail_errno(&job->error, "cannot make a pipe");
    malloc_trim(0);
    pid_t child = fork();
    if (child == 0) {
        double before = peak_megabytes();
        check_seconds(c, false, 1);
        cost->megabytes = peak_megabytes() - before;
        cost->seconds = check_seconds(c, false, REPEATS);
        _exit(write(ends[1], cost, sizeof *cost) != sizeof *cost);
    }
    close(ends[1]);
    bool heard = child > 0 && read(ends[0], cost, sizeof *cost) == sizeof *cost;
    close(ends[0]);
    if (child > 0) waitpid(child, NULL, 0);
    return heard ? STATUS_OK : fail(&job->error, STATUS_SYSTEM, "the measuring process failed");
}

/* Trials of one program are compiled once, so what further trials add is execution alone. */
static Status oclgrind_seconds(Job *job, Runner *runner, Trial trial, double *seconds) {
    enum { FURTHER = 2 };
    Trial trials[1 + FURTHER] = {trial, trial, trial};
    Outcome outcomes[1 + FURTHER];
    const size_t counts[] = {1, 1, 1 + FURTHER}; /* the first warms the worker up */
    double taken[COUNT_OF(counts)];
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        double before = runner_counts(runner).driver_cpu_seconds;
        TRY(runner_run(runner, &job->arena, trials, counts[i], &(RunOptions){0}, outcomes, &job->error));
        taken[i] = runner_counts(runner).driver_cpu_seconds - before;
        if (outcomes[0].verdict != VERDICT_OK)
            return fail(&job->error, STATUS_INVALID, "Oclgrind gave %s: %s", verdict_name(outcomes[0].verdict),
                        outcomes[0].detail);
    }
    *seconds = (taken[2] - taken[1]) / FURTHER;
    return STATUS_OK;
}

static Status load_defined(Job *job, const char *text, Case **c, Check *check) {
    TRY(case_parse(&job->arena, "workload.cl", string_bytes(text), NULL, c, &job->error));
    check_case(&job->arena, *c, &(CheckOptions){.limits = DEFAULT_LIMITS}, check);
    return check->verdict == CHECK_DEFINED ? STATUS_OK
                                           : fail(&job->error, STATUS_INVALID, "%s", check->problem.message);
}

static Status compare_workloads(Job *job, Runner *oclgrind) {
    printf("%-24s %10s %10s %7s %9s   with %d times the work-items\n", "", "Oclgrind", "checker", "ratio", "memory",
           SCALE);
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        Case *small = NULL, *large = NULL;
        Check check, large_check;
        Cost cost = {0}, large_cost = {0};
        double theirs = 0;
        TRY(load_defined(job, workloads[i].text(&job->arena, 1), &small, &check));
        TRY(load_defined(job, workloads[i].text(&job->arena, SCALE), &large, &large_check));
        TRY(measure(job, small, &cost));
        TRY(measure(job, large, &large_cost));
        TRY(oclgrind_seconds(job, oclgrind, (Trial){small, &check}, &theirs));
        printf("%-24s %7.1f ms %7.2f ms %6.1fx %6.2f MB   %.1f ms (%.1fx), %.2f MB (%.1fx)\n", workloads[i].name,
               theirs * 1e3, cost.seconds * 1e3, theirs / cost.seconds, cost.megabytes, large_cost.seconds * 1e3,
               large_cost.seconds / cost.seconds, large_cost.megabytes, large_cost.megabytes / cost.megabytes);
    }
    return STATUS_OK;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_spread(const char *name, double *seconds, size_t count) {
    qsort(seconds, count, sizeof *seconds, ascending);
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += seconds[i];
    printf("%zu mutants, %-15s median %.3f ms, mean %.3f ms, 90th percentile %.3f ms\n", count, name,
           seconds[count / 2] * 1e3, sum / (double)count * 1e3, seconds[count * 9 / 10] * 1e3);
}

static Status time_mutants(Job *job, Generator *generator) {
    double *plain = NEW_ARRAY(&job->arena, double, MUTANTS), *traced = NEW_ARRAY(&job->arena, double, MUTANTS);
    size_t count = 0;
    for (uint64_t n = 0; count < MUTANTS && n < 2 * MUTANTS; n++) {
        Arena scratch = {0};
        Mutant mutant;
        if (generator_make(generator, &scratch, n, &mutant)) {
            plain[count] = check_seconds(mutant.c, false, 1);
            traced[count++] = check_seconds(mutant.c, true, 1);
            generator_learn(generator, generator_feedback(generator, &scratch, &mutant), (Yield){0});
        }
        arena_free(&scratch);
    }
    if (!count) return fail(&job->error, STATUS_INVALID, "the seeds gave no mutant");
    print_spread("with no trace:", plain, count);
    print_spread("with a trace:", traced, count);
    return STATUS_OK;
}

static Status run(void *context) {
    Job *job = context;
    Runner *oclgrind = NULL;
    Generator *generator = NULL;
    rig_turn_on_oclgrind_checks();
    Status status = rig_runner(&job->arena, "oclgrind", &oclgrind, &job->error);
    if (status == STATUS_OK) status = compare_workloads(job, oclgrind);
    if (status == STATUS_OK) status = rig_generator(&job->arena, job->seeds, 1, &generator, &job->error);
    if (status == STATUS_OK) status = time_mutants(job, generator);
    if (oclgrind) runner_close(oclgrind);
    if (generator) generator_free(generator);
    return status;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: checker SEEDS\n", stderr);
        return 2;
    }
    Job job = {.seeds = argv[1]};
    Status status = arena_try(run, &job, &job.error);
    if (status != STATUS_OK) fprintf(stderr, "checker: %s\n", job.error.text);
    arena_free(&job.arena);
    return status == STATUS_OK ? 0 : 2;
}
