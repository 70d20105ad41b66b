/* A campaign from start to end: opens the folder, watches the clock while the threads work, and closes the books. */
#include "core/base/clock.h"
#include "core/base/file.h"
#include "fuzzer/campaign/state.h"
#include "fuzzer/pages/pages.h"

#include <inttypes.h>
#include <malloc.h>
#include <math.h>
#include <sys/random.h>
#include <unistd.h>

enum {
    CLOSING_SECONDS = 30,     /* past the end of the run, for confirming and reporting */
    FIRST_CASE_SECONDS = 120, /* past the end of a run that has yet to compare anything */
    SAVE_SECONDS = 5,
    PAGE_SECONDS = 300,
};
static const double show_seconds = 0.25;

/* Starting */

static uint64_t random_number(void) {
    uint64_t number;
    if (getrandom(&number, sizeof number, 0) == sizeof number) return number;
    return hash_mix((uint64_t)record_now(), (uint64_t)getpid());
}

static uint64_t choose_seed(const CampaignOptions *options, RunRecords runs) {
    if (options->seed_given) return options->generator.seed;
    return runs.count > 0 ? runs.at[runs.count - 1].seed : random_number() % 1000000000;
}

static Status open_stream(Campaign *campaign, Error *error) {
    const CampaignOptions *options = campaign->options;
    RunRecords runs;
    TRY(store_runs(campaign->store, campaign->arena, &runs, error));
    GeneratorOptions generator = options->generator;
    generator.limits = &options->read.limits;
    generator.seed = campaign->run.seed = choose_seed(options, runs);
    TRY(stream_open(&campaign->stream, options, &generator, error));
    TRY(stream_resume(&campaign->stream, runs, error));

    campaign->run.next_case = campaign->stream.next_case;
    campaign->counts_before = arena_copy(campaign->arena, generator_counts(campaign->stream.generator),
                                         mutation_count * sizeof(MutationCounts));
    for (size_t i = 0; i < mutation_count; i++)
        list_push(campaign->arena, &campaign->run.mutations, (MutationRecord){.name = mutations[i]->name});
    ledger_count_stream(campaign);
    return options->keep_cases ? folder_make(options->keep_cases, error) : STATUS_OK;
}

/* A misspelt --only is refused before any folder is made. */
static Status check_options(const CampaignOptions *options, Error *error) {
    if (options->targets.count > MAX_DEVICES)
        return fail(error, STATUS_INVALID, "a campaign takes at most %d devices; choose some with -d", MAX_DEVICES);
    Generator *generator;
    TRY(generator_new(&options->generator, &generator, error));
    generator_free(generator);
    return STATUS_OK;
}

static Status start(Campaign *campaign, Error *error) {
    const CampaignOptions *options = campaign->options;
    TRY(check_options(options, error));
    bool replay_only = options->kind == CAMPAIGN_REPLAY;
    TRY(store_open(campaign->arena, options->folder, replay_only ? STORE_OWN : STORE_CREATE, &campaign->store, error));
    campaign->run = (RunRecord){.id = string_format(campaign->arena, "%016" PRIx64, random_number()),
                                .started = record_now(),
                                .shard = options->generator.shard,
                                .shards = options->generator.shards,
                                .jobs = options->jobs};
    campaign->stream.options = options;
    stations_start(campaign);
    queue_start(&campaign->queue, campaign->arena, campaign->station_count);
    if (!replay_only) TRY(open_stream(campaign, error));
    if (!replay_only) TRY(leftovers_load(campaign, error));
    TRY(known_load(campaign, error));
    TRY(replay_plan(campaign, error));
    /* At once, so that a run which is killed early still leaves its seed to the next. */
    return ledger_save(campaign, error);
}

/* Watching */

static bool is_interrupted(const Campaign *campaign) {
    return runner_is_stopping(&campaign->options->runner);
}

static void advance_phase(Campaign *campaign) {
    double limit = campaign->options->seconds, now = campaign_seconds(campaign);
    if (is_interrupted(campaign)) campaign->phase = PHASE_STOPPED;
    if (limit <= 0) return;
    if (campaign->phase == PHASE_WORKING && now > limit + (campaign->run.cases ? 0 : FIRST_CASE_SECONDS)) {
        campaign->phase = PHASE_CLOSING;
        campaign->closing_at = now;
    }
    if (campaign->phase == PHASE_CLOSING && now > campaign->closing_at + CLOSING_SECONDS)
        campaign->phase = PHASE_STOPPED;
}

static void show_progress(const Campaign *campaign) {
    const CampaignOptions *options = campaign->options;
    const RunRecord *run = &campaign->run;
    Progress progress = {.run = run, .activity = ""};
    uint64_t cases = options->kind == CAMPAIGN_JUDGE ? options->inputs.count : options->cases;
    if (options->seconds > 0) progress.done = run->seconds / options->seconds;
    if (cases > 0) progress.done = fmax(progress.done, (double)run->cases / (double)cases);
    if (options->kind == CAMPAIGN_REPLAY && run->findings > 0)
        progress.done = 1 - (double)run->unreplayed / (double)run->findings;
    progress.done = fmin(progress.done, 1);
    progress.seconds_left = progress.done > 0 ? run->seconds / progress.done - run->seconds : -1;
    for (unsigned i = 0; i < options->jobs; i++)
        if (campaign->hands[i].activity) progress.activity = campaign->hands[i].activity;
    if (options->observer.progress) options->observer.progress(options->observer.context, &progress);
}

