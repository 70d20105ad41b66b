/* The folder's findings during a run. A finding's case is on disk and in the store before anyone is told of it. */
#include "core/base/file.h"
#include "fuzzer/campaign/state.h"
#include "fuzzer/report/report.h"

static Known *remember(Campaign *campaign, FindingRecord *record) {
    Known *known = NEW(campaign->arena, Known);
    *known = (Known){.record = record, .generation = 1};
    list_push(campaign->arena, &campaign->known, known);
    return known;
}

static void read_case(Campaign *campaign, Known *known) {
    Arena scratch = {0};
    Trial trial;
    known->c = NULL;
    if (trial_from_source(&scratch, known->record->source, &campaign->options->read.limits, &trial)) {
        Packed packed = case_pack(campaign->arena, trial.c);
        known->c = arena_copy(campaign->arena, &packed, sizeof packed);
    } else {
        campaign_note(campaign, "%s cannot be replayed: the checker does not admit its case", known->record->id);
    }
    arena_free(&scratch);
}

void known_save(Campaign *campaign, const Known *known) {
    Error error;
    campaign_require(campaign, store_save_finding(campaign->store, known->record, &error), &error);
}

Status known_load(Campaign *campaign, Error *error) {
    FindingRecords records;
    TRY(store_findings(campaign->store, campaign->arena, &records, error));
    campaign->generation = 1;
    for (size_t i = 0; i < records.count; i++) {
        FindingRecord *record = records.at[i];
        read_case(campaign, remember(campaign, record));
        if (!record->announced || (record->state != FINDING_NEW && record->state != FINDING_BACK_AGAIN)) continue;
        record->state = FINDING_STILL_FAILING;
        TRY(store_save_finding(campaign->store, record, error));
    }
    return STATUS_OK;
}

static bool fails_on(const Known *known, const Station *station) {
    return kin_shares(known, station) && known->c && known->record->state != FINDING_FIXED;
}

FindingList known_findings(Hand *hand, const Station *station, uint64_t after, bool reduced_only, KnownList *owners) {
    FindingList findings = {0};
    *owners = (KnownList){0};
    for (size_t i = 0; i < hand->campaign->known.count; i++) {
        Known *known = hand->campaign->known.at[i];
        if (!fails_on(known, station) || known->generation <= after) continue;
        const FindingRecord *record = known->record;
        if (reduced_only && !record->reduced) continue;
        list_push(&hand->arena, owners, known);
        list_push(&hand->arena, &findings,
                  (Finding){.id = record->id,
                            .target = station->target->name,
                            .verdict = record->verdict,
                            .title = record->title,
                            .key = record->key,
                            .signature = record->signature,
                            .reduced = record->reduced,
                            .failures = record->failures,
                            .runs = record->runs});
    }
    return findings;
}

bool known_covers(const Campaign *campaign, const Suspect *suspect) {
    const Outcome *outcome = &suspect->outcome;
    for (size_t i = 0; i < campaign->known.count; i++) {
        const Known *known = campaign->known.at[i];
        if (fails_on(known, &campaign->stations[suspect->target]) && known->record->verdict == outcome->verdict &&
            string_equal(known->record->signature, outcome->signature))
            return true;
    }
    return false;
}

void known_explains_anew(Campaign *campaign, Known *known) {
    known->generation = ++campaign->generation;
    for (size_t i = 0; i < campaign->queue.count; i++)
        campaign->queue.at[i]->covered = known_covers(campaign, campaign->queue.at[i]);
}

/* Changes of state */

static void see_failing(Known *known) {
    FindingRecord *record = known->record;
    record->last_seen = record->checked = record_now();
    record->last_version = known->station->target->driver_version;
}

void known_hit(Known *known) {
    known->hits++;
    if (known->record->state != FINDING_FIXED) see_failing(known);
}

static void change_state(Campaign *campaign, Known *known, FindingState state) {
    FindingRecord *record = known->record;
    record->state = state;
    record->changed = record->checked;
    record->announced = false;
    known_explains_anew(campaign, known);

    Error error;
    if (campaign_require(campaign, store_save_finding(campaign->store, record, &error), &error))
        campaign_note(campaign, "%s: %s  %s", finding_state_words(state), record->id, record->title);
}

void known_fails(Campaign *campaign, Known *known) {
    see_failing(known);
    if (known->record->state == FINDING_FIXED)
        change_state(campaign, known, FINDING_BACK_AGAIN);
    else
        known_save(campaign, known);
}

