#include "fuzzer/campaign/pool.h"

#include <pthread.h>
#include <string.h>

enum {
    MOST_ERRORS = 3, /* in a row */
    FREE_STALLS = 2,
    FIRST_BATCH = 8,
    WARY_BATCH = 4,
    /* A target crawls if one case takes it so long, and also so many times as long as on any other target. */
    CRAWL_SECONDS = 2,
    CRAWL_FACTOR = 4,
    SHORT_TIMEOUT = 4,
};
/* Of the time for comparing, what a target's stalls may take. */
static const double stall_share = 0.25;

typedef struct {
    Runner *runner; /* NULL until a thread needs it */
    double counted_cpu_seconds;
    bool lent;
} PooledRunner;

/* The part of a target's state that running jobs change, with a lock of its own. */
struct Lending {
    pthread_mutex_t lock;
    const RunnerOptions *options;
    PooledRunner *runners; /* one for each thread */
    double cpu_seconds;
    size_t run_size; /* as the last runner to come back advised, or 0 */
    unsigned errors; /* in a row */
    bool lost;
    Error error; /* the last one that pool_review() has not seen, or "" */
};

static TargetState new_state(TargetPool *pool, const Target *target, size_t index, TargetRecord *record) {
    Lending *lending = NEW(pool->arena, Lending);
    *lending = (Lending){.lock = PTHREAD_MUTEX_INITIALIZER,
                         .options = &pool->options.runner,
                         .runners = NEW_ARRAY(pool->arena, PooledRunner, pool->options.threads)};
    return (TargetState){.index = index,
                         .target = target,
                         .is_subject = target->is_wanted,
                         .record = record,
                         .lending = lending,
                         .batch_size = FIRST_BATCH};
}

void pool_open(TargetPool *pool, Arena *arena, PoolOptions options, RunRecord *run) {
    TargetList targets = options.targets;
    *pool = (TargetPool){.arena = arena,
                         .options = options,
                         .run = run,
                         .at = NEW_ARRAY(arena, TargetState, targets.count),
                         .count = targets.count};
    for (size_t i = 0; i < targets.count; i++) {
        const Target *target = targets.at[i];
        list_push(arena, &run->targets,
                  (TargetRecord){.name = target->name, .version = target->driver_version, .is_oracle = i == 0});
    }
    for (size_t i = 0; i < targets.count; i++) pool->at[i] = new_state(pool, targets.at[i], i, &run->targets.at[i]);
}

TargetState *pool_add_replay_only(TargetPool *pool, const Target *target, bool is_subject) {
    TargetState *state = NEW(pool->arena, TargetState);
    *state = new_state(pool, target, SIZE_MAX, NEW(pool->arena, TargetRecord));
    state->is_subject = is_subject;
    list_push(pool->arena, &pool->replay_only, state);
    return state;
}

static void close_runners(const TargetPool *pool, const TargetState *target) {
    PooledRunner *runners = target->lending->runners;
    for (size_t i = 0; i < pool->options.threads; i++) {
        runner_close(runners[i].runner);
        runners[i].runner = NULL;
    }
}

void pool_close(TargetPool *pool) {
    for (size_t i = 0; i < pool->count; i++) close_runners(pool, &pool->at[i]);
    for (size_t i = 0; i < pool->replay_only.count; i++) close_runners(pool, pool->replay_only.at[i]);
}

/* Lending */

Status pool_borrow(TargetState *target, Runner **out, Error *error) {
    Lending *lending = target->lending;
    pthread_mutex_lock(&lending->lock);
    PooledRunner *pooled = lending->runners;
    while (pooled->lent) pooled++;
    Status status = pooled->runner ? STATUS_OK : runner_open(target->target, lending->options, &pooled->runner, error);
    pooled->lent = status == STATUS_OK;
    *out = pooled->runner;
    if (status != STATUS_OK) {
        lending->lost = true;
        lending->error = *error;
    }
    pthread_mutex_unlock(&lending->lock);
    return status;
}

Status pool_give_back(TargetState *target, Runner *runner, Status status, const Error *error) {
    Lending *lending = target->lending;
    pthread_mutex_lock(&lending->lock);
    PooledRunner *pooled = lending->runners;
    while (pooled->runner != runner) pooled++;
    pooled->lent = false;
    double cpu_seconds = runner_counts(runner).driver_cpu_seconds;
    lending->cpu_seconds += cpu_seconds - pooled->counted_cpu_seconds;
    pooled->counted_cpu_seconds = cpu_seconds;
    lending->run_size = runner_run_size(runner);
    bool is_retired = runner_retired(runner);
    /* It runs a few findings, and its worker need not wait through the night. */
    if (target->index == SIZE_MAX) {
        runner_close(runner);
        *pooled = (PooledRunner){0};
    }

    if (is_retired) {
        lending->lost = true;
        (void)fail(&lending->error, STATUS_SYSTEM, "a launch hung or failed on this GPU; --keep-gpu goes on using it");
    } else if (status != STATUS_OK && status != STATUS_INTERRUPTED && status != STATUS_NO_MEMORY) {
        lending->lost |= ++lending->errors >= MOST_ERRORS;
        lending->error = *error;
    }
    pthread_mutex_unlock(&lending->lock);
    return status;
}

