/* Opens a campaign's folder: takes its lock, and makes or checks the schema.
 * The database keeps a rollback journal, because a write-ahead log does not work on the network file systems of
 * clusters. */
#include "core/base/file.h"
#include "fuzzer/store/sql.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    APPLICATION_ID = 0x434c4456, /* "CLDV" */
    BUSY_MILLISECONDS = 30000,
};

static const char schema[] =
    "CREATE TABLE findings (\n"
    "    id TEXT PRIMARY KEY, device TEXT, verdict TEXT, title TEXT, key TEXT, signature TEXT, source TEXT,\n"
    "    reduced INTEGER, disputed INTEGER, failures INTEGER, runs INTEGER,\n"
    "    state TEXT, announced INTEGER, reported INTEGER,\n"
    "    first_seen INTEGER, last_seen INTEGER, checked INTEGER, changed INTEGER,\n"
    "    first_version TEXT, last_version TEXT, detail TEXT, wrong_total INTEGER, wrong TEXT, verdicts TEXT);\n"
    "CREATE TABLE marks (finding TEXT PRIMARY KEY, known INTEGER, link TEXT, marked INTEGER);\n"
    "CREATE TABLE hits (finding TEXT, run TEXT, count INTEGER, PRIMARY KEY (finding, run)) WITHOUT ROWID;\n"
    "CREATE TABLE runs (id TEXT PRIMARY KEY, started INTEGER, milliseconds INTEGER, summary TEXT);\n"
    "CREATE TABLE pending (hash INTEGER PRIMARY KEY, device TEXT, source TEXT);\n";

const char *store_folder(const Store *store) {
    return store->folder;
}

const char *store_finding_folder(Arena *arena, const char *folder, const char *id) {
    return path_join(arena, path_join(arena, folder, "findings"), id);
}

const char *store_corpus_folder(Arena *arena, const char *folder) {
    return path_join(arena, folder, "corpus");
}

Status store_clear_finding_folder(const char *folder, Error *error) {
    static const char *const names[] = {"report.md", "repro.c", "piglit.cl"};
    Arena scratch = {0};
    Status status = folder_make(folder, error);
    for (size_t i = 0; i < COUNT_OF(names) && status == STATUS_OK; i++)
        status = folder_remove(path_join(&scratch, folder, names[i]), error);
    arena_free(&scratch);
    return status;
}

Status store_begin(Store *store, Error *error) {
    return sql_change(store, "BEGIN IMMEDIATE", NULL, error);
}

Status store_end(Store *store, Status status, Error *error) {
    if (status == STATUS_OK) status = sql_change(store, "COMMIT", NULL, error);
    if (status != STATUS_OK) (void)sql_change(store, "ROLLBACK", NULL, NULL);
    return status;
}

/* A campaign replaces and deletes files under these names, so it must not adopt someone else's. */
static Status check_vacant(Arena *arena, const char *folder, Error *error) {
    static const char *const ours[] = {"corpus", "findings", "unconfirmed", "index.html", "summary.md", "junit.xml"};
    for (size_t i = 0; i < COUNT_OF(ours); i++)
        if (file_exists(path_join(arena, folder, ours[i])))
            return fail(error, STATUS_INVALID,
                        "%s has no campaign.db but holds '%s', which a campaign would overwrite; choose another folder",
                        folder, ours[i]);
    return STATUS_OK;
}

/* The kernel lets go of a flock when its process dies. The file's text only names the holder. */
static Status take_lock(Arena *arena, Store *store, Error *error) {
    const char *path = path_join(arena, store->folder, "lock");
    store->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (store->lock < 0) return fail_errno(error, "cannot write %s", path);

    char text[256] = "";
    if (flock(store->lock, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) return fail_errno(error, "cannot lock %s", path);
        bool named = read(store->lock, text, sizeof text - 1) > 0;
        return fail(error, STATUS_INVALID,
                    "%s is in use by another campaign (%.*s); wait for it, or choose another folder", store->folder,
                    (int)strcspn(named ? text : "starting", "\n"), named ? text : "starting");
    }
    (void)gethostname(text, sizeof text - 1);
    if (ftruncate(store->lock, 0) == 0) (void)dprintf(store->lock, "process %d on %s\n", (int)getpid(), text);
    return STATUS_OK;
}

