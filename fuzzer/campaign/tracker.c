#include "fuzzer/campaign/tracker.h"

#include "fuzzer/campaign/settings.h"
#include "fuzzer/campaign/trial.h"
#include "fuzzer/triage/range.h"

#include <string.h>

enum { WRONG_VALUES_KEPT = 8 };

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

Status tracker_announce(Tracker *tracker, int64_t since, Error *error) {
    TRY(store_begin(tracker->store, error));
    Status status = STATUS_OK;
    for (size_t i = 0; i < tracker->findings.count && status == STATUS_OK; i++) {
        TrackedFinding *finding = tracker->findings.at[i];
        if (finding->record->announced || finding->record->checked < since) continue;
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

/* A failure of a target under test must not vanish into a finding that is listed apart. */
static bool may_explain(const TrackedFinding *finding, const TargetState *target) {
    const FindingRecord *record = finding->record;
    return finding->c && record->state != FINDING_FIXED && !(record->of_oracle && target->is_subject);
}

KnownFindings tracker_known(const Tracker *tracker, Arena *arena, const TargetState *target, uint64_t after,
                            bool reduced_only) {
    KnownFindings known = {.generation = tracker->generation};
    for (size_t i = 0; i < tracker->findings.count; i++) {
        TrackedFinding *finding = tracker->findings.at[i];
        if (!may_explain(finding, target) || finding->generation <= after) continue;
        if (reduced_only && !finding->record->reduced) continue;
        list_push(arena, &known.tracked, finding);
        list_push(arena, &known.findings, finding_of_record(finding->record));
    }
    return known;
}

TrackedFinding *tracker_covering(const Tracker *tracker, const TargetState *target, const Outcome *outcome) {
    for (size_t i = 0; i < tracker->findings.count; i++) {
        TrackedFinding *finding = tracker->findings.at[i];
        if (!may_explain(finding, target)) continue;
        Finding known = finding_of_record(finding->record);
        if (finding_covers(&known, target->target, outcome)) return finding;
    }
    return NULL;
}

/* A launch that crashes or hangs is often a miscompile. If a new one fails this run anyway, waiting hides nothing. */
bool tracker_may_wait(const Tracker *tracker, const TargetState *target, const Outcome *outcome) {
    if (tracker_covering(tracker, target, outcome)) return true;
    if (!outcome_may_be_miscompile(outcome) || signature_tells_cause(outcome->verdict, outcome->signature))
        return false;
    for (size_t i = 0; i < tracker->findings.count; i++) {
        const FindingRecord *record = tracker->findings.at[i]->record;
        if (tracker->findings.at[i]->target == target && record->evidence.class == CLASS_MISCOMPILE &&
            finding_is_news(record))
            return true;
    }
    return false;
}

/* Failures that are waiting are to be held against it. */
static void start_generation(Tracker *tracker, TrackedFinding *finding) {
    finding->generation = ++tracker->generation;
}

/* Changes of state */

/* A hit may be on another version of the driver, which says nothing of the finding's own. */
void tracker_hit(TrackedFinding *finding) {
    finding->hits++;
    if (finding->record->state != FINDING_FIXED) finding->record->last_seen = record_now();
}

static void see_failing(TrackedFinding *finding) {
    FindingRecord *record = finding->record;
    record->last_seen = record->checked = record_now();
    record->last_version = finding->target->target->driver_version;
    record->fixed_version = "";
}

static Status change_state(Tracker *tracker, TrackedFinding *finding, FindingState state, Error *error) {
    FindingRecord *record = finding->record;
    record->state = state;
    record->changed = record->checked;
    record->announced = false;
    start_generation(tracker, finding);
    TRY(tracker_save(tracker, finding, error));
    const char *where = state == FINDING_FIXED ? " in " : record->of_oracle ? " in the oracle" : "";
    observer_note(tracker->observer, "%s%s%s: %s  %s", finding_state_words(state), where, record->fixed_version,
                  record->id, record->title);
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
    finding->record->fixed_version = finding->target->target->driver_version;
    return change_state(tracker, finding, FINDING_FIXED, error);
}

/* A finding's verdicts and files */

void tracker_note_verdict(Tracker *tracker, TrackedFinding *finding, TargetVerdict on) {
    FindingRecord *record = finding->record;
    if (string_equal(on.target, record->target)) return;
    bool was_disputed = finding_is_disputed(record);
    finding_set_verdict(tracker->arena, record, on);
    if (finding_is_disputed(record) == was_disputed) return;
    record->report_current = false;
    finding->refresh_due = finding->outcome != NULL;
}

static WrongValue wrong_value(Arena *arena, const Case *c, const Difference *difference) {
    const Buffer *buffer = &c->buffers.at[difference->buffer];
    return (WrongValue){
        .element = string_format(arena, "%s[%zu]", buffer->name, difference->index),
        .expected = range_expected(arena, c, difference),
        .actual = scalar_text(arena, buffer->scalar, difference->actual),
    };
}

void tracker_take_facts(Tracker *tracker, TrackedFinding *finding, const Facts *facts) {
    Arena *arena = tracker->arena;
    FindingRecord *record = finding->record;
    bool came_back = facts->outcome.verdict == record->verdict;
    for (size_t i = 0; i < facts->opinions.count; i++) {
        const Opinion *opinion = &facts->opinions.at[i];
        Verdict verdict = opinion->outcome.verdict;
        if (came_back || verdict != record->verdict)
            tracker_note_verdict(tracker, finding,
                                 (TargetVerdict){opinion->target->name, verdict, came_back && opinion->fails_alike,
                                                 opinion->target->compile_only,
                                                 opinion->unoptimised && opinion->unoptimised->verdict == VERDICT_OK});
    }
    if (!came_back) return;

    const Differences *differences = &facts->outcome.differences;
    if (facts->finding.evidence.versions.count != record->evidence.versions.count) start_generation(tracker, finding);
    record->title = string_copy(arena, facts->finding.title);
    record->evidence = evidence_copy(arena, &facts->finding.evidence);
    record->detail = string_copy(arena, facts->outcome.detail);
    record->wrong_total = differences->total;
    record->wrong.count = 0;
    for (size_t i = 0; i < differences->first.count && i < WRONG_VALUES_KEPT; i++)
        list_push(arena, &record->wrong, wrong_value(arena, facts->c, &differences->first.at[i]));
}

Status tracker_write_files(Tracker *tracker, const TrackedFinding *finding, StoreFiles files, Error *error) {
    Arena scratch = {0};
    StringList left_alone = {0};
    FileChange change = {
        .subfolder = store_finding_subfolder(&scratch, finding->record->id), .files = files, .deletes_others = true};
    RelatedCases related = finding->record->related;
    for (size_t i = 0; i < related.count; i++)
        list_push(&scratch, &change.kept, related_file_name(&scratch, &related.at[i]));
    Status status = store_change_files(tracker->store, &scratch, &change, &left_alone, error);
    for (size_t i = 0; i < left_alone.count; i++)
        observer_note(tracker->observer, "%s is not as cldiverge wrote it, so it is not brought up to date",
                      left_alone.at[i]);
    arena_free(&scratch);
    TRY(status);
    return store_write_related(tracker->store, finding->record, error);
}

/* New findings */

static TrackedFinding *find_same(const Tracker *tracker, const TargetState *target, const Finding *found) {
    for (size_t i = 0; i < tracker->findings.count; i++) {
        TrackedFinding *finding = tracker->findings.at[i];
        Finding known = finding_of_record(finding->record);
        if (string_equal(known.id, found->id)) return finding;
        if (!(finding->record->of_oracle && target->is_subject) && finding_same(&known, found)) return finding;
    }
    return NULL;
}

/* The finding takes the case, and with it the target that the case fails on. */
static Status take_case(Tracker *tracker, TrackedFinding *finding, const TriagedFailure *triaged, Error *error) {
    Arena *arena = tracker->arena, scratch = {0};
    const Finding *found = triaged->finding;
    const char *source = string_copy(arena, case_print(&scratch, found->c));
    arena_free(&scratch);
    StoreFile file = {"case.cl", string_bytes(source)};
    TRY(tracker_write_files(tracker, finding, (StoreFiles){.at = &file, .count = 1}, error));

    FindingRecord *record = finding->record;
    record->source = source;
    record->title = string_copy(arena, found->title);
    record->verdict = found->verdict;
    record->signature = string_copy(arena, found->signature);
    record->reduced = found->reduced;
    record->failures = found->failures;
    record->runs = found->runs;
    record->evidence = evidence_copy(arena, &found->evidence);
    record->detail = string_copy(arena, triaged->detail);
    record->wrong.count = 0;
    record->reported = record->report_current = false;

    finding->target = triaged->target;
    record->target = string_copy(arena, found->target);
    record->spec = settings_spec(triaged->target->target);
    record->settings = settings_of(arena, triaged->target->target);
    record->of_oracle = !triaged->target->is_subject;
    record->verdicts.count = 0;
    finding_set_verdict(arena, record, (TargetVerdict){record->target, record->verdict, .alike = true});
    tracker_note_verdict(tracker, finding, (TargetVerdict){triaged->failed_on->name, record->verdict, .alike = true});

    read_case(tracker, finding);
    finding->outcome = NULL;
    finding->report_due = finding->c != NULL;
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
                              .first_seen = record_now(),
                              .first_version = triaged->target->target->driver_version,
                              .link = ""};
    TrackedFinding *finding = track(tracker, record);
    Status status = take_case(tracker, finding, triaged, error);
    if (status != STATUS_OK) {
        tracker->findings.count--;
        return status;
    }
    finding->hits++;
    see_failing(finding);
    credit_mutations(tracker->run->mutations, found->c);
    return change_state(tracker, finding, FINDING_NEW, error);
}

/* Users meet the plain driver first, and maintainers take the gravest symptom first. A marked finding has been filed
 * with the case that it has. */
static bool is_better_case(const TrackedFinding *finding, const TriagedFailure *triaged) {
    if (!finding->target || finding->record->known) return false;
    bool had_variant = finding->target->target->base, has_variant = triaged->target->target->base;
    if (had_variant != has_variant) return had_variant;
    return finding->target == triaged->target && triaged->finding->verdict != finding->record->verdict &&
           triaged->finding->evidence.class < finding->record->evidence.class;
}

Status tracker_relate(Tracker *tracker, TrackedFinding *finding, const TriagedFailure *triaged, Error *error) {
    Arena *arena = tracker->arena, scratch = {0};
    FindingRecord *record = finding->record;
    const Finding *found = triaged->finding;
    RelatedCase related = {record->target, record->signature, record->source, record->verdict,
                           record->evidence.program};
    if (is_better_case(finding, triaged)) {
        TRY(take_case(tracker, finding, triaged, error));
        see_failing(finding);
        finding_add_related(arena, record, related);
    } else {
        related =
            (RelatedCase){string_copy(arena, found->target), string_copy(arena, found->signature),
                          string_copy(arena, case_print(&scratch, found->c)), found->verdict, found->evidence.program};
        arena_free(&scratch);
        if (!finding_add_related(arena, record, related)) return STATUS_OK;
    }
    TRY(store_write_related(tracker->store, record, error));
    start_generation(tracker, finding);
    return tracker_save(tracker, finding, error);
}

Status tracker_add(Tracker *tracker, const TriagedFailure *triaged, Error *error) {
    const Finding *found = triaged->finding;
    TrackedFinding *finding = triaged->refines ? triaged->refines : find_same(tracker, triaged->target, found);
    if (!finding) return add_new(tracker, triaged, error);

    /* The stored case of a fixed finding passes, so the one that brings it back takes its place. */
    const FindingRecord *record = finding->record;
    if (!triaged->refines) tracker_hit(finding);
    if (record->state != FINDING_FIXED && !found->reduced) return tracker_save(tracker, finding, error);
    if (record->state != FINDING_FIXED && record->reduced) return tracker_relate(tracker, finding, triaged, error);
    TRY(take_case(tracker, finding, triaged, error));
    start_generation(tracker, finding);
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
