/* Questions about a stored finding, and its spelling for people and for JSON. */
#include "core/base/printable.h"
#include "fuzzer/store/store.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *words;
} states[FINDING_STATE_COUNT] = {
    [FINDING_NEW] = {"new", "new"},
    [FINDING_BACK_AGAIN] = {"back-again", "back again"},
    [FINDING_STILL_FAILING] = {"still-failing", "still failing"},
    [FINDING_FIXED] = {"fixed", "fixed"},
};

const char *finding_state_name(FindingState state) {
    return states[state].name;
}

const char *finding_state_words(FindingState state) {
    return states[state].words;
}

Finding finding_of_record(const FindingRecord *finding) {
    return (Finding){.id = finding->id,
                     .target = finding->target,
                     .verdict = finding->verdict,
                     .signature = finding->signature,
                     .title = finding->title,
                     .reduced = finding->reduced,
                     .failures = finding->failures,
                     .runs = finding->runs,
                     .evidence = finding->evidence,
                     .related = finding->related};
}

static bool is_case(RelatedCase related, const char *target, uint64_t program) {
    return related.program == program && string_equal(related.target, target);
}

bool finding_add_related(Arena *arena, FindingRecord *finding, RelatedCase related) {
    enum { MOST_RELATED = 8 };
    bool has_room =
        finding->related.count < MOST_RELATED && !is_case(related, finding->target, finding->evidence.program);
    for (size_t i = 0; i < finding->related.count; i++)
        has_room &= !is_case(related, finding->related.at[i].target, finding->related.at[i].program);
    if (has_room) list_push(arena, &finding->related, related);
    return has_room;
}

const char *related_file_name(Arena *arena, const RelatedCase *related) {
    return string_format(arena, "related-%s", store_case_file(arena, related->source).name);
}

Section finding_section(const FindingRecord *finding) {
    if (finding->state == FINDING_FIXED) return SECTION_FIXED;
    if (finding->known) return SECTION_KNOWN;
    if (finding->of_oracle) return SECTION_ORACLE;
    return finding->evidence.doubt ? SECTION_DOUBTED : SECTION_OPEN;
}

bool finding_is_news(const FindingRecord *finding) {
    return !finding->known && !finding->of_oracle &&
           (finding->state == FINDING_NEW || finding->state == FINDING_BACK_AGAIN);
}

static int compare_records(const void *left, const void *right) {
    const FindingRecord *a = *(FindingRecord *const *)left, *b = *(FindingRecord *const *)right;
    Finding first = finding_of_record(a), second = finding_of_record(b);
    const int orders[] = {
        (int)finding_section(a) - (int)finding_section(b),
        finding_compare(&first, &second),
        finding_is_news(b) - finding_is_news(a),
        strcmp(a->target, b->target),
        (a->first_seen > b->first_seen) - (a->first_seen < b->first_seen),
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i]) return orders[i];
    return strcmp(a->id, b->id);
}

void finding_records_sort(FindingRecords findings) {
    if (findings.count > 0) qsort((void *)findings.at, findings.count, sizeof(FindingRecord *), compare_records);
}

bool finding_is_disputed(const FindingRecord *finding) {
    size_t wrong = 0;
    for (size_t i = 0; i < finding->verdicts.count; i++) {
        TargetVerdict on = finding->verdicts.at[i];
        if ((on.verdict == VERDICT_OK && !on.built_only) || on.right_unoptimised) return false;
        wrong += on.verdict == VERDICT_WRONG_RESULT;
    }
    return finding->verdict == VERDICT_WRONG_RESULT && wrong > 1;
}

const TargetVerdict *finding_verdict_on(const FindingRecord *finding, const char *target) {
    for (size_t i = 0; i < finding->verdicts.count; i++)
        if (string_equal(finding->verdicts.at[i].target, target)) return &finding->verdicts.at[i];
    return NULL;
}

void finding_set_verdict(Arena *arena, FindingRecord *finding, TargetVerdict on) {
    size_t place = 0;
    while (place < finding->verdicts.count && strcmp(finding->verdicts.at[place].target, on.target) < 0) place++;
    if (finding_verdict_on(finding, on.target))
        finding->verdicts.at[place] = on;
    else
        list_insert(arena, &finding->verdicts, place, on);
}

StringList finding_also_fails(Arena *arena, const FindingRecord *finding) {
    StringList targets = {0};
    for (size_t i = 0; i < finding->verdicts.count; i++) {
        TargetVerdict on = finding->verdicts.at[i];
        if (on.alike && !string_equal(on.target, finding->target)) list_push(arena, &targets, on.target);
    }
    return targets;
}

static json_t *related_json(Arena *arena, RelatedCases cases) {
    json_t *array = json_array();
    for (size_t i = 0; i < cases.count; i++)
        json_array_append_new(array, json_pack("{ss ss ss}", "file", related_file_name(arena, &cases.at[i]), "device",
                                               printable(arena, cases.at[i].target), "verdict",
                                               verdict_name(cases.at[i].verdict)));
    return array;
}

json_t *finding_json(Arena *arena, const FindingRecord *finding, const char *folder) {
    const struct {
        const char *key, *value;
    } strings[] = {
        {"id", finding->id},
        {"device", finding->target},
        {"verdict", verdict_name(finding->verdict)},
        {"title", finding->title},
        {"status", finding_state_name(finding->state)},
        {"signature", finding->signature},
        {"folder", store_finding_folder(arena, folder, finding->id)},
        {"first_seen", record_time(arena, finding->first_seen, true)},
        {"last_seen", record_time(arena, finding->last_seen, true)},
        {"first_version", finding->first_version},
        {"last_version", finding->last_version},
        {"link", finding->link},
    };
    json_t *object = json_object(), *also_fails = json_array(), *verdicts = json_object();
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        json_object_set_new(object, strings[i].key, json_string(printable(arena, strings[i].value)));

    StringList others = finding_also_fails(arena, finding);
    for (size_t i = 0; i < others.count; i++) json_array_append_new(also_fails, json_string(others.at[i]));
    for (size_t i = 0; i < finding->verdicts.count; i++) {
        TargetVerdict on = finding->verdicts.at[i];
        json_object_set_new(verdicts, on.target, json_string(verdict_name(on.verdict)));
    }
    json_object_update_new(object,
                           json_pack("{sI sb sb sb sI sI so so}", "hits", (json_int_t)finding->hits, "known",
                                     finding->known, "reduced", finding->reduced, "disputed",
                                     finding_is_disputed(finding), "failures", (json_int_t)finding->failures, "runs",
                                     (json_int_t)finding->runs, "also_fails", also_fails, "verdicts", verdicts));
    bool fixed = finding->state == FINDING_FIXED;
    const char *fixed_in = fixed && *finding->fixed_version ? printable(arena, finding->fixed_version) : NULL;
    const char *fixed_at = fixed ? record_time(arena, finding->changed, true) : NULL;
    json_object_update_new(
        object, json_pack("{sb ss? ss?}", "oracle", finding->of_oracle, "fixed_in", fixed_in, "fixed_at", fixed_at));
    json_object_set_new(object, "related", related_json(arena, finding->related));
    evidence_add_fields(arena, &finding->evidence, object);
    return object;
}
