/* A device's runners and its health. Runners are pooled, so a device has only as many workers as ever ran at once.
 * A device that hangs or crawls is first kept to one thread, then no longer waited for, and rests whenever its stalls
 * have taken more than their share of the time. One that cannot be used at all is set aside. */
#include "fuzzer/campaign/state.h"

#include <string.h>

enum {
    MOST_ERRORS = 3,
    FREE_STALLS = 2,
    FIRST_BATCH = 8,
    WARY_BATCH = 4,
    CRAWL_SECONDS = 2, /* for one case, and also this many times the pace of the next slowest device: */
    CRAWL_FACTOR = 4,
};
static const double stall_share = 0.25;

void stations_start(Campaign *campaign) {
    TargetList targets = campaign->options->targets;
    campaign->station_count = targets.count;
    campaign->stations = NEW_ARRAY(campaign->arena, Station, targets.count);
    for (size_t i = 0; i < targets.count; i++) {
        const Target *target = targets.at[i];
        list_push(campaign->arena, &campaign->run.targets,
                  (DeviceRecord){.name = target->name, .version = target->driver_version, .is_oracle = i == 0});
    }
    for (size_t i = 0; i < targets.count; i++)
        campaign->stations[i] = (Station){
            .index = i, .target = targets.at[i], .record = &campaign->run.targets.at[i], .batch_size = FIRST_BATCH};
}

static void count_cpu(Station *station, PooledRunner *pooled) {
    double seconds = runner_counts(pooled->runner).driver_cpu_seconds;
    station->record->cpu_seconds += seconds - pooled->counted_cpu_seconds;
    pooled->counted_cpu_seconds = seconds;
}

void stations_close(Campaign *campaign) {
    for (size_t s = 0; s < campaign->station_count; s++) {
        Station *station = &campaign->stations[s];
        for (size_t i = 0; i < station->runners.count; i++) runner_close(station->runners.at[i].runner);
        station->runners.count = 0;
    }
}

void station_set_aside(Campaign *campaign, Station *station, const char *why) {
    if (station->record->set_aside) return;
    station->record->set_aside = string_copy(campaign->arena, why);
    campaign_note(campaign, "%s is set aside: %s", station->target->name, why);
    epochs_settle(campaign);
}

static void give_up(Hand *hand, Station *station) {
    station->unreachable = true;
    const char *why = hand->error.text, *prefix = string_format(&hand->arena, "%s: ", station->target->name);
    station_set_aside(hand->campaign, station, why + (string_starts_with(why, prefix) ? strlen(prefix) : 0));
}

Runner *station_borrow(Hand *hand, Station *station) {
    for (size_t i = 0; i < station->runners.count; i++) {
        if (station->runners.at[i].lent) continue;
        station->runners.at[i].lent = true;
        return station->runners.at[i].runner;
    }
    RunnerOptions options = hand->campaign->options->runner;
    options.stopping = hand_must_stop;
    Runner *runner;
    if (runner_open(station->target, &options, &runner, &hand->error) != STATUS_OK) {
        give_up(hand, station);
        return NULL;
    }
    list_push(hand->campaign->arena, &station->runners, (PooledRunner){.runner = runner, .lent = true});
    return runner;
}

void station_give_back(Hand *hand, Station *station, Runner *runner, Status status) {
    PooledRunner *pooled = station->runners.at;
    while (pooled->runner != runner) pooled++;
    pooled->lent = false;
    count_cpu(station, pooled);
    if (station->proven) station->batch_size = runner_run_size(runner);

    if (runner_retired(runner)) {
        (void)fail(&hand->error, STATUS_SYSTEM, "a launch hung or failed on this GPU; --keep-gpu goes on using it");
        give_up(hand, station);
        return;
    }
    if (status == STATUS_NO_MEMORY) campaign_require(hand->campaign, status, &hand->error);
    if (status == STATUS_OK || status == STATUS_INTERRUPTED || status == STATUS_NO_MEMORY) return;
    if (++station->errors >= MOST_ERRORS)
        give_up(hand, station);
    else
        campaign_note(hand->campaign, "%s", hand->error.text);
}

/* With --cases every device runs every case however long it takes, so that the run repeats; the oracle always does. */
static bool crawls(const Campaign *campaign, const Station *station, double pace) {
    if (campaign->options->cases || station->index == 0 || pace < CRAWL_SECONDS) return false;
    for (size_t i = 0; i < campaign->station_count; i++) {
        const Station *other = &campaign->stations[i];
        if (other != station && pace * other->cases < CRAWL_FACTOR * other->seconds) return false;
    }
    return true;
}

void station_note_batch(Campaign *campaign, Station *station, size_t cases, double seconds, bool hung) {
    station->errors = 0;
    station->seconds += seconds;
    station->cases += (double)cases;
    station->proven = !hung && !crawls(campaign, station, seconds / (double)cases);
    if (station->proven) return;
    station->stalls++;
    station->stalled_seconds += seconds;
    station->batch_size = WARY_BATCH;
}

static bool is_over_its_share(const Campaign *campaign, const Station *station) {
    return station->stalls > FREE_STALLS && station->stalled_seconds > stall_share * campaign->run.fuzzing_seconds;
}

static bool is_troubled(const Campaign *campaign, const Station *station) {
    return (station->stalls > FREE_STALLS && !station->proven) || is_over_its_share(campaign, station);
}

/* Leaving a device behind only pays if another one under test can use the time. */
static bool holds_others_back(const Campaign *campaign, const Station *station) {
    for (size_t i = 1; i < campaign->station_count && is_troubled(campaign, station); i++) {
        const Station *other = &campaign->stations[i];
        if (!other->record->set_aside && !is_troubled(campaign, other)) return true;
    }
    return false;
}

bool station_takes_batch(const Campaign *campaign, const Station *station) {
    if (station->record->set_aside || (!station->proven && station->batches > 0)) return false;
    return !is_over_its_share(campaign, station) || !holds_others_back(campaign, station);
}

DeviceSet stations_in_use(const Campaign *campaign) {
    DeviceSet in_use = 0;
    for (size_t i = 0; i < campaign->station_count; i++)
        if (!campaign->stations[i].record->set_aside) in_use |= DEVICE_BIT(i);
    return in_use;
}

DeviceSet stations_awaited(const Campaign *campaign) {
    DeviceSet awaited = stations_in_use(campaign);
    for (size_t i = 0; i < campaign->station_count; i++)
        if (holds_others_back(campaign, &campaign->stations[i])) awaited &= ~DEVICE_BIT(i);
    return awaited;
}

bool stations_remain(const Campaign *campaign) {
    for (size_t i = campaign->station_count > 1; i < campaign->station_count; i++)
        if (!campaign->stations[i].record->set_aside) return true;
    return false;
}
