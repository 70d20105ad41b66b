/* Runs cases on one device, in a worker process that it starts, replaces and kills as needed.
 * Calls block. A runner serves one thread at a time; several may serve the same device. */
#pragma once

#include "fuzzer/target/target.h"

typedef enum {
    VERDICT_OK,
    VERDICT_WRONG_RESULT,
    VERDICT_CRASH,
    VERDICT_HANG,
    VERDICT_BUILD_ERROR,
    VERDICT_API_ERROR,
    VERDICT_SKIPPED,
} Verdict;
enum { VERDICT_COUNT = VERDICT_SKIPPED + 1 };

typedef enum { STAGE_BUILD, STAGE_KERNEL, STAGE_LAUNCH } Stage;

/* Trials with the same `c->program` are compiled once, unless it has state. */
typedef struct {
    const Case *c;
    const Check *check; /* if it is not defined, results come back uncompared */
} Trial;
typedef LIST(Trial) TrialList;

/* What the driver was given. The texts are NULL if it was given nothing. */
typedef struct {
    const char *options;
    Route route;
    Bytes module;           /* on the SPIR-V route, for a failure or a program that was built alone; else empty */
    bool own_text;          /* the file as the user wrote it, and not the parsed program printed again */
    const char *why_parsed; /* if `own_text` was asked for and could not be sent */
} Sent;

/* A file that the driver left. */
typedef struct {
    const char *name;
    Bytes contents;
} Dump;
typedef LIST(Dump) DumpList;

typedef struct {
    Verdict verdict;
    Stage stage;             /* of a crash, hang or error */
    const char *signature;   /* what equal failures share: an assertion, top frames, a normalised message; or "" */
    const char *detail;      /* one line for people: why it was skipped, the signal, the failed call; or "" */
    const char *log;         /* the build log and the driver's output, bounded; or "" */
    const char *backtrace;   /* or "" */
    Bytes *results;          /* each buffer's final contents, for ok and wrong-result; NULL if only built */
    Bytes printed;           /* with them, what the launches printed */
    Differences differences; /* from what the checker allows */
    TrialList batch_mates;   /* of a failure: the smallest program that showed it, this trial included, in order */
    double cpu_seconds;      /* its share of the driver's time */
    Sent sent;
    bool in_translator; /* a failure of the SPIR-V compiler, or an invalid module; the driver saw nothing */
    DumpList dumps;     /* if they were asked for */
} Outcome;

typedef struct {
    bool fresh;    /* in a new worker */
    bool own_text; /* send a lone case's source as the user wrote it, where that is portable */
    bool together; /* one program, never split: a failed build fails every trial */
    /* A program's further trials only repeat its first. They are skipped once its launches have taken a second or two,
     * or one has ended without a result, or if the program has state. */
    bool repeats;
    bool one_lost_worker; /* once a list of commands has cost the worker, its program's other lists are skipped */
    bool dumps;           /* with `fresh`, for a target that has its driver's `dump.switches`: bring back the files */
    const char *options;  /* added to each case's build options, or NULL */
    /* CPU seconds of the worker that one case may take to build or to launch before it hangs; 0 for the runner's.
     * Waiting for a busy machine does not count. */
    double timeout;
} RunOptions;

typedef struct {
    double timeout;         /* --timeout; 0 for the default */
    bool keep_gpu;          /* go on using a GPU after a launch hung or failed on it */
    uint64_t memory_mib;    /* what a worker may hold before its case is skipped; 0 for the default */
    bool (*stopping)(void); /* optional, and polled: a run then ends with STATUS_INTERRUPTED */
} RunnerOptions;

/* What `stopping` says; false without one. */
bool runner_is_stopping(const RunnerOptions *options);

typedef struct {
    uint64_t programs, trials, workers;
    double driver_cpu_seconds;
} RunnerCounts;

typedef struct Runner Runner;
typedef LIST(Runner *) RunnerList;

/* The worker starts with the first run. `target` must outlive the runner. */
Status runner_open(const Target *target, const RunnerOptions *options, Runner **out, Error *error);
void runner_close(Runner *runner);
/* One for each target, in their order. */
Status runners_open(Arena *arena, TargetList targets, const RunnerOptions *options, RunnerList *out, Error *error);
void runners_close(RunnerList runners);
const Target *runner_target(const Runner *runner);
RunnerCounts runner_counts(const Runner *runner);
/* A launch hung or failed on this GPU, so every further run is an error. Report that launch without repeating it. */
bool runner_retired(const Runner *runner);
/* How many programs to give runner_run() at once, so that it returns within some seconds. */
size_t runner_run_size(const Runner *runner);
/* How many of them it builds together, as learned from this device's costs and failures. */
size_t runner_batch_size(const Runner *runner);

/* Batches the trials into few programs, splits those that fail, and gives each trial an outcome. Whatever a driver
 * does to a case is an outcome. An error means that the device cannot be used, or that the fault is ours. */
Status runner_run(Runner *runner, Arena *arena, const Trial *trials, size_t count, const RunOptions *options,
                  Outcome *outcomes, Error *error);

const char *verdict_name(Verdict verdict); /* "wrong-result" */
bool verdict_named(const char *name, Verdict *out);
const char *stage_name(Stage stage); /* "kernel creation" */
/* Neither ok nor skipped. */
bool verdict_is_failure(Verdict verdict);
Outcome outcome_skipped(const char *why);
/* Turns a failure into no one's fault. Its log and what was sent stay. */
void outcome_skip(Outcome *outcome, const char *why);
/* Of one case's outcomes on several devices: some gave results, and none of those agrees with the checker. */
bool outcomes_disputed(const Outcome *outcomes, size_t count);
