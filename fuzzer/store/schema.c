/* The database's tables: making them, checking them, and bringing those of version 1 up to date. */
#include "core/base/file.h"
#include "fuzzer/store/sql.h"

#include <string.h>
#include <sys/stat.h>

enum { APPLICATION_ID = 0x434c4456 /* "CLDV" */, LARGEST_PAGE = 1 << 30 };

#define FILES_TABLE "CREATE TABLE files (name TEXT, hash INTEGER, UNIQUE (name, hash));\n"

static const char tables[] =
    "CREATE TABLE findings (\n"
    "    id TEXT PRIMARY KEY, device TEXT, verdict TEXT, title TEXT, signature TEXT, source TEXT,\n"
    "    reduced INTEGER, failures INTEGER, runs INTEGER, state TEXT, announced INTEGER, reported INTEGER,\n"
    "    first_seen INTEGER, last_seen INTEGER, checked INTEGER, changed INTEGER,\n"
    "    first_version TEXT, last_version TEXT, detail TEXT, wrong_total INTEGER, wrong TEXT, verdicts TEXT,\n"
    "    evidence TEXT, spec TEXT, settings TEXT, of_oracle INTEGER, report_current INTEGER, fixed_version TEXT,\n"
    "    related TEXT);\n"
    "CREATE TABLE marks (finding TEXT PRIMARY KEY, known INTEGER, link TEXT, marked INTEGER);\n"
    "CREATE TABLE hits (finding TEXT, run TEXT, count INTEGER, PRIMARY KEY (finding, run)) WITHOUT ROWID;\n"
    "CREATE TABLE runs (id TEXT PRIMARY KEY, started INTEGER, milliseconds INTEGER, summary TEXT);\n"
    "CREATE TABLE pending (hash INTEGER PRIMARY KEY, device TEXT, source TEXT);\n" FILES_TABLE;

Status schema_create(Store *store, Error *error) {
    Arena scratch = {0};
    Status status = sql_script(store,
                               string_format(&scratch, "%sPRAGMA application_id = %d; PRAGMA user_version = %d;",
                                             tables, APPLICATION_ID, STORE_SCHEMA_VERSION),
                               error);
    arena_free(&scratch);
    return status;
}

/* Checking */

static Status check_contents(Store *store, Arena *arena, int64_t *version, Error *error) {
    SqlRows rows;
    TRY(sql_select(store, arena,
                   "SELECT application_id, user_version, page_size "
                   "FROM pragma_application_id, pragma_user_version, pragma_page_size",
                   &rows, error));
    /* SQLite takes an empty file for a new database, and fills a page that was cut short with zeros. */
    struct stat file;
    if (stat(store->path, &file) != 0) return fail_errno(error, "cannot read %s", store->path);
    if (file.st_size % rows.at[0][2].integer != 0) return store_damaged(store, "it is cut short", error);
    if (rows.at[0][0].integer != APPLICATION_ID)
        return store_damaged(store, "it is a database, but not a campaign's", error);
    *version = rows.at[0][1].integer;
    if (*version < 1) return store_damaged(store, "it has no schema version", error);
    if (*version > STORE_SCHEMA_VERSION)
        return fail(error, STATUS_UNSUPPORTED,
                    "%s has schema version %jd, and this cldiverge reads up to version %d; use a newer cldiverge",
                    store->path, (intmax_t)*version, STORE_SCHEMA_VERSION);

    TRY(sql_select(store, arena, "PRAGMA integrity_check(1)", &rows, error));
    if (!string_equal(rows.at[0][0].text, "ok"))
        return store_damaged(store, "it fails SQLite's integrity check", error);
    TRY(sql_select(store, arena, "SELECT 1 FROM findings, marks, hits, runs, pending LIMIT 0", &rows, error));
    return *version == 1 ? STATUS_OK : sql_select(store, arena, "SELECT 1 FROM files LIMIT 0", &rows, error);
}

Status schema_check(Store *store, Arena *arena, int64_t *version, Error *error) {
    /* In one transaction, so that a running campaign cannot change the file meanwhile. */
    TRY(sql_change(store, "BEGIN", NULL, error));
    return store_end(store, check_contents(store, arena, version, error), error);
}