static Status create_schema(Arena *arena, Store *store, Error *error) {
    const char *script = string_format(arena, "%sPRAGMA application_id = %d; PRAGMA user_version = %d;", schema,
                                       APPLICATION_ID, STORE_SCHEMA_VERSION);
    TRY(store_begin(store, error));
    bool made = sqlite3_exec(store->database, script, NULL, NULL, NULL) == SQLITE_OK;
    return store_end(store, made ? STATUS_OK : sql_failure(store, error), error);
}

static Status check_schema(Arena *arena, Store *store, Error *error) {
    SqlRows rows;
    TRY(sql_select(store, arena,
                   "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
                   "FROM pragma_application_id, pragma_user_version",
                   &rows, error));
    int64_t application = rows.at[0][0].integer, version = rows.at[0][1].integer, tables = rows.at[0][2].integer;
    if (tables == 0 && store->lock >= 0) return create_schema(arena, store, error);
    if (tables == 0) {
        /* A campaign that is starting, or that was killed as it started, reads as an empty one. */
        sqlite3_close(store->database);
        if (sqlite3_open(":memory:", &store->database) != SQLITE_OK) return sql_failure(store, error);
        return create_schema(arena, store, error);
    }
    if (application != APPLICATION_ID) return fail(error, STATUS_INVALID, "%s is not a campaign's store", store->path);
    if (version > STORE_SCHEMA_VERSION)
        return fail(error, STATUS_UNSUPPORTED,
                    "%s has schema version %jd, and this cldiverge reads up to version %d; use a newer cldiverge",
                    store->path, (intmax_t)version, STORE_SCHEMA_VERSION);
    return STATUS_OK;
}

static Status open_database(Arena *arena, Store *store, Error *error) {
    /* SQLite may take a bare name that starts with "file:" for a URI. */
    const char *path = store->path[0] == '/' ? store->path : path_join(arena, ".", store->path);
    int flags = SQLITE_OPEN_READWRITE | (store->lock >= 0 ? SQLITE_OPEN_CREATE : 0);
    if (sqlite3_open_v2(path, &store->database, flags, NULL) != SQLITE_OK) return sql_failure(store, error);
    sqlite3_busy_timeout(store->database, BUSY_MILLISECONDS);
    TRY(sql_change(store, "PRAGMA temp_store = MEMORY", NULL, error));
    return check_schema(arena, store, error);
}

static Status open_folder(Arena *arena, Store *store, StoreAccess access, Error *error) {
    if (!file_exists(store->path)) {
        if (access != STORE_CREATE)
            return fail(error, STATUS_INVALID, "%s is not a campaign's folder: %s", store->folder,
                        file_is_folder(store->folder) ? "it has no campaign.db" : "there is no such folder");
        TRY(check_vacant(arena, store->folder, error));
        TRY(folder_make(store->folder, error));
    }
    if (access == STORE_VISIT) return open_database(arena, store, error);

    TRY(take_lock(arena, store, error));
    TRY(open_database(arena, store, error));
    folder_sweep(store->folder);
    TRY(folder_make(path_join(arena, store->folder, "findings"), error));
    return folder_make(store_corpus_folder(arena, store->folder), error);
}

Status store_open(Arena *arena, const char *folder, StoreAccess access, Store **out, Error *error) {
    Store *store = NEW(arena, Store);
    *store = (Store){.folder = folder, .path = path_join(arena, folder, "campaign.db"), .lock = -1};
    Status status = open_folder(arena, store, access, error);
    if (status != STATUS_OK) store_close(store);
    *out = status == STATUS_OK ? store : NULL;
    return status;
}

void store_close(Store *store) {
    if (!store) return;
    sqlite3_close_v2(store->database);
    if (store->lock >= 0) close(store->lock);
}
