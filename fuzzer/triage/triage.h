/* From a failure to a finding: see whether a known finding explains it, confirm it, reduce it, and run experiments. */
#pragma once

#include "fuzzer/triage/finding.h"

typedef struct {
    Runner *runner; /* of the failing device */
    /* The targets to hold it against, its own included or not. Triage starts workers of its own on them. */
    TargetList targets;
    RunnerOptions runner_options;
    double *driver_cpu_seconds; /* optional: what those workers cost is added to it */
    Limits limits;
    bool no_reduce; /* nor run experiments */
    bool no_experiments;
    bool prefer_newest;        /* file a finding under the newest, plainest target of its driver that fails alike */
    double experiment_seconds; /* no experiment starts after so many; 0 for no limit */
    double timeout;            /* as in RunOptions, for triage_recognise(); confirming has the runner's own */
    double seconds;            /* for reducing; 0 for no limit */
    /* Optional: hears of each smaller case that fails, which is valid during the call. */
    void (*improved)(void *context, const Case *best, size_t lines, size_t candidates);
    /* Optional: gives the failure's batch mates, which need no checks, in place of its outcome's. It is asked only if
     * the case passes alone. */
    TrialList (*batch_mates)(void *context, Arena *arena, const Limits *limits);
    void *context;
} Triage;

typedef enum {
    TRIAGE_UNCONFIRMED, /* it did not happen again, or Clang or the checker refuses the printed case */
    TRIAGE_KNOWN,
    TRIAGE_NEW,
} TriageAnswer;

typedef struct {
    TriageAnswer answer;
    size_t known;    /* index of the finding that explains it */
    Finding finding; /* if new */
    const char *why; /* if unconfirmed */
} TriageResult;

typedef struct {
    Trial trial;
    Outcome outcome;
} Failure;

/* The cheap step, for many failures of one device at once: explained[i] becomes the index of the known finding that
 * explains failure i, or SIZE_MAX. It costs no compilation for crashes and refused builds, and one batch for the
 * rest. `known` may hold other devices' findings. */
Status triage_recognise(Arena *arena, const Triage *triage, FindingList known, const Failure *failures, size_t count,
                        size_t *explained, Error *error);
/* The dear step, for a failure that is not explained. Once reduced, it may still turn out to be known.
 * On STATUS_INTERRUPTED `out` holds the best so far, or for a hang the best that was confirmed. */
Status triage_failure(Arena *arena, const Triage *triage, FindingList known, const Failure *failure, TriageResult *out,
                      Error *error);
/* Runs a case alone in a fresh worker, and again up to `attempts` times in all until it fails. */
Status triage_replay(Arena *arena, Runner *runner, const Trial *trial, unsigned attempts, Outcome *out, Error *error);