void known_passes(Campaign *campaign, Known *known) {
    known->record->checked = record_now();
    if (known->record->state == FINDING_FIXED) {
        known_save(campaign, known);
        return;
    }
    campaign->run.newly_fixed++;
    change_state(campaign, known, FINDING_FIXED);
}

/* New findings */

static Known *find_same(const Campaign *campaign, const Station *station, const Finding *finding) {
    for (size_t i = 0; i < campaign->known.count; i++) {
        Known *known = campaign->known.at[i];
        if (string_equal(known->record->id, finding->id)) return known;
        if (known->station == station && known->record->verdict == finding->verdict &&
            string_equal(known->record->key, finding->key) &&
            string_equal(known->record->signature, finding->signature))
            return known;
    }
    return NULL;
}

static bool take_case(Campaign *campaign, Known *known, const Finding *finding) {
    Arena *arena = campaign->arena, scratch = {0};
    FindingRecord taken = *known->record;
    taken.title = string_copy(arena, finding->title);
    taken.key = string_copy(arena, finding->key);
    taken.signature = string_copy(arena, finding->signature);
    taken.source = string_copy(arena, case_print(&scratch, finding->c));
    taken.reduced = finding->reduced;
    taken.failures = finding->failures;
    taken.runs = finding->runs;
    taken.reported = false;

    Error error;
    const char *folder = store_finding_folder(&scratch, campaign->options->folder, taken.id);
    Status status = folder_make(folder, &error);
    if (status == STATUS_OK) status = report_discard(folder, &error);
    if (status == STATUS_OK)
        status = file_write(path_join(&scratch, folder, "case.cl"), string_bytes(taken.source), &error);
    arena_free(&scratch);
    if (!campaign_require(campaign, status, &error)) return false;

    *known->record = taken;
    read_case(campaign, known);
    known->report_due = known->c != NULL;
    finding_set_verdict(arena, known->record, taken.target, taken.verdict);
    return true;
}

/* A case's origin ends with the names of its steps. */
static void credit_mutations(Campaign *campaign, const Case *c) {
    Arena scratch = {0};
    StringList words = string_split(&scratch, c->origin ? c->origin : "", " ");
    for (size_t i = 0; i < campaign->run.mutations.count; i++)
        campaign->run.mutations.at[i].found += strings_contain(words, campaign->run.mutations.at[i].name);
    arena_free(&scratch);
}

static void add_new(Campaign *campaign, Station *station, const Finding *finding, const Suspect *suspect) {
    FindingRecord *record = NEW(campaign->arena, FindingRecord);
    *record = (FindingRecord){.id = string_copy(campaign->arena, finding->id),
                              .target = station->target->name,
                              .verdict = finding->verdict,
                              .first_seen = record_now(),
                              .first_version = station->target->driver_version,
                              .detail = string_copy(campaign->arena, suspect->outcome.detail),
                              .link = ""};
    Known *known = remember(campaign, record);
    known->station = station;
    if (!take_case(campaign, known, finding)) {
        campaign->known.count--;
        return;
    }
    finding_set_verdict(campaign->arena, record, campaign->stations[suspect->target].target->name, finding->verdict);
    known_hit(known);
    credit_mutations(campaign, finding->c);
    change_state(campaign, known, FINDING_NEW);
}

void known_add(Campaign *campaign, Station *station, const Finding *finding, const Suspect *suspect) {
    Known *known = suspect->refines ? suspect->refines : find_same(campaign, station, finding);
    if (!known) {
        add_new(campaign, station, finding, suspect);
        return;
    }
    known->station = station;
    known->hits += !suspect->refines;
    /* The stored case of a fixed finding passes, so the one that brings it back takes its place. */
    bool better = known->record->state == FINDING_FIXED || (finding->reduced && !known->record->reduced);
    if (better && !take_case(campaign, known, finding)) return;
    if (better) known_explains_anew(campaign, known);
    known_fails(campaign, known);
}

/* It has been reported, so it stays; the mark keeps it out of the way. */
void known_is_duplicate(Campaign *campaign, Known *known, const Known *original) {
    FindingRecord *record = known->record;
    record->known = true;
    record->link = string_format(campaign->arena, "duplicate of %s", original->record->id);
    record->marked = record_now();
    Error error;
    if (campaign_require(campaign, store_save_mark(campaign->store, record, &error), &error))
        campaign_note(campaign, "%s is a %s", record->id, record->link);
}
