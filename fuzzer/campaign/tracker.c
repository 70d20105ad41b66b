#include "fuzzer/campaign/tracker.h"

#include "core/base/file.h"
#include "fuzzer/campaign/trial.h"
#include "fuzzer/triage/name.h"

#include <string.h>

/* Loading and saving */

static TrackedFinding *track(Tracker *tracker, FindingRecord *record) {
    TrackedFinding *finding = NEW(tracker->arena, TrackedFinding);
    *finding = (TrackedFinding){.record = record, .generation = 1};
    list_push(tracker->arena, &tracker->findings, finding);
    return finding;
}

static void read_case(Tracker *tracker, TrackedFinding *finding) {
    Arena scratch = {0};
    Trial trial;
    finding->c = NULL;
    if (trial_from_source(&scratch, finding->record->source, tracker->limits, &trial)) {
        Packed packed = case_pack(tracker->arena, trial.c);
        finding->c = arena_copy(tracker->arena, &packed, sizeof packed);
    } else {
        observer_note(tracker->observer, "%s cannot be replayed: the checker does not admit its case",
                      finding->record->id);
    }
    arena_free(&scratch);
}

Status tracker_load(Tracker *tracker, Error *error) {
    FindingRecords records;
    TRY(store_findings(tracker->store, tracker->arena, &records, error));
    tracker->generation = 1;
    for (size_t i = 0; i < records.count; i++) {
        FindingRecord *record = records.at[i];
        read_case(tracker, track(tracker, record));
        if (!record->announced || (record->state != FINDING_NEW && record->state != FINDING_BACK_AGAIN)) continue;
        record->state = FINDING_STILL_FAILING;
        TRY(store_save_finding(tracker->store, record, error));
    }
    return STATUS_OK;
}

Status tracker_save(Tracker *tracker, const TrackedFinding *finding, Error *error) {
    return store_save_finding(tracker->store, finding->record, error);
}

Status tracker_save_hits(Tracker *tracker, Error *error) {
    for (size_t i = 0; i < tracker->findings.count; i++) {
        TrackedFinding *finding = tracker->findings.at[i];
        if (finding->hits == finding->saved_hits) continue;
        TRY(tracker_save(tracker, finding, error));
        TRY(store_save_hits(tracker->store, (Hits){finding->record->id, tracker->run->id, finding->hits}, error));
        finding->saved_hits = finding->hits;
    }
    return STATUS_OK;
}

Status tracker_read_marks(Tracker *tracker, Error *error) {
    FindingRecords stored;
    TRY(store_findings(tracker->store, tracker->arena, &stored, error));
    for (size_t k = 0; k < tracker->findings.count; k++) {
        FindingRecord *record = tracker->findings.at[k]->record;
        for (size_t i = 0; i < stored.count; i++)
            if (string_equal(stored.at[i]->id, record->id)) record->known = stored.at[i]->known;
    }
    return STATUS_OK;
}

Status tracker_announce(Tracker *tracker, Error *error) {
    TRY(store_begin(tracker->store, error));
    Status status = STATUS_OK;
    for (size_t i = 0; i < tracker->findings.count && status == STATUS_OK; i++) {
        TrackedFinding *finding = tracker->findings.at[i];
        if (finding->record->announced) continue;
        finding->record->announced = true;
        status = tracker_save(tracker, finding, error);
    }
    return store_end(tracker->store, status, error);
}

void tracker_count(const Tracker *tracker) {
    RunRecord *run = tracker->run;
    run->findings = tracker->findings.count;
    run->news = 0;
    memset(run->states, 0, sizeof run->states);
    for (size_t i = 0; i < tracker->findings.count; i++) {
        run->states[tracker->findings.at[i]->record->state]++;
        run->news += finding_is_news(tracker->findings.at[i]->record);
    }
}

/* Which findings may explain a failure */

bool tracker_shares(const TrackedFinding *finding, const TargetState *target) {
    const FindingRecord *record = finding->record;
    if (finding->target == target) return true;
    if (!finding->target || !string_equal(finding->target->target->platform, target->target->platform)) return false;
    const TargetVerdict *on = finding_verdict_on(record, target->target->name);
    return on && on->verdict == record->verdict &&
           !name_is_by_signature(&(Outcome){.verdict = record->verdict, .signature = record->signature});
}

static bool fails_on(const TrackedFinding *finding, const TargetState *target) {
    return tracker_shares(finding, target) && finding->c && finding->record->state != FINDING_FIXED;
}

KnownFindings tracker_known(const Tracker *tracker, Arena *arena, const TargetState *target, uint64_t after,
                            bool reduced_only) {
    KnownFindings known = {.generation = tracker->generation};
    for (size_t i = 0; i < tracker->findings.count; i++) {
        TrackedFinding *finding = tracker->findings.at[i];
        const FindingRecord *record = finding->record;
        if (!fails_on(finding, target) || finding->generation <= after || (reduced_only && !record->reduced)) continue;
        list_push(arena, &known.tracked, finding);
        list_push(arena, &known.findings,
                  (Finding){.id = record->id,
                            .target = target->target->name,
                            .verdict = record->verdict,
                            .title = record->title,
                            .key = record->key,
                            .signature = record->signature,
                            .reduced = record->reduced,
                            .failures = record->failures,
                            .runs = record->runs});
    }
    return known;
}

bool tracker_covers(const Tracker *tracker, const TargetState *target, const Outcome *outcome) {
    for (size_t i = 0; i < tracker->findings.count; i++) {
        const TrackedFinding *finding = tracker->findings.at[i];
        if (fails_on(finding, target) && finding->record->verdict == outcome->verdict &&
            string_equal(finding->record->signature, outcome->signature))
            return true;
    }
    return false;
}

