/* A campaign from start to end: opens the folder and the parts, watches the clock while the loop's jobs run, and saves
 * what the run has found. */
#include "fuzzer/campaign/campaign.h"

#include "core/base/clock.h"
#include "fuzzer/campaign/loop.h"
#include "fuzzer/pages/pages.h"

#include <glib.h>
#include <inttypes.h>
#include <malloc.h>
#include <math.h>
#include <sys/resource.h>

enum {
    CLOSING_SECONDS = 30,     /* past the end of the run, for confirming and reporting */
    FIRST_CASE_SECONDS = 120, /* past the end of a run that has yet to compare anything */
    SAVE_SECONDS = 5,
    PAGE_SECONDS = 300,
    FIRST_SAMPLE_SECONDS = 2,
    MOST_SAMPLES = 64,
};
static const double show_seconds = 0.25;

typedef struct {
    Arena *arena;
    const CampaignOptions *options;
    double started; /* by clock_now() */
    Store *store;
    RunRecord run;
    TargetPool pool;
    Tracker tracker;
    Failures failures;
    Replay replay;
    Loop loop;
    double shown_at, saved_at, pages_written_at, closing_at; /* in the run's seconds */
    unsigned sample_halvings;
} Campaign;

/* The run's record */

static void update_record(Campaign *campaign) {
    RunRecord *run = &campaign->run;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    run->own_cpu_seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    run->peak_mib = (uint64_t)usage.ru_maxrss >> 10;
    run->seconds = clock_now() - campaign->started;
    run->driver_cpu_seconds = campaign->failures.driver_cpu_seconds;
    for (size_t i = 0; i < run->targets.count; i++) run->driver_cpu_seconds += run->targets.at[i].cpu_seconds;
    failures_count(&campaign->failures);
    tracker_count(&campaign->tracker);
}

/* When the samples fill up, every other one goes and the interval doubles. */
static void take_sample(Campaign *campaign, bool last) {
    RunRecord *run = &campaign->run;
    double interval = FIRST_SAMPLE_SECONDS << campaign->sample_halvings;
    if (!last && run->seconds < interval * (double)run->samples.count) return;
    list_push(campaign->arena, &run->samples, (Sample){run->seconds, run->cases, run->features, run->findings});
    if (last || run->samples.count < MOST_SAMPLES) return;
    run->samples.count /= 2;
    for (size_t i = 0; i < run->samples.count; i++) run->samples.at[i] = run->samples.at[2 * i];
    campaign->sample_halvings++;
}

static Status save_parts(Campaign *campaign, Error *error) {
    TRY(tracker_save_hits(&campaign->tracker, error));
    if (campaign->options->kind == CAMPAIGN_REPLAY) return STATUS_OK;
    TRY(failures_save(&campaign->failures, error));
    return store_save_run(campaign->store, &campaign->run, error);
}

static Status save(Campaign *campaign, Error *error) {
    TRY(store_begin(campaign->store, error));
    return store_end(campaign->store, save_parts(campaign, error), error);
}

/* Starting */

static uint64_t choose_seed(const CampaignOptions *options, RunRecords runs) {
    if (options->seed_given) return options->generator.seed;
    return runs.count > 0 ? runs.at[runs.count - 1].seed : (uint64_t)g_random_int_range(0, 1000000000);
}

/* A misspelt --only is refused before any folder is made. */
static Status check_options(const CampaignOptions *options, Error *error) {
    if (options->targets.count > MAX_TARGETS)
        return fail(error, STATUS_INVALID, "a campaign takes at most %d targets; choose some with -d", MAX_TARGETS);
    Generator *generator;
    TRY(generator_new(&options->generator, &generator, error));
    generator_free(generator);
    return STATUS_OK;
}

/* Left to itself, malloc raises both of these limits to tens of megabytes once a large block is freed. Each thread's
 * heap then stays as large as it ever was, and malloc_trim() does not shrink it, so memory rises with every new worst
 * case. Large blocks also come from the heaps then, and are cleared in full, though a check touches little of the
 * tables that it makes for a large buffer. */
static void keep_heaps_small(void) {
    enum { LARGE_BYTES = 2 << 20 }; /* more than any ordinary block of an arena */
    mallopt(M_MMAP_THRESHOLD, LARGE_BYTES);
    mallopt(M_TRIM_THRESHOLD, LARGE_BYTES);
}

static void connect_parts(Campaign *campaign) {
    const CampaignOptions *options = campaign->options;
    Arena *arena = campaign->arena;
    RunRecord *run = &campaign->run;
    TargetPool *pool = &campaign->pool;
    Tracker *tracker = &campaign->tracker;
    Failures *failures = &campaign->failures;

    PoolOptions pooling = {.targets = options->targets,
                           .runner = options->runner,
                           .threads = options->jobs,
                           .waits_for_slow_targets = options->cases > 0,
                           .observer = &options->observer};
    pooling.runner.stopping = job_must_stop;
    pool_open(pool, arena, pooling, run);
    *tracker = (Tracker){.arena = arena,
                         .store = campaign->store,
                         .run = run,
                         .limits = &options->read.limits,
                         .observer = &options->observer};
    *failures = (Failures){.arena = arena, .options = options, .pool = pool, .tracker = tracker, .run = run};
    failures_open(failures);
    campaign->replay = (Replay){.options = options, .pool = pool, .tracker = tracker, .failures = failures, .run = run};
    campaign->loop = (Loop){.options = options,
                            .pool = pool,
                            .failures = failures,
                            .replay = &campaign->replay,
                            .store = campaign->store,
                            .run = run};
}

