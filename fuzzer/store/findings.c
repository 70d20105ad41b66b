/* The tables of findings, of users' marks and of hits. */
#include "core/base/printable.h"
#include "fuzzer/store/sql.h"

#include <string.h>

/* The columns of a finding, in the order of the enum below. */
#define COLUMNS                                                                                                        \
    "id, device, verdict, title, signature, source, reduced, failures, runs, state, announced, reported, first_seen, " \
    "last_seen, checked, changed, first_version, last_version, detail, wrong_total, wrong, verdicts, evidence, spec, " \
    "settings, of_oracle, report_current, fixed_version, related"

enum {
    ID,
    DEVICE,
    VERDICT,
    TITLE,
    SIGNATURE,
    SOURCE,
    REDUCED,
    FAILURES,
    RUNS,
    STATE,
    ANNOUNCED,
    REPORTED,
    FIRST_SEEN,
    LAST_SEEN,
    CHECKED,
    CHANGED,
    FIRST_VERSION,
    LAST_VERSION,
    DETAIL,
    WRONG_TOTAL,
    WRONG,
    VERDICTS,
    EVIDENCE,
    SPEC,
    SETTINGS,
    OF_ORACLE,
    REPORT_CURRENT,
    FIXED_VERSION,
    RELATED,
    /* From other tables: */
    HITS,
    KNOWN,
    LINK,
    MARKED,
};

static const char *write_wrong_values(Arena *arena, const FindingRecord *finding) {
    json_t *array = json_array();
    for (size_t i = 0; i < finding->wrong.count; i++) {
        WrongValue value = finding->wrong.at[i];
        json_array_append_new(array, json_pack("[sss]", printable(arena, value.element), value.expected, value.actual));
    }
    return sql_json_text(arena, array);
}

static void read_wrong_values(Arena *arena, const char *text, FindingRecord *finding) {
    json_t *array = json_loads(text, 0, NULL), *item;
    size_t i;
    json_array_foreach(array, i, item) {
        const char *element, *expected, *actual;
        if (json_unpack(item, "[sss]", &element, &expected, &actual) != 0) continue;
        list_push(arena, &finding->wrong,
                  (WrongValue){string_copy(arena, element), string_copy(arena, expected), string_copy(arena, actual)});
    }
    json_decref(array);
}

static const char *write_verdicts(Arena *arena, const FindingRecord *finding) {
    json_t *object = json_object();
    for (size_t i = 0; i < finding->verdicts.count; i++) {
        TargetVerdict on = finding->verdicts.at[i];
        json_object_set_new(object, on.target,
                            json_pack("{ss sb sb sb}", "verdict", verdict_name(on.verdict), "alike", on.alike,
                                      "built_only", on.built_only, "right_unoptimised", on.right_unoptimised));
    }
    return sql_json_text(arena, object);
}

static void read_verdicts(Arena *arena, const char *text, FindingRecord *finding) {
    json_t *object = json_loads(text, 0, NULL), *item;
    const char *target;
    json_object_foreach(object, target, item) {
        TargetVerdict on = {.target = string_copy(arena, target),
                            .alike = json_is_true(json_object_get(item, "alike")),
                            .built_only = json_is_true(json_object_get(item, "built_only")),
                            .right_unoptimised = json_is_true(json_object_get(item, "right_unoptimised"))};
        const char *name = json_string_value(json_object_get(item, "verdict"));
        if (name && verdict_named(name, &on.verdict)) finding_set_verdict(arena, finding, on);
    }
    json_decref(object);
}

static const char *write_settings(Arena *arena, StringList settings) {
    json_t *array = json_array();
    for (size_t i = 0; i < settings.count; i++)
        json_array_append_new(array, json_string(printable(arena, settings.at[i])));
    return sql_json_text(arena, array);
}

static StringList read_settings(Arena *arena, const char *text) {
    json_t *array = json_loads(text, 0, NULL), *item;
    StringList settings = {0};
    size_t i;
    json_array_foreach(array, i, item) {
        if (json_is_string(item)) list_push(arena, &settings, string_copy(arena, json_string_value(item)));
    }
    json_decref(array);
    return settings;
}

