/* The store's own view of SQLite: a statement takes an array of values, and gives rows in an arena. */
#pragma once

#include "fuzzer/store/store.h"

#include <sqlite3.h>

struct Store {
    const char *folder, *path;
    sqlite3 *database;
    int lock; /* a descriptor, or -1 */
};

/* As a parameter, it is the text unless that is NULL. A column has both, and never a NULL. */
typedef struct {
    const char *text;
    int64_t integer;
} SqlValue;
typedef LIST(const SqlValue *) SqlRows;

#define SQL_TEXT(value) ((SqlValue){.text = (value)})
#define SQL_INTEGER(value) ((SqlValue){.integer = (int64_t)(value)})

/* Words the database's last error. */
Status sql_failure(const Store *store, Error *error);
/* One statement, with a value for each `?`. */
Status sql_change(Store *store, const char *sql, const SqlValue *values, Error *error);
Status sql_select(Store *store, Arena *arena, const char *sql, SqlRows *out, Error *error);
/* Prints the value into the arena, and releases it. */
const char *sql_json_text(Arena *arena, json_t *value);