void tracker_explains_anew(Tracker *tracker, TrackedFinding *finding) {
    finding->generation = ++tracker->generation;
}

/* Changes of state */

static void see_failing(TrackedFinding *finding) {
    FindingRecord *record = finding->record;
    record->last_seen = record->checked = record_now();
    record->last_version = finding->target->target->driver_version;
}

void tracker_hit(TrackedFinding *finding) {
    finding->hits++;
    if (finding->record->state != FINDING_FIXED) see_failing(finding);
}

static Status change_state(Tracker *tracker, TrackedFinding *finding, FindingState state, Error *error) {
    FindingRecord *record = finding->record;
    record->state = state;
    record->changed = record->checked;
    record->announced = false;
    tracker_explains_anew(tracker, finding);
    TRY(tracker_save(tracker, finding, error));
    observer_note(tracker->observer, "%s: %s  %s", finding_state_words(state), record->id, record->title);
    return STATUS_OK;
}

Status tracker_fails(Tracker *tracker, TrackedFinding *finding, Error *error) {
    see_failing(finding);
    if (finding->record->state != FINDING_FIXED) return tracker_save(tracker, finding, error);
    return change_state(tracker, finding, FINDING_BACK_AGAIN, error);
}

Status tracker_passes(Tracker *tracker, TrackedFinding *finding, Error *error) {
    finding->record->checked = record_now();
    if (finding->record->state == FINDING_FIXED) return tracker_save(tracker, finding, error);
    tracker->run->newly_fixed++;
    return change_state(tracker, finding, FINDING_FIXED, error);
}

/* New findings */

static TrackedFinding *find_same(const Tracker *tracker, const TargetState *target, const Finding *found) {
    for (size_t i = 0; i < tracker->findings.count; i++) {
        TrackedFinding *finding = tracker->findings.at[i];
        const FindingRecord *record = finding->record;
        if (string_equal(record->id, found->id)) return finding;
        if (finding->target == target && record->verdict == found->verdict && string_equal(record->key, found->key) &&
            string_equal(record->signature, found->signature))
            return finding;
    }
    return NULL;
}

static Status take_case(Tracker *tracker, TrackedFinding *finding, const Finding *found, Error *error) {
    Arena *arena = tracker->arena, scratch = {0};
    FindingRecord taken = *finding->record;
    taken.title = string_copy(arena, found->title);
    taken.key = string_copy(arena, found->key);
    taken.signature = string_copy(arena, found->signature);
    taken.source = string_copy(arena, case_print(&scratch, found->c));
    taken.reduced = found->reduced;
    taken.failures = found->failures;
    taken.runs = found->runs;
    taken.reported = false;

    const char *folder = store_finding_folder(&scratch, store_folder(tracker->store), taken.id);
    Status status = store_clear_finding_folder(folder, error);
    if (status == STATUS_OK)
        status = file_write(path_join(&scratch, folder, "case.cl"), string_bytes(taken.source), error);
    arena_free(&scratch);
    TRY(status);

    *finding->record = taken;
    read_case(tracker, finding);
    finding->report_due = finding->c != NULL;
    finding_set_verdict(arena, finding->record, taken.target, taken.verdict);
    return STATUS_OK;
}

/* A case's origin ends with the names of its steps. */
static void credit_mutations(MutationRecords mutations, const Case *c) {
    Arena scratch = {0};
    StringList words = string_split(&scratch, c->origin ? c->origin : "", " ");
    for (size_t i = 0; i < mutations.count; i++) mutations.at[i].found += strings_contain(words, mutations.at[i].name);
    arena_free(&scratch);
}

static Status add_new(Tracker *tracker, const TriagedFailure *triaged, Error *error) {
    const Finding *found = triaged->finding;
    FindingRecord *record = NEW(tracker->arena, FindingRecord);
    *record = (FindingRecord){.id = string_copy(tracker->arena, found->id),
                              .target = triaged->target->target->name,
                              .verdict = found->verdict,
                              .first_seen = record_now(),
                              .first_version = triaged->target->target->driver_version,
                              .detail = string_copy(tracker->arena, triaged->detail),
                              .link = ""};
    TrackedFinding *finding = track(tracker, record);
    finding->target = triaged->target;
    Status status = take_case(tracker, finding, found, error);
    if (status != STATUS_OK) {
        tracker->findings.count--;
        return status;
    }
    finding_set_verdict(tracker->arena, record, triaged->failed_on->name, found->verdict);
    tracker_hit(finding);
    credit_mutations(tracker->run->mutations, found->c);
    return change_state(tracker, finding, FINDING_NEW, error);
}

Status tracker_add(Tracker *tracker, const TriagedFailure *triaged, Error *error) {
    const Finding *found = triaged->finding;
    TrackedFinding *finding = triaged->refines ? triaged->refines : find_same(tracker, triaged->target, found);
    if (!finding) return add_new(tracker, triaged, error);

    finding->target = triaged->target;
    finding->hits += !triaged->refines;
    /* The stored case of a fixed finding passes, so the one that brings it back takes its place. */
    if (finding->record->state == FINDING_FIXED || (found->reduced && !finding->record->reduced)) {
        TRY(take_case(tracker, finding, found, error));
        tracker_explains_anew(tracker, finding);
    }
    return tracker_fails(tracker, finding, error);
}

Status tracker_mark_duplicate(Tracker *tracker, TrackedFinding *finding, const TrackedFinding *original, Error *error) {
    FindingRecord *record = finding->record;
    record->known = true;
    record->link = string_format(tracker->arena, "duplicate of %s", original->record->id);
    record->marked = record_now();
    TRY(store_save_mark(tracker->store, record, error));
    observer_note(tracker->observer, "%s is a %s", record->id, record->link);
    return STATUS_OK;
}
