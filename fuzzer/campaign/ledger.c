/* Keeps the run's record up to date, and in the store. */
#include "fuzzer/campaign/state.h"

#include <string.h>
#include <sys/resource.h>

enum { MOST_SAMPLES = 64, FIRST_SAMPLE_SECONDS = 2 };

static double own_cpu_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static uint64_t median_lines(const Campaign *campaign) {
    uint64_t below = 0, lines = 0;
    while (lines < MOST_LINES_COUNTED - 1 && (below += campaign->cases_by_lines[lines]) * 2 < campaign->run.cases)
        lines++;
    return lines;
}

void ledger_update(Campaign *campaign) {
    RunRecord *run = &campaign->run;
    run->seconds = campaign_seconds(campaign);
    run->median_lines = median_lines(campaign);
    run->own_cpu_seconds = own_cpu_seconds();
    run->dropped = campaign->queue.dropped;
    run->driver_cpu_seconds = 0;
    run->queued = 0;
    for (size_t i = 0; i < campaign->queue.count; i++) run->queued += !campaign->queue.at[i]->refines;
    for (size_t i = 0; i < campaign->station_count; i++) {
        run->driver_cpu_seconds += campaign->stations[i].record->cpu_seconds;
        run->queued += campaign->stations[i].leftovers.count;
    }
    run->findings = campaign->known.count;
    run->news = 0;
    memset(run->states, 0, sizeof run->states);
    for (size_t i = 0; i < campaign->known.count; i++) {
        run->states[campaign->known.at[i]->record->state]++;
        run->news += finding_is_news(campaign->known.at[i]->record);
    }
}

void ledger_count_stream(Campaign *campaign) {
    Generator *generator = campaign->stream.generator;
    campaign->run.features = generator_feature_count(generator);
    campaign->run.corpus = generator_corpus_size(generator);
    for (size_t i = 0; i < mutation_count; i++) {
        const MutationCounts *now = &generator_counts(generator)[i], *before = &campaign->counts_before[i];
        MutationRecord *record = &campaign->run.mutations.at[i];
        record->tried = now->tried - before->tried;
        record->admitted = now->admitted - before->admitted;
        record->new_features = now->new_features - before->new_features;
        record->fresh_failures = now->found - before->found;
        record->repeated_failures = now->known - before->known;
    }
}

/* When the samples fill up, every other one goes and the interval doubles. */
void ledger_sample(Campaign *campaign, bool last) {
    RunRecord *run = &campaign->run;
    double interval = FIRST_SAMPLE_SECONDS << campaign->sample_halvings;
    if (!last && run->seconds < interval * (double)run->samples.count) return;
    list_push(campaign->arena, &run->samples, (Sample){run->seconds, run->cases, run->features, run->findings});
    if (last || run->samples.count < MOST_SAMPLES) return;
    run->samples.count /= 2;
    for (size_t i = 0; i < run->samples.count; i++) run->samples.at[i] = run->samples.at[2 * i];
    campaign->sample_halvings++;
}

static Status save_all(Campaign *campaign, Error *error) {
    for (size_t i = 0; i < campaign->known.count; i++) {
        Known *known = campaign->known.at[i];
        if (known->hits == known->saved_hits) continue;
        TRY(store_save_finding(campaign->store, known->record, error));
        TRY(store_save_hits(campaign->store, (Hits){known->record->id, campaign->run.id, known->hits}, error));
        known->saved_hits = known->hits;
    }
    if (campaign->options->kind == CAMPAIGN_REPLAY) return STATUS_OK;
    TRY(leftovers_save(campaign, error));
    return store_save_run(campaign->store, &campaign->run, error);
}

Status ledger_save(Campaign *campaign, Error *error) {
    TRY(store_begin(campaign->store, error));
    return store_end(campaign->store, save_all(campaign, error), error);
}
