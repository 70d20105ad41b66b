/* The tables of runs, and of the failures that one run leaves to the next. */
#include "core/base/random.h"
#include "fuzzer/store/sql.h"

#include <math.h>

Status store_runs(Store *store, Arena *arena, RunRecords *out, Error *error) {
    SqlRows rows;
    TRY(sql_select(store, arena, "SELECT started, summary FROM runs ORDER BY started, id", &rows, error));
    *out = (RunRecords){0};
    for (size_t i = 0; i < rows.count; i++) {
        json_t *summary = json_loads(rows.at[i][1].text, 0, NULL);
        if (!summary) return store_damaged(store, "the record of a run cannot be read", error);
        RunRecord run = run_from_json(arena, summary);
        json_decref(summary);
        run.started = rows.at[i][0].integer;
        list_push(arena, out, run);
    }
    return STATUS_OK;
}

Status store_save_run(Store *store, const RunRecord *run, Error *error) {
    Arena scratch = {0};
    const SqlValue row[] = {SQL_TEXT(run->id), SQL_INTEGER(run->started), SQL_INTEGER(round(run->seconds * 1000)),
                            SQL_TEXT(sql_json_text(&scratch, run_json(&scratch, run)))};
    Status status =
        sql_change(store,
                   "INSERT INTO runs VALUES (?1, ?2, ?3, ?4) ON CONFLICT (id) "
                   "DO UPDATE SET milliseconds = ?3, summary = ?4 WHERE ?3 >= milliseconds AND ?4 != summary",
                   row, error);
    arena_free(&scratch);
    return status;
}

Status store_pending(Store *store, Arena *arena, PendingList *out, Error *error) {
    SqlRows rows;
    TRY(sql_select(store, arena, "SELECT device, source FROM pending ORDER BY length(source), hash", &rows, error));
    *out = (PendingList){0};
    for (size_t i = 0; i < rows.count; i++) list_push(arena, out, (Pending){rows.at[i][0].text, rows.at[i][1].text});
    return STATUS_OK;
}

Status store_add_pending(Store *store, Pending pending, Error *error) {
    uint64_t hash = hash_mix(hash_string(pending.target), hash_string(pending.source));
    const SqlValue row[] = {SQL_INTEGER(hash), SQL_TEXT(pending.target), SQL_TEXT(pending.source)};
    return sql_change(store, "INSERT OR IGNORE INTO pending VALUES (?, ?, ?)", row, error);
}

Status store_clear_pending(Store *store, const char *target, Error *error) {
    return sql_change(store, "DELETE FROM pending WHERE device = ?", &SQL_TEXT(target), error);
}