/* Health */

void pool_set_aside(TargetPool *pool, TargetState *target, const char *why) {
    if (target->record->set_aside) return;
    target->record->set_aside = string_copy(pool->arena, why);
    observer_note(pool->options.observer, "%s is set aside: %s", target->target->name, why);
}

static void review(TargetPool *pool, TargetState *target) {
    Lending *lending = target->lending;
    pthread_mutex_lock(&lending->lock);
    target->record->cpu_seconds = lending->cpu_seconds;
    if (target->proven && lending->run_size) target->batch_size = lending->run_size;
    target->unreachable = lending->lost;
    Error error = lending->error;
    lending->error.text[0] = '\0';
    pthread_mutex_unlock(&lending->lock);

    if (!*error.text) return;
    size_t name_length = strlen(target->target->name);
    bool names_target =
        string_starts_with(error.text, target->target->name) && string_starts_with(error.text + name_length, ": ");
    if (target->unreachable)
        pool_set_aside(pool, target, error.text + (names_target ? name_length + strlen(": ") : 0));
    else
        observer_note(pool->options.observer, "%s", error.text);
}

void pool_review(TargetPool *pool) {
    for (size_t i = 0; i < pool->count; i++) review(pool, &pool->at[i]);
    for (size_t i = 0; i < pool->replay_only.count; i++) review(pool, pool->replay_only.at[i]);
}

/* The oracle is always waited for. */
static bool crawls(const TargetPool *pool, const TargetState *target, double pace) {
    if (pool->options.waits_for_slow_targets || target->index == 0 || pace < CRAWL_SECONDS) return false;
    for (size_t i = 0; i < pool->count; i++) {
        const TargetState *other = &pool->at[i];
        if (other != target && pace * other->cases < CRAWL_FACTOR * other->seconds) return false;
    }
    return true;
}

void pool_note_batch(TargetPool *pool, TargetState *target, size_t cases, double seconds, bool hung) {
    pthread_mutex_lock(&target->lending->lock);
    if (!*target->lending->error.text) target->lending->errors = 0;
    pthread_mutex_unlock(&target->lending->lock);
    target->seconds += seconds;
    target->cases += (double)cases;
    target->proven = !hung && !crawls(pool, target, seconds / (double)cases);
    if (target->proven) return;
    target->stalls++;
    target->stalled_seconds += seconds;
    target->batch_size = WARY_BATCH;
}

static bool is_over_its_share(const TargetPool *pool, const TargetState *target) {
    return target->stalls > FREE_STALLS && target->stalled_seconds > stall_share * pool->run->fuzzing_seconds;
}

static bool keeps_stalling(const TargetPool *pool, const TargetState *target) {
    return (target->stalls > FREE_STALLS && !target->proven) || is_over_its_share(pool, target);
}

/* Leaving a target behind only pays if another one under test can use the time. */
static bool holds_others_back(const TargetPool *pool, const TargetState *target) {
    for (size_t i = 1; i < pool->count && keeps_stalling(pool, target); i++)
        if (!pool->at[i].record->set_aside && !keeps_stalling(pool, &pool->at[i])) return true;
    return false;
}

TargetSet pool_in_use(const TargetPool *pool) {
    TargetSet in_use = 0;
    for (size_t i = 0; i < pool->count; i++)
        if (!pool->at[i].record->set_aside) in_use |= TARGET_BIT(i);
    return in_use;
}

TargetList pool_targets_in_use(const TargetPool *pool, Arena *arena) {
    TargetList in_use = {0};
    for (size_t i = 0; i < pool->count; i++)
        if (!pool->at[i].record->set_aside) list_push(arena, &in_use, pool->options.targets.at[i]);
    return in_use;
}

TargetSet pool_awaited(const TargetPool *pool) {
    TargetSet awaited = pool_in_use(pool);
    for (size_t i = 0; i < pool->count; i++)
        if (holds_others_back(pool, &pool->at[i])) awaited &= ~TARGET_BIT(i);
    return awaited;
}

TargetSet pool_ready(const TargetPool *pool) {
    TargetSet ready = pool_in_use(pool);
    for (size_t i = 0; i < pool->count; i++) {
        const TargetState *target = &pool->at[i];
        bool rests = is_over_its_share(pool, target) && holds_others_back(pool, target);
        if (rests || (!target->proven && target->batches > 0)) ready &= ~TARGET_BIT(i);
    }
    return ready;
}

bool pool_has_subject(const TargetPool *pool) {
    return pool_in_use(pool) >> (pool->count > 1) != 0;
}

/* Mutants take under a second, and some drivers hang on one in thirty. Triage gives a new hang the whole timeout
 * before it calls it one. A timeout that the user set holds throughout, and so does that of a GPU, which one hang takes
 * out of use. */
double pool_timeout(const TargetPool *pool, const TargetState *target) {
    return pool->options.runner.timeout > 0 || target->target->is_gpu ? 0 : SHORT_TIMEOUT;
}