static const char *write_related(Arena *arena, RelatedCases cases) {
    json_t *array = json_array();
    for (size_t i = 0; i < cases.count; i++) {
        RelatedCase related = cases.at[i];
        json_array_append_new(array, json_pack("[ssssI]", printable(arena, related.target),
                                               verdict_name(related.verdict), printable(arena, related.signature),
                                               printable(arena, related.source), (json_int_t)related.program));
    }
    return sql_json_text(arena, array);
}

static RelatedCases read_related(Arena *arena, const char *text) {
    json_t *array = json_loads(text, 0, NULL), *item;
    RelatedCases cases = {0};
    size_t i;
    json_array_foreach(array, i, item) {
        const char *target, *name, *signature, *source;
        json_int_t program;
        Verdict verdict;
        if (json_unpack(item, "[ssssI]", &target, &name, &signature, &source, &program) != 0 ||
            !verdict_named(name, &verdict))
            continue;
        list_push(arena, &cases,
                  (RelatedCase){string_copy(arena, target), string_copy(arena, signature), string_copy(arena, source),
                                verdict, (uint64_t)program});
    }
    json_decref(array);
    return cases;
}

static Evidence read_evidence(Arena *arena, const char *text) {
    json_t *object = json_loads(text, 0, NULL);
    Evidence evidence = evidence_from_json(arena, object);
    json_decref(object);
    return evidence;
}

Status store_save_finding(Store *store, const FindingRecord *finding, Error *error) {
    Arena scratch = {0};
    const SqlValue row[] = {
        [ID] = SQL_TEXT(finding->id),
        [DEVICE] = SQL_TEXT(finding->target),
        [VERDICT] = SQL_TEXT(verdict_name(finding->verdict)),
        [TITLE] = SQL_TEXT(finding->title),
        [SIGNATURE] = SQL_TEXT(finding->signature),
        [SOURCE] = SQL_TEXT(finding->source),
        [REDUCED] = SQL_INTEGER(finding->reduced),
        [FAILURES] = SQL_INTEGER(finding->failures),
        [RUNS] = SQL_INTEGER(finding->runs),
        [STATE] = SQL_TEXT(finding_state_name(finding->state)),
        [ANNOUNCED] = SQL_INTEGER(finding->announced),
        [REPORTED] = SQL_INTEGER(finding->reported),
        [FIRST_SEEN] = SQL_INTEGER(finding->first_seen),
        [LAST_SEEN] = SQL_INTEGER(finding->last_seen),
        [CHECKED] = SQL_INTEGER(finding->checked),
        [CHANGED] = SQL_INTEGER(finding->changed),
        [FIRST_VERSION] = SQL_TEXT(finding->first_version),
        [LAST_VERSION] = SQL_TEXT(finding->last_version),
        [DETAIL] = SQL_TEXT(finding->detail),
        [WRONG_TOTAL] = SQL_INTEGER(finding->wrong_total),
        [WRONG] = SQL_TEXT(write_wrong_values(&scratch, finding)),
        [VERDICTS] = SQL_TEXT(write_verdicts(&scratch, finding)),
        [EVIDENCE] = SQL_TEXT(sql_json_text(&scratch, evidence_to_json(&scratch, &finding->evidence))),
        [SPEC] = SQL_TEXT(finding->spec),
        [SETTINGS] = SQL_TEXT(write_settings(&scratch, finding->settings)),
        [OF_ORACLE] = SQL_INTEGER(finding->of_oracle),
        [REPORT_CURRENT] = SQL_INTEGER(finding->report_current),
        [FIXED_VERSION] = SQL_TEXT(finding->fixed_version),
        [RELATED] = SQL_TEXT(write_related(&scratch, finding->related)),
    };
    Status status = sql_change(
        store, "REPLACE INTO findings (" COLUMNS ") VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
        row, error);
    arena_free(&scratch);
    return status;
}

static bool state_named(const char *name, FindingState *out) {
    for (*out = 0; *out < FINDING_STATE_COUNT; (*out)++)
        if (string_equal(finding_state_name(*out), name)) return true;
    return false;
}

/* An id names a folder, and a store may come from another machine. */
static bool is_safe_id(const char *id) {
    return id[0] && id[0] != '.' && !strchr(id, '/');
}