static const char *last_version(RunRecords runs, const char *target) {
    for (size_t r = runs.count; r-- > 0;)
        for (size_t t = 0; t < runs.at[r].targets.count; t++)
            if (string_equal(runs.at[r].targets.at[t].name, target)) return runs.at[r].targets.at[t].version;
    return NULL;
}

static void announce_versions(RunRecord *run, RunRecords earlier, const Observer *observer) {
    for (size_t i = 0; i < run->targets.count; i++) {
        TargetRecord *target = &run->targets.at[i];
        const char *before = last_version(earlier, target->name);
        if (!before || string_equal(before, target->version)) continue;
        target->previous_version = before;
        observer_note(observer, "%s has changed from version %s to %s", target->name, before, target->version);
    }
}

static Status start(Campaign *campaign, Error *error) {
    const CampaignOptions *options = campaign->options;
    bool replay_only = options->kind == CAMPAIGN_REPLAY;
    RunRecords earlier;
    TRY(check_options(options, error));
    TRY(store_open(campaign->arena, options->folder, replay_only ? STORE_OWN : STORE_CREATE, &campaign->store, error));
    TRY(pages_check(campaign->store, error));
    TRY(store_runs(campaign->store, campaign->arena, &earlier, error));
    campaign->run = (RunRecord){.id = string_format(campaign->arena, "%08x%08x", g_random_int(), g_random_int()),
                                .started = record_now(),
                                .seed = choose_seed(options, earlier),
                                .shard = options->generator.shard,
                                .shards = options->generator.shards,
                                .jobs = options->jobs};
    connect_parts(campaign);
    announce_versions(&campaign->run, earlier, &options->observer);
    TRY(loop_open(&campaign->loop, campaign->arena, earlier, error));
    if (!replay_only) TRY(failures_load(&campaign->failures, error));
    TRY(tracker_load(&campaign->tracker, error));
    TRY(replay_plan(&campaign->replay, earlier, error));
    /* At once, so that a run which is killed early still leaves its seed to the next. */
    return save(campaign, error);
}

static void introduce(const Campaign *campaign) {
    if (campaign->options->kind != CAMPAIGN_FUZZ) return;
    const RunRecord *run = &campaign->run;
    Text line = {.arena = campaign->arena};
    text_format(&line, "seed %" PRIu64, run->seed);
    if (run->shards) text_format(&line, ", shard %" PRIu64 "/%" PRIu64, run->shard, run->shards);
    if (run->next_case) text_format(&line, ", resuming at case %" PRIu64, run->next_case);
    text_format(&line, ", corpus of %" PRIu64 ", -j %" PRIu64 ", on", run->corpus, run->jobs);
    for (size_t i = 0; i < run->targets.count; i++)
        text_format(&line, "%s %s%s", i ? "," : "", run->targets.at[i].name, i ? "" : " (oracle)");
    observer_note(&campaign->options->observer, "%s", text_string(&line));
}

/* Watching */

static bool is_interrupted(const Campaign *campaign) {
    return runner_is_stopping(&campaign->options->runner);
}

static void advance_phase(Campaign *campaign, Moment *now) {
    double limit = campaign->options->seconds;
    if (is_interrupted(campaign)) now->phase = PHASE_STOPPED;
    if (limit <= 0) return;
    const Loop *loop = &campaign->loop;
    if (campaign->options->kind == CAMPAIGN_JUDGE && (loop_awaits_feed(loop) || loop_has_cases(loop))) return;
    if (now->phase == PHASE_WORKING && now->seconds > limit + (campaign->run.cases ? 0 : FIRST_CASE_SECONDS)) {
        now->phase = PHASE_CLOSING;
        campaign->closing_at = now->seconds;
    }
    if (now->phase == PHASE_CLOSING && now->seconds > campaign->closing_at + CLOSING_SECONDS)
        now->phase = PHASE_STOPPED;
}

static void show_progress(const Campaign *campaign, const char *activity) {
    const CampaignOptions *options = campaign->options;
    const RunRecord *run = &campaign->run;
    const Arrivals *arrivals = &campaign->loop.stream.arrivals;
    Progress progress = {.run = run, .activity = activity};
    uint64_t cases = arrivals->is_complete ? arrivals->to_run.count : options->cases;
    if (options->seconds > 0) progress.done = run->seconds / options->seconds;
    if (cases > 0) progress.done = fmax(progress.done, (double)run->cases / (double)cases);
    if (options->kind == CAMPAIGN_REPLAY && run->findings > 0)
        progress.done = 1 - (double)run->unreplayed / (double)run->findings;
    progress.done = fmin(progress.done, 1);
    progress.seconds_left = progress.done > 0 ? run->seconds / progress.done - run->seconds : -1;
    if (options->observer.progress) options->observer.progress(options->observer.context, &progress);
}

