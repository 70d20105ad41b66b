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

/* The file's contents are at fault. */
Status store_damaged(const Store *store, const char *what, Error *error);
/* Words the database's last error. */
Status sql_failure(const Store *store, Error *error);
/* One statement, with a value for each `?`. */
Status sql_change(Store *store, const char *sql, const SqlValue *values, Error *error);
/* Several statements, without values. */
Status sql_script(Store *store, const char *sql, Error *error);
Status sql_select(Store *store, Arena *arena, const char *sql, SqlRows *out, Error *error);
/* The same, with a value for each `?`. */
Status sql_select_with(Store *store, Arena *arena, const char *sql, const SqlValue *values, SqlRows *out, Error *error);
/* Prints the value into the arena, and releases it. */
const char *sql_json_text(Arena *arena, json_t *value);

/* schema.c */
/* Gives an empty database the tables. */
Status schema_create(Store *store, Error *error);
/* An error if the database is damaged, is not a campaign's, or is too new. It changes nothing. */
Status schema_check(Store *store, Arena *arena, int64_t *version, Error *error);
/* From version 1. */
Status schema_migrate(Store *store, Error *error);

/* files.c */
/* Records a file that version 1 wrote. The user may have edited it since, and nothing can tell. */
Status files_adopt(Store *store, const char *name, bool may_be_edited, Error *error);
typedef enum { FILE_ABSENT, FILE_OURS, FILE_MAYBE_EDITED, FILE_USERS } Ownership;
/* Whose the file is, going by the store's record and its present contents. */
Status files_owner(Store *store, Arena *arena, const char *name, Ownership *out, Error *error);
