/* What a campaign's folder remembers: its findings, and each run. Times are milliseconds since 1970. */
#pragma once

#include "fuzzer/triage/finding.h"

typedef enum {
    FINDING_NEW,
    FINDING_BACK_AGAIN,
    FINDING_STILL_FAILING,
    FINDING_FIXED,
    FINDING_STATE_COUNT
} FindingState;

/* Where a finding is listed, in this order. */
typedef enum {
    SECTION_OPEN,
    SECTION_DOUBTED, /* a maintainer may decline it */
    SECTION_KNOWN,   /* a user has marked it */
    SECTION_ORACLE,  /* it is the oracle's, which the user did not ask to test */
    SECTION_FIXED,
    SECTION_COUNT
} Section;

/* What a finding's case gave on one target, in a fresh worker. */
typedef struct {
    const char *target;
    Verdict verdict;
    bool alike;             /* it is the same failure */
    bool built_only;        /* the target runs nothing, so its `ok` says nothing of the result */
    bool right_unoptimised; /* it gives the checker's result with -cl-opt-disable */
} TargetVerdict;

typedef struct {
    const char *element; /* "out[3]" */
    const char *expected, *actual;
} WrongValue;

typedef struct {
    /* As in Finding: */
    const char *id, *target, *title, *signature;
    Verdict verdict;
    bool reduced;
    unsigned failures, runs;
    Evidence evidence;
    RelatedCases related;

    const char *source;  /* the case file */
    const char *spec;    /* of its target; "" if that is not known */
    StringList settings; /* of its target, as pairs of a flag and its value */
    bool of_oracle;      /* when it last ran, its target was there only as the oracle */

    FindingState state;
    bool announced;      /* a run has ended with this state in its summary and exit status */
    bool reported;       /* its folder is complete */
    bool report_current; /* it has had its experiments, and the driver has not changed since its report was written */
    int64_t first_seen, last_seen;
    int64_t checked, changed; /* when its state was last tested, and when it became new, fixed or back again */
    const char *first_version, *last_version; /* of the driver, that failed */
    const char *fixed_version;                /* the first that passed; "" if it is not fixed, or that is not known */

    const char *detail;
    uint64_t wrong_total;
    LIST(WrongValue) wrong;       /* the first few */
    LIST(TargetVerdict) verdicts; /* on each target that it has run on, by name */

    /* Kept apart in the store, so that saving a finding leaves them alone: */
    uint64_t hits;
    bool known;       /* a user's mark */
    const char *link; /* or "" */
    int64_t marked;
} FindingRecord;
typedef LIST(FindingRecord *) FindingRecords;

typedef struct {
    const char *name, *version;
    const char *previous_version; /* if an earlier run had another, else NULL */
    bool is_oracle;
    const char *set_aside; /* why, or NULL */
    uint64_t verdicts[VERDICT_COUNT];
    uint64_t missed; /* cases that went by while it rested, or that an error cost it */
    double cpu_seconds;
} TargetRecord;

typedef struct {
    const char *name;
    uint64_t tried, admitted, new_features;
    uint64_t fresh_failures, repeated_failures; /* as the schedule was told */
    uint64_t found;                             /* findings that it led to */
} MutationRecord;
typedef LIST(MutationRecord) MutationRecords;

typedef struct {
    double seconds;
    uint64_t cases, features, findings;
} Sample;

typedef enum {
    RUN_UNFINISHED, /* still going, or killed */
    RUN_FINISHED,
    RUN_INTERRUPTED,
    RUN_FAILED,
} RunEnding;

typedef struct {
    const char *id;
    int64_t started;
    double seconds;
    RunEnding ending;
    const char *error; /* why it failed, or NULL */

    uint64_t seed, shard, shards, jobs;
    uint64_t next_case; /* where the stream resumes */
    uint64_t digest;    /* of its cases, in order */

    uint64_t cases, input_sets, duplicates, median_lines, features, corpus;
    uint64_t findings; /* in the folder */
    uint64_t states[FINDING_STATE_COUNT];
    uint64_t news; /* new or back again, and not marked as known */
    uint64_t newly_fixed;
    uint64_t unreplayed; /* findings whose target was absent, or that there was no time for */
    uint64_t failures, explained, unconfirmed, disputed, queued, dropped;
    double driver_cpu_seconds, own_cpu_seconds;
    uint64_t peak_mib;                      /* of the memory of cldiverge itself */
    double comparing_cpu_seconds;           /* of the drivers', what the batches of new cases took */
    double fuzzing_seconds, triage_seconds; /* summed over the threads */

    LIST(TargetRecord) targets;
    MutationRecords mutations;
    LIST(Sample) samples;
} RunRecord;
typedef LIST(RunRecord) RunRecords;

int64_t record_now(void);
/* "2031-03-09 04:15" in UTC, or ISO 8601 if `exact`. */
const char *record_time(Arena *arena, int64_t time, bool exact);
/* "45 s", "12 min", "7 h 59 min". */
const char *record_duration(Arena *arena, double seconds);

const char *finding_state_name(FindingState state);  /* "back-again" */
const char *finding_state_words(FindingState state); /* "back again" */
/* Without its case. */
Finding finding_of_record(const FindingRecord *finding);
Section finding_section(const FindingRecord *finding);
/* By section, then what a maintainer would fix first, then the news first. */
void finding_records_sort(FindingRecords findings);
/* False if the finding has that case already, or has enough of them. */
bool finding_add_related(Arena *arena, FindingRecord *finding, RelatedCase related);
/* Its name in the finding's folder. */
const char *related_file_name(Arena *arena, const RelatedCase *related);
/* It fails the night. */
bool finding_is_news(const FindingRecord *finding);
/* Several targets give results for its case, and none agrees with the checker. */
bool finding_is_disputed(const FindingRecord *finding);
/* NULL if it never ran there. */
const TargetVerdict *finding_verdict_on(const FindingRecord *finding, const char *target);
/* The target's name must live as long as the record. */
void finding_set_verdict(Arena *arena, FindingRecord *finding, TargetVerdict on);
/* The other targets that fail its case in the same way. */
StringList finding_also_fails(Arena *arena, const FindingRecord *finding);
/* As `findings --json` prints it. */
json_t *finding_json(Arena *arena, const FindingRecord *finding, const char *folder);

/* 0 to 1: of the CPU time. */
double run_driver_share(const RunRecord *run);
/* As `fuzz --json` prints it, and as it is stored. */
json_t *run_json(Arena *arena, const RunRecord *run);
/* What is absent reads as zero, so that fields can be added. */
RunRecord run_from_json(Arena *arena, const json_t *object);
/* Each mutation's counts, summed over the runs. */
MutationRecords mutation_totals(Arena *arena, RunRecords runs);
MutationRecord *mutation_record_named(MutationRecords mutations, const char *name);
/* The most fruitful first. */
void mutation_records_sort(MutationRecords mutations);
