/* Runs SQL. Text only ever travels as a bound value. */
#include "fuzzer/store/sql.h"

#include <string.h>

Status store_damaged(const Store *store, const char *what, Error *error) {
    return fail(error, STATUS_INVALID, "%s is damaged: %s. Restore it from a backup, or start in another folder.",
                store->path, what);
}

Status sql_failure(const Store *store, Error *error) {
    int code = sqlite3_errcode(store->database), cause = sqlite3_system_errno(store->database);
    const char *message = sqlite3_errmsg(store->database);
    /* The statements are fixed, so a plain error means that a table or a column is missing. */
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
        return store_damaged(store, message, error);
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause)
        return fail(error, STATUS_SYSTEM, "%s: %s: %s", store->path, message, strerror(cause));
    return fail(error, STATUS_SYSTEM, "%s: %s", store->path, message);
}

static int prepare(Store *store, const char *sql, const SqlValue *values, sqlite3_stmt **out) {
    int code = sqlite3_prepare_v2(store->database, sql, -1, out, NULL);
    for (int i = 0; code == SQLITE_OK && values && i < sqlite3_bind_parameter_count(*out); i++)
        code = values[i].text ? sqlite3_bind_text(*out, i + 1, values[i].text, -1, SQLITE_STATIC)
                              : sqlite3_bind_int64(*out, i + 1, values[i].integer);
    return code;
}

Status sql_script(Store *store, const char *sql, Error *error) {
    return sqlite3_exec(store->database, sql, NULL, NULL, NULL) == SQLITE_OK ? STATUS_OK : sql_failure(store, error);
}

Status sql_change(Store *store, const char *sql, const SqlValue *values, Error *error) {
    sqlite3_stmt *statement = NULL;
    int code = prepare(store, sql, values, &statement);
    if (code == SQLITE_OK) code = sqlite3_step(statement);
    Status status = code == SQLITE_DONE ? STATUS_OK : sql_failure(store, error);
    sqlite3_finalize(statement);
    return status;
}

static const SqlValue *copy_row(Arena *arena, sqlite3_stmt *statement) {
    int columns = sqlite3_column_count(statement);
    SqlValue *row = NEW_ARRAY(arena, SqlValue, (size_t)columns);
    for (int i = 0; i < columns; i++) {
        row[i].integer = sqlite3_column_int64(statement, i);
        const char *text = (const char *)sqlite3_column_text(statement, i);
        row[i].text = text ? string_copy(arena, text) : "";
    }
    return row;
}

Status sql_select(Store *store, Arena *arena, const char *sql, SqlRows *out, Error *error) {
    return sql_select_with(store, arena, sql, NULL, out, error);
}

Status sql_select_with(Store *store, Arena *arena, const char *sql, const SqlValue *values, SqlRows *out,
                       Error *error) {
    *out = (SqlRows){0};
    sqlite3_stmt *statement = NULL;
    int code = prepare(store, sql, values, &statement);
    if (code == SQLITE_OK)
        while ((code = sqlite3_step(statement)) == SQLITE_ROW) list_push(arena, out, copy_row(arena, statement));
    Status status = code == SQLITE_DONE ? STATUS_OK : sql_failure(store, error);
    sqlite3_finalize(statement);
    return status;
}

const char *sql_json_text(Arena *arena, json_t *value) {
    size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(12), size = json_dumpb(value, NULL, 0, flags);
    char *text = NEW_ARRAY(arena, char, size + 1);
    json_dumpb(value, text, size, flags);
    json_decref(value);
    return text;
}