static bool is_due(const Campaign *campaign, double *last, double interval) {
    double now = campaign_seconds(campaign);
    if (now < *last + interval) return false;
    *last = now;
    return true;
}

static void tick(Campaign *campaign) {
    advance_phase(campaign);
    if (!is_due(campaign, &campaign->shown_at, show_seconds)) return;
    ledger_update(campaign);
    ledger_sample(campaign, false);
    show_progress(campaign);
    if (campaign->phase == PHASE_STOPPED) return;

    Error error;
    if (is_due(campaign, &campaign->saved_at, SAVE_SECONDS)) {
        campaign_require(campaign, ledger_save(campaign, &error), &error);
        malloc_trim(0); /* arenas come and go among lasting ones, and malloc would keep the gaps */
    }
    if (is_due(campaign, &campaign->pages_written_at, PAGE_SECONDS))
        campaign_require(campaign, pages_write(campaign->store, &error), &error);
}

/* Ending */

/* Why the run says nothing about the drivers, or NULL. The oracle alone is not what the user asked about. */
static const char *shortfall(const Campaign *campaign) {
    const RunRecord *run = &campaign->run;
    if (campaign->options->kind == CAMPAIGN_REPLAY)
        return run->findings > 0 && run->unreplayed == run->findings
                   ? "no finding could be replayed; name their devices with -d"
                   : NULL;
    if (!stations_remain(campaign)) return "every device under test was set aside";
    if (campaign->options->kind == CAMPAIGN_JUDGE) return NULL;
    for (size_t i = campaign->station_count > 1; i < campaign->station_count && run->cases > 0; i++)
        for (Verdict verdict = 0; verdict < VERDICT_SKIPPED; verdict++)
            if (campaign->stations[i].record->verdicts[verdict] > 0) return NULL;
    return "nothing was compared";
}

static void decide_ending(Campaign *campaign) {
    RunRecord *run = &campaign->run;
    run->error =
        campaign->failure != STATUS_OK ? string_copy(campaign->arena, campaign->error->text) : shortfall(campaign);
    run->ending = run->error ? RUN_FAILED : is_interrupted(campaign) ? RUN_INTERRUPTED : RUN_FINISHED;
}

/* A user may have marked findings while the campaign ran. */
static Status read_marks(Campaign *campaign, Error *error) {
    FindingRecords stored;
    TRY(store_findings(campaign->store, campaign->arena, &stored, error));
    for (size_t k = 0; k < campaign->known.count; k++) {
        FindingRecord *record = campaign->known.at[k]->record;
        for (size_t i = 0; i < stored.count; i++)
            if (string_equal(stored.at[i]->id, record->id)) record->known = stored.at[i]->known;
    }
    return STATUS_OK;
}

/* The last thing that a run does: if it is killed before, its news is still news to the next run. */
static Status announce(Campaign *campaign, Error *error) {
    for (size_t i = 0; i < campaign->known.count; i++) {
        FindingRecord *record = campaign->known.at[i]->record;
        if (record->announced) continue;
        record->announced = true;
        TRY(store_save_finding(campaign->store, record, error));
    }
    return STATUS_OK;
}

/* After a failure too, as much as possible is saved. */
static void finish(Campaign *campaign, CampaignResult *out) {
    Error error;
    stations_close(campaign);
    if (campaign->stream.generator) epochs_finish(campaign);
    campaign_require(campaign, read_marks(campaign, &error), &error);
    ledger_update(campaign);
    ledger_sample(campaign, true);
    decide_ending(campaign);
    campaign_require(campaign, ledger_save(campaign, &error), &error);
    campaign_require(campaign, pages_write(campaign->store, &error), &error);
    if (campaign->failure == STATUS_OK && campaign_require(campaign, store_begin(campaign->store, &error), &error))
        campaign_require(campaign, store_end(campaign->store, announce(campaign, &error), &error), &error);
    campaign_require(campaign, store_findings(campaign->store, campaign->arena, &out->findings, &error), &error);
    decide_ending(campaign);
    out->run = campaign->run;
    out->started = true;
}

static void introduce(Campaign *campaign) {
    if (campaign->options->kind != CAMPAIGN_FUZZ) return;
    const RunRecord *run = &campaign->run;
    Text line = {.arena = campaign->arena};
    text_format(&line, "seed %" PRIu64, run->seed);
    if (run->shards) text_format(&line, ", shard %" PRIu64 "/%" PRIu64, run->shard, run->shards);
    if (run->next_case) text_format(&line, ", resuming at case %" PRIu64, run->next_case);
    text_format(&line, ", corpus of %" PRIu64 ", -j %" PRIu64 ", on", run->corpus, run->jobs);
    for (size_t i = 0; i < run->targets.count; i++)
        text_format(&line, "%s %s%s", i ? "," : "", run->targets.at[i].name, i ? "" : " (oracle)");
    campaign_note(campaign, "%s", text_string(&line));
}

Status campaign_run(Arena *arena, const CampaignOptions *options, CampaignResult *out, Error *error) {
    Campaign *campaign = NEW(arena, Campaign);
    *campaign = (Campaign){.arena = arena,
                           .options = options,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .changed = PTHREAD_COND_INITIALIZER,
                           .error = error,
                           .started = clock_now()};
    *out = (CampaignResult){0};
    campaign->failure = start(campaign, error);
    if (campaign->failure == STATUS_OK) {
        introduce(campaign);
        hands_work(campaign, tick);
        finish(campaign, out);
    }
    queue_clear(&campaign->queue);
    stream_close(&campaign->stream);
    store_close(campaign->store);
    return campaign->failure;
}
