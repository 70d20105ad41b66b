/* The window of epochs in flight: a new one is made whenever devices have started on the newest, and the oldest is
 * learned from and retired just before it would be too far behind. */
#include "fuzzer/campaign/corpus.h"
#include "fuzzer/campaign/state.h"

#include <inttypes.h>

enum {
    CORPUS_SAVE_SECONDS = 60,
    UNSETTLED_BYTES = 4 * EPOCH_BYTES, /* past this, making waits for the devices */
    STRAGGLER_EPOCHS = 2,              /* the newest, whose cases are kept for a device that is not waited for */
};

static void count_case(Campaign *campaign, const Epoch *epoch, const Slot *slot) {
    RunRecord *run = &campaign->run;
    run->cases++;
    run->input_sets += slot->trials.count;
    run->disputed += (slot->differed & ~slot->agreed) != 0;
    if (epoch->next_case > run->next_case) run->next_case = epoch->next_case;
    campaign->cases_by_lines[slot->lines < MOST_LINES_COUNTED ? slot->lines : MOST_LINES_COUNTED - 1]++;
}

void epochs_settle(Campaign *campaign) {
    DeviceSet awaited = stations_awaited(campaign);
    if (!stations_remain(campaign)) return;
    for (size_t e = 0; e < campaign->epochs.count; e++) {
        Epoch *epoch = campaign->epochs.at[e];
        for (size_t i = 0; i < epoch->slots.count; i++) {
            Slot *slot = &epoch->slots.at[i];
            if (slot->settled || ((slot->waiting | slot->running) & awaited)) continue;
            slot->settled = true;
            if (slot->compared) count_case(campaign, epoch, slot);
        }
    }
}

static bool is_settled(const Epoch *epoch) {
    for (size_t i = 0; i < epoch->slots.count; i++)
        if (!epoch->slots.at[i].settled) return false;
    return true;
}

static bool can_make(const Campaign *campaign) {
    return campaign->phase == PHASE_WORKING && stations_remain(campaign);
}

bool epochs_are_over(const Campaign *campaign) {
    if (!can_make(campaign)) return true;
    if (campaign->making || stream_has_more(&campaign->stream)) return false;
    for (size_t i = 0; i < campaign->epochs.count; i++)
        if (!is_settled(campaign->epochs.at[i])) return false;
    return true;
}

static void drop_finished_trials(const Campaign *campaign, Epoch *epoch) {
    DeviceSet in_use = stations_in_use(campaign);
    for (size_t i = 0; i < epoch->slots.count; i++) {
        Slot *slot = &epoch->slots.at[i];
        if (slot->settled && !(slot->waiting & in_use)) slot_drop_trials(slot);
    }
}

void epoch_release(const Campaign *campaign, Epoch *epoch) {
    if (--epoch->jobs > 0) return;
    if (epoch->retired)
        epoch_free(epoch);
    else
        drop_finished_trials(campaign, epoch);
}

/* Devices that have yet to run its settled cases now never will. */
static void count_missed(Campaign *campaign, Epoch *epoch) {
    for (size_t i = 0; i < epoch->slots.count; i++) {
        Slot *slot = &epoch->slots.at[i];
        if (!slot->settled) continue;
        for (size_t d = 0; d < campaign->station_count; d++)
            campaign->stations[d].record->missed += (slot->waiting & DEVICE_BIT(d)) != 0;
        slot->waiting = 0;
    }
}

/* Or else the whole window of cases would stay in memory for the sake of one resting device. */
static void leave_stragglers(Campaign *campaign) {
    for (size_t e = 0; e + STRAGGLER_EPOCHS < campaign->epochs.count; e++) {
        Epoch *epoch = campaign->epochs.at[e];
        count_missed(campaign, epoch);
        if (epoch->jobs == 0) drop_finished_trials(campaign, epoch);
    }
}

/* Takes the oldest epoch out of the window. The caller holds a job on it. */
static Epoch *retire_oldest(Campaign *campaign) {
    Epoch *epoch = campaign->epochs.at[0];
    list_remove(&campaign->epochs, 0);
    epoch->retired = true;
    epoch->jobs++;
    count_missed(campaign, epoch);
    return epoch;
}