static bool is_due(const Moment *now, double *last, double interval) {
    if (now->seconds < *last + interval) return false;
    *last = now->seconds;
    return true;
}

static Status tick(void *context, Moment *now, const char *activity, Error *error) {
    Campaign *campaign = context;
    advance_phase(campaign, now);
    if (!is_due(now, &campaign->shown_at, show_seconds)) return STATUS_OK;
    update_record(campaign);
    take_sample(campaign, false);
    show_progress(campaign, activity);
    if (now->phase == PHASE_STOPPED) return STATUS_OK;

    TRY(loop_poll(&campaign->loop, error));
    if (is_due(now, &campaign->saved_at, SAVE_SECONDS)) {
        TRY(save(campaign, error));
        malloc_trim(0); /* arenas come and go among lasting ones, and malloc would keep the gaps */
    }
    return is_due(now, &campaign->pages_written_at, PAGE_SECONDS) ? pages_write(campaign->store, error) : STATUS_OK;
}

static bool claim(void *context, Moment now, Job *job) {
    return loop_claim(&((Campaign *)context)->loop, now, job);
}

static bool expects_jobs(void *context) {
    return loop_awaits_feed(&((Campaign *)context)->loop);
}

/* Ending */

/* Why the run says nothing about the drivers, or NULL. The oracle alone is not what the user asked about. */
static const char *shortfall(const Campaign *campaign) {
    const RunRecord *run = &campaign->run;
    if (campaign->options->kind == CAMPAIGN_REPLAY)
        return run->findings > 0 && run->unreplayed == run->findings
                   ? "no finding could be replayed; name their devices with -d"
                   : NULL;
    if (!pool_has_subject(&campaign->pool)) return "every target under test was set aside";
    if (campaign->options->kind == CAMPAIGN_JUDGE) return NULL;
    for (size_t i = run->targets.count > 1; i < run->targets.count && run->cases > 0; i++)
        for (Verdict verdict = 0; verdict < VERDICT_SKIPPED; verdict++)
            if (run->targets.at[i].verdicts[verdict] > 0) return NULL;
    return "nothing was compared";
}

static void decide_ending(Campaign *campaign, Status status, const Error *error) {
    RunRecord *run = &campaign->run;
    run->error = status != STATUS_OK ? string_copy(campaign->arena, error->text) : shortfall(campaign);
    run->ending = run->error ? RUN_FAILED : is_interrupted(campaign) ? RUN_INTERRUPTED : RUN_FINISHED;
}

static void keep_first_error(Status *first, Error *first_error, Status status, const Error *error) {
    if (*first == STATUS_OK && status != STATUS_OK) *first = fail(first_error, status, "%s", error->text);
}

/* After an error too, as much as possible is saved. */
static Status finish(Campaign *campaign, Status status, CampaignResult *out, Error *error) {
    /* The exit status of `replay` speaks only of the findings that it ran. */
    int64_t told_since = campaign->options->kind == CAMPAIGN_REPLAY ? campaign->run.started : 0;
    Error later;
    pool_close(&campaign->pool);
    keep_first_error(&status, error, loop_finish(&campaign->loop, &later), &later);
    keep_first_error(&status, error, tracker_read_marks(&campaign->tracker, &later), &later);
    update_record(campaign);
    take_sample(campaign, true);
    decide_ending(campaign, status, error);
    keep_first_error(&status, error, save(campaign, &later), &later);
    keep_first_error(&status, error, pages_write(campaign->store, &later), &later);
    if (status == STATUS_OK) status = tracker_announce(&campaign->tracker, told_since, error);
    keep_first_error(&status, error, store_findings(campaign->store, campaign->arena, &out->findings, &later), &later);
    decide_ending(campaign, status, error);
    out->run = campaign->run;
    out->other_failures = campaign->replay.other_failures;
    out->started = true;
    return status;
}

Status campaign_run(Arena *arena, const CampaignOptions *options, CampaignResult *out, Error *error) {
    Campaign *campaign = NEW(arena, Campaign);
    *campaign = (Campaign){.arena = arena, .options = options, .started = clock_now()};
    *out = (CampaignResult){0};
    keep_heaps_small();
    Status status = start(campaign, error);
    if (status == STATUS_OK) {
        introduce(campaign);
        Schedule schedule = {options->jobs, &options->read.limits, campaign->started, claim,
                             tick,          expects_jobs,          campaign};
        status = finish(campaign, scheduler_run(&schedule, error), out, error);
    }
    failures_close(&campaign->failures);
    loop_close(&campaign->loop);
    store_close(campaign->store);
    return status;
}