/* Migrating. Version 1 told findings apart by a `key` of trait names, which the evidence replaces. Ids stay. */

static const char from_version_1[] = "ALTER TABLE findings DROP COLUMN key;\n"
                                     "ALTER TABLE findings DROP COLUMN disputed;\n"
                                     "ALTER TABLE findings ADD COLUMN evidence TEXT;\n"
                                     "ALTER TABLE findings ADD COLUMN spec TEXT;\n"
                                     "ALTER TABLE findings ADD COLUMN settings TEXT;\n"
                                     "ALTER TABLE findings ADD COLUMN of_oracle INTEGER;\n"
                                     "ALTER TABLE findings ADD COLUMN report_current INTEGER;\n"
                                     "ALTER TABLE findings ADD COLUMN fixed_version TEXT;\n"
                                     "ALTER TABLE findings ADD COLUMN related TEXT;\n"
                                     "UPDATE findings SET verdicts = (\n"
                                     "    SELECT json_group_object(key, json_object('verdict', value, 'alike', "
                                     "json(iif(value = verdict, 'true', 'false'))))\n"
                                     "    FROM json_each(verdicts));\n" FILES_TABLE "PRAGMA user_version = 2;";

static FindingClass class_of_verdict(Verdict verdict) {
    switch (verdict) {
    case VERDICT_CRASH: return CLASS_CRASH;
    case VERDICT_HANG: return CLASS_HANG;
    case VERDICT_BUILD_ERROR:
    case VERDICT_API_ERROR: return CLASS_REFUSAL;
    default: return CLASS_MISCOMPILE;
    }
}

static Status migrate_finding(Store *store, Arena *arena, FindingRecord *record, Error *error) {
    static const char *const files[] = {"case.cl", "report.md", "repro.c", "piglit.cl"};
    for (size_t i = 0; i < (record->reported ? COUNT_OF(files) : 1); i++)
        TRY(files_adopt(store, path_join(arena, store_finding_subfolder(arena, record->id), files[i]), true, error));

    Finding finding = finding_of_record(record);
    finding.evidence.class = class_of_verdict(record->verdict);
    Case *c;
    Check check = {.verdict = CHECK_UNSUPPORTED};
    const ReadOptions options = {.limits = DEFAULT_LIMITS};
    if (case_parse(arena, "case.cl", string_bytes(record->source), &options, &c, NULL) == STATUS_OK && c->program)
        check_case(arena, c, &(CheckOptions){.limits = options.limits}, &check);
    if (check.verdict == CHECK_DEFINED) {
        finding.c = c;
        finding_rebuild_evidence(arena, options.limits, &finding);
    }
    record->evidence = finding.evidence;
    return store_save_finding(store, record, error);
}

/* Version 1 kept no record of its files. It rewrote the pages in every run, so those that name the program are its own.
 * Which of the cases in corpus/ and unconfirmed/ it wrote cannot be told, so they all count as the user's. */
static Status migrate(Store *store, Arena *arena, Error *error) {
    static const char *const pages[] = {"index.html", "summary.md", "junit.xml"};
    TRY(sql_script(store, from_version_1, error));
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        const char *path = path_join(arena, store->folder, pages[i]);
        Bytes page;
        if (file_read(arena, path, LARGEST_PAGE, &page, NULL) == STATUS_OK &&
            strstr((const char *)page.at, "cldiverge"))
            TRY(files_adopt(store, pages[i], false, error));
    }
    FindingRecords findings;
    RunRecords runs;
    TRY(store_runs(store, arena, &runs, error));
    TRY(store_findings(store, arena, &findings, error));
    Status status = STATUS_OK;
    for (size_t i = 0; i < findings.count && status == STATUS_OK; i++) {
        Arena scratch = {0};
        FindingRecord record = *findings.at[i];
        status = migrate_finding(store, &scratch, &record, error);
        arena_free(&scratch);
    }
    return status;
}

Status schema_migrate(Store *store, Error *error) {
    TRY(store_begin(store, error));
    Arena scratch = {0};
    Status status = store_end(store, migrate(store, &scratch, error), error);
    arena_free(&scratch);
    return status;
}