/* Whether every device would find work in it. */
static bool is_untouched(const Epoch *epoch) {
    return epoch->slots.count > 0 && epoch->jobs == 0 && !epoch->slots.at[0].compared && !epoch->slots.at[0].settled;
}

static size_t unsettled_bytes(const Campaign *campaign) {
    size_t bytes = 0;
    for (size_t i = 0; i < campaign->epochs.count; i++)
        if (!is_settled(campaign->epochs.at[i])) bytes += campaign->epochs.at[i]->bytes;
    return bytes;
}

static bool wants_epoch(const Campaign *campaign) {
    if (campaign->making || !can_make(campaign) || !stream_has_more(&campaign->stream)) return false;
    size_t count = campaign->epochs.count;
    if (count > 0 && is_untouched(campaign->epochs.at[count - 1])) return false;
    if (unsettled_bytes(campaign) > UNSETTLED_BYTES) return false;
    return count <= stream_lead(&campaign->stream) || is_settled(campaign->epochs.at[0]);
}

static Status keep_cases(Arena *arena, const Epoch *epoch, const char *folder, Error *error) {
    const char *name;
    for (size_t i = 0; folder && i < epoch->slots.count; i++)
        TRY(corpus_write(arena, folder, epoch->slots.at[i].trials.at[0].c, &name, error));
    return STATUS_OK;
}

static Status save_corpus(Arena *arena, const Campaign *campaign, Error *error) {
    return corpus_save(campaign->stream.generator, store_corpus_folder(arena, campaign->options->folder), error);
}

static void open_epoch(Campaign *campaign, Epoch *epoch) {
    DeviceSet targets = ~(DeviceSet)0 >> (MAX_DEVICES - campaign->station_count);
    if (campaign->options->lazy_oracle && campaign->station_count > 1) targets &= ~DEVICE_BIT(0);
    for (size_t i = 0; i < epoch->slots.count; i++) {
        epoch->slots.at[i].waiting = targets;
        campaign->run.digest = hash_mix(campaign->run.digest, epoch->slots.at[i].feedback->hash);
    }
    campaign->run.duplicates += epoch->duplicates;
    if (epoch->oversized)
        campaign_note(campaign, "memory ran out while a case before number %" PRIu64 " was made; it is left out",
                      epoch->next_case);
    list_push(campaign->arena, &campaign->epochs, epoch);
}

bool step_make(Hand *hand) {
    Campaign *campaign = hand->campaign;
    if (!wants_epoch(campaign)) return false;
    Stream *stream = &campaign->stream;
    Epoch *oldest = campaign->epochs.count > stream_lead(stream) ? retire_oldest(campaign) : NULL;
    bool saving = campaign_seconds(campaign) > campaign->corpus_saved_at + CORPUS_SAVE_SECONDS;
    if (saving) campaign->corpus_saved_at = campaign_seconds(campaign);
    campaign->making = true;

    hand_leave(hand, PHASE_CLOSING);
    if (oldest) stream_learn(stream, oldest);
    Epoch *epoch = stream_make(stream, hand_must_stop);
    Status status = keep_cases(&hand->arena, epoch, campaign->options->keep_cases, &hand->error);
    if (status == STATUS_OK && saving) status = save_corpus(&hand->arena, campaign, &hand->error);
    double seconds = hand_return(hand);
    campaign->run.fuzzing_seconds += seconds;

    campaign->making = false;
    if (oldest) epoch_release(campaign, oldest);
    open_epoch(campaign, epoch);
    leave_stragglers(campaign);
    ledger_count_stream(campaign);
    campaign_require(campaign, status, &hand->error);
    if (stream_is_barren(stream) && campaign->phase == PHASE_WORKING)
        campaign_note(campaign, "the chosen mutations make no further cases from these inputs");
    return true;
}

void epochs_finish(Campaign *campaign) {
    while (campaign->epochs.count > 0) {
        Epoch *epoch = retire_oldest(campaign);
        stream_learn(&campaign->stream, epoch);
        epoch_release(campaign, epoch);
    }
    ledger_count_stream(campaign);
    Error error;
    campaign_require(campaign, save_corpus(campaign->arena, campaign, &error), &error);
}