static bool read_finding(Arena *arena, const SqlValue *row, FindingRecord *finding) {
    *finding = (FindingRecord){
        .id = row[ID].text,
        .target = row[DEVICE].text,
        .title = row[TITLE].text,
        .signature = row[SIGNATURE].text,
        .source = row[SOURCE].text,
        .reduced = row[REDUCED].integer,
        .failures = (unsigned)row[FAILURES].integer,
        .runs = (unsigned)row[RUNS].integer,
        .announced = row[ANNOUNCED].integer,
        .reported = row[REPORTED].integer,
        .first_seen = row[FIRST_SEEN].integer,
        .last_seen = row[LAST_SEEN].integer,
        .checked = row[CHECKED].integer,
        .changed = row[CHANGED].integer,
        .first_version = row[FIRST_VERSION].text,
        .last_version = row[LAST_VERSION].text,
        .detail = row[DETAIL].text,
        .wrong_total = (uint64_t)row[WRONG_TOTAL].integer,
        .spec = row[SPEC].text,
        .settings = read_settings(arena, row[SETTINGS].text),
        .of_oracle = row[OF_ORACLE].integer,
        .report_current = row[REPORT_CURRENT].integer,
        .fixed_version = row[FIXED_VERSION].text,
        .evidence = read_evidence(arena, row[EVIDENCE].text),
        .related = read_related(arena, row[RELATED].text),
        .hits = (uint64_t)row[HITS].integer,
        .known = row[KNOWN].integer,
        .link = row[LINK].text,
        .marked = row[MARKED].integer,
    };
    read_wrong_values(arena, row[WRONG].text, finding);
    read_verdicts(arena, row[VERDICTS].text, finding);
    return is_safe_id(finding->id) && finding->settings.count % 2 == 0 &&
           verdict_named(row[VERDICT].text, &finding->verdict) && state_named(row[STATE].text, &finding->state);
}

Status store_findings(Store *store, Arena *arena, FindingRecords *out, Error *error) {
    SqlRows rows;
    TRY(sql_select(store, arena,
                   "SELECT " COLUMNS ", max(1, ifnull((SELECT sum(count) FROM hits WHERE hits.finding = id), 0)), "
                   "    known, link, marked "
                   "FROM findings LEFT JOIN marks ON marks.finding = id",
                   &rows, error));
    *out = (FindingRecords){0};
    for (size_t i = 0; i < rows.count; i++) {
        FindingRecord *finding = NEW(arena, FindingRecord);
        if (!read_finding(arena, rows.at[i], finding))
            return store_damaged(store, string_format(arena, "the record of finding '%s' cannot be read", finding->id),
                                 error);
        list_push(arena, out, finding);
    }
    finding_records_sort(*out);
    return STATUS_OK;
}

Status store_save_mark(Store *store, const FindingRecord *finding, Error *error) {
    const SqlValue row[] = {SQL_TEXT(finding->id), SQL_INTEGER(finding->known), SQL_TEXT(finding->link),
                            SQL_INTEGER(finding->marked)};
    return sql_change(store,
                      "INSERT INTO marks VALUES (?1, ?2, ?3, ?4) "
                      "ON CONFLICT (finding) DO UPDATE SET known = ?2, link = ?3, marked = ?4 WHERE ?4 > marked",
                      row, error);
}

Status store_hits(Store *store, Arena *arena, HitsList *out, Error *error) {
    SqlRows rows;
    TRY(sql_select(store, arena, "SELECT finding, run, count FROM hits", &rows, error));
    *out = (HitsList){0};
    for (size_t i = 0; i < rows.count; i++)
        list_push(arena, out, (Hits){rows.at[i][0].text, rows.at[i][1].text, (uint64_t)rows.at[i][2].integer});
    return STATUS_OK;
}

Status store_save_hits(Store *store, Hits hits, Error *error) {
    const SqlValue row[] = {SQL_TEXT(hits.finding), SQL_TEXT(hits.run), SQL_INTEGER(hits.count)};
    return sql_change(store,
                      "INSERT INTO hits VALUES (?1, ?2, ?3) "
                      "ON CONFLICT (finding, run) DO UPDATE SET count = ?3 WHERE ?3 > count",
                      row, error);
}
