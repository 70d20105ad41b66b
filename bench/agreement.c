/* Looks for the checker's own mistakes. Each mutant goes to the devices in turn, unoptimised, until for every element
 * some device has returned a value that the checker allows. The other mutants are saved, to be worked out by hand.
 * Usage: agreement SEEDS OUT MUTANTS SEED DEVICE... (the cheapest first) */
#include "bench/rig.h"
#include "core/base/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH = 64, FIRST_DEVICE = 5 };

typedef struct {
    Runner *runner;
    uint64_t asked, agreed, differed;
} Judge;

typedef struct {
    char **words;
    uint64_t wanted, made, alone, unjudged;
    Arena arena;
    Generator *generator;
    LIST(Judge) judges;
    Error error;
} Job;

/* A mutant that no device has agreed with so far. */
typedef struct {
    Trial trial;
    uint64_t number;
    Bytes *best; /* of each element an allowed value, if a device gave one; NULL before the first result */
} Open;
typedef LIST(Open) OpenList;

/* Mends the results' wrong elements with those seen before. Returns whether any is still wrong. */
static bool is_still_contradicted(Arena *arena, Open *open, Bytes *results) {
    const Case *c = open->trial.c;
    const Bytes *earlier = open->best;
    open->best = results;
    for (size_t wrong = SIZE_MAX; earlier;) {
        Differences differences = check_compare(arena, c, open->trial.check, results);
        if (differences.total == 0 || differences.total >= wrong) return differences.total > 0;
        wrong = differences.total;
        for (size_t i = 0; i < differences.first.count; i++) {
            const Difference *difference = &differences.first.at[i];
            size_t size = scalar_size(c->buffers.at[difference->buffer].scalar), offset = difference->index * size;
            memcpy((uint8_t *)results[difference->buffer].at + offset, earlier[difference->buffer].at + offset, size);
        }
    }
    return true;
}

static Status ask(Job *job, Arena *arena, Judge *judge, OpenList *open) {
    Trial *trials = NEW_ARRAY(arena, Trial, open->count);
    Outcome *outcomes = NEW_ARRAY(arena, Outcome, open->count);
    for (size_t i = 0; i < open->count; i++) trials[i] = open->at[i].trial;
    RunOptions options = {.options = "-cl-opt-disable"};
    TRY(runner_run(judge->runner, arena, trials, open->count, &options, outcomes, &job->error));
    judge->asked += open->count;
    for (size_t i = open->count; i-- > 0;) {
        if (outcomes[i].verdict == VERDICT_WRONG_RESULT) {
            judge->differed++;
            if (!is_still_contradicted(arena, &open->at[i], outcomes[i].results)) list_remove(open, i);
        } else if (outcomes[i].verdict == VERDICT_OK) {
            judge->agreed++;
            list_remove(open, i);
        }
    }
    return STATUS_OK;
}

static Status save(Job *job, Arena *arena, const Open *open) {
    ++*(open->best ? &job->alone : &job->unjudged);
    const char *name =
        string_format(arena, "%s-%llu.cl", open->best ? "alone" : "unjudged", (unsigned long long)open->number);
    return case_save(path_join(arena, job->words[2], name), open->trial.c, &job->error);
}

static Status run_batch(Job *job, Arena *arena, uint64_t first) {
    Mutant *mutants = NEW_ARRAY(arena, Mutant, BATCH);
    OpenList open = {0};
    for (uint64_t n = first; n < first + BATCH && job->made < job->wanted; n++) {
        Mutant *mutant = &mutants[open.count];
        if (!generator_make(job->generator, arena, n, mutant)) continue;
        list_push(arena, &open, (Open){.trial = {mutant->c, &mutant->check}, .number = n});
        job->made++;
    }
    if (!open.count) return fail(&job->error, STATUS_INVALID, "the seeds give no more mutants");
    for (size_t i = 0; i < open.count; i++)
        generator_learn(job->generator, generator_feedback(job->generator, arena, &mutants[i]), (Yield){0});
    for (size_t i = 0; i < job->judges.count && open.count; i++) TRY(ask(job, arena, &job->judges.at[i], &open));
    for (size_t i = 0; i < open.count; i++) TRY(save(job, arena, &open.at[i]));
    return STATUS_OK;
}

static void print_summary(const Job *job) {
    for (size_t i = 0; i < job->judges.count; i++) {
        const Judge *judge = &job->judges.at[i];
        printf("%-10s asked %6llu, agreed %6llu, differed %5llu, in %.0f CPU s\n", runner_target(judge->runner)->name,
               (unsigned long long)judge->asked, (unsigned long long)judge->agreed, (unsigned long long)judge->differed,
               runner_counts(judge->runner).driver_cpu_seconds);
    }
    printf("%llu mutants: the checker stands alone on %llu, and no device gave a result for %llu; see %s\n",
           (unsigned long long)job->made, (unsigned long long)job->alone, (unsigned long long)job->unjudged,
           job->words[2]);
}

static Status run(void *context) {
    Job *job = context;
    TRY(folder_make(job->words[2], &job->error));
    TRY(rig_generator(&job->arena, job->words[1], strtoull(job->words[4], NULL, 10), &job->generator, &job->error));
    for (char **name = job->words + FIRST_DEVICE; *name; name++) {
        Judge judge = {0};
        TRY(rig_runner(&job->arena, *name, &judge.runner, &job->error));
        list_push(&job->arena, &job->judges, judge);
    }
    for (uint64_t first = 0; job->made < job->wanted; first += BATCH) {
        Arena arena = {0};
        Status status = run_batch(job, &arena, first);
        arena_free(&arena);
        TRY(status);
        if (first / BATCH % 16 == 15) fprintf(stderr, "%llu mutants\n", (unsigned long long)job->made);
    }
    print_summary(job);
    return STATUS_OK;
}

int main(int argc, char **argv) {
    Job job = {.words = argv, .wanted = argc > FIRST_DEVICE ? strtoull(argv[3], NULL, 10) : 0};
    if (!job.wanted) {
        fputs("usage: agreement SEEDS OUT MUTANTS SEED DEVICE...\n", stderr);
        return 2;
    }
    Status status = arena_try(run, &job, &job.error);
    if (status != STATUS_OK) fprintf(stderr, "agreement: %s\n", job.error.text);
    for (size_t i = 0; i < job.judges.count; i++) runner_close(job.judges.at[i].runner);
    if (job.generator) generator_free(job.generator);
    arena_free(&job.arena);
    return status != STATUS_OK ? 2 : job.alone > 0;
}
