/* Opens a campaign's folder: makes it or checks it, and takes its lock.
 * The database keeps a rollback journal, because a write-ahead log does not work on the network file systems of
 * clusters. */
#include "core/base/file.h"
#include "core/base/output.h"
#include "fuzzer/store/sql.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUSY_MILLISECONDS = 30000 };

const char *store_folder(const Store *store) {
    return store->folder;
}

const char *store_finding_folder(Arena *arena, const char *folder, const char *id) {
    return path_join(arena, path_join(arena, folder, "findings"), id);
}

const char *store_corpus_folder(Arena *arena, const char *folder) {
    return path_join(arena, folder, "corpus");
}

Status store_begin(Store *store, Error *error) {
    return sql_change(store, "BEGIN IMMEDIATE", NULL, error);
}

Status store_end(Store *store, Status status, Error *error) {
    if (status == STATUS_OK) status = sql_change(store, "COMMIT", NULL, error);
    if (status != STATUS_OK) (void)sql_change(store, "ROLLBACK", NULL, NULL);
    return status;
}

/* Making */

/* The database appears whole or not at all, and before any other file. So a kill at any moment leaves a folder that
 * opens, and an empty campaign.db is always damage. */
static Status create(Store *store, Error *error) {
    static const char *const names[] = {
        "campaign.db", "campaign.db-journal", "campaign.db-wal", "lock",       "corpus",
        "findings",    "unconfirmed",         "index.html",      "summary.md", "junit.xml"};
    TRY(output_claim(store->folder, names, COUNT_OF(names), error));
    if (sqlite3_open(":memory:", &store->database) != SQLITE_OK) return sql_failure(store, error);
    TRY(schema_create(store, error));
    sqlite3_int64 size;
    unsigned char *bytes = sqlite3_serialize(store->database, "main", &size, 0);
    if (!bytes) arena_exhausted();
    Status status = file_write(store->path, (Bytes){bytes, (size_t)size}, error);
    sqlite3_free(bytes);
    sqlite3_close(store->database);
    store->database = NULL;
    return status;
}

static Status create_if_absent(Store *store, Error *error) {
    TRY(folder_make(store->folder, error));
    int folder = open(store->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return fail_errno(error, "cannot read the folder %s", store->folder);
    (void)flock(folder, LOCK_EX); /* against another campaign that starts at the same moment */
    Status status = file_exists(store->path) ? STATUS_OK : create(store, error);
    close(folder);
    return status;
}

/* Locking */

/* The kernel lets go of a flock when its process dies. The file's text only names the holder, and any other text is
 * the user's, and stays. */
static Status take_lock(Arena *arena, Store *store, Error *error) {
    const char *path = path_join(arena, store->folder, "lock");
    store->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666);
    if (store->lock < 0) return fail_errno(error, "cannot write %s", path);
    bool taken = flock(store->lock, LOCK_EX | LOCK_NB) == 0;
    if (!taken && errno != EWOULDBLOCK) return fail_errno(error, "cannot lock %s", path);

    char text[512] = "";
    bool is_empty = read(store->lock, text, sizeof text - 1) == 0;
    bool names_holder = g_regex_match_simple("^process [0-9]+ on \\S*$", text, G_REGEX_RAW, 0);
    if (!taken)
        return fail(error, STATUS_BUSY, "%s is in use by another campaign (%s); wait for it, or choose another folder",
                    store->folder, names_holder ? g_strchomp(text) : "starting");
    if ((is_empty || names_holder) && ftruncate(store->lock, 0) == 0 && lseek(store->lock, 0, SEEK_SET) == 0)
        (void)dprintf(store->lock, "process %d on %s\n", (int)getpid(), g_get_host_name());
    return STATUS_OK;
}

/* Opening */

static Status open_database(Arena *arena, Store *store, Error *error) {
    struct stat file;
    if (stat(store->path, &file) != 0) return fail_errno(error, "cannot read %s", store->path);
    if (!S_ISREG(file.st_mode)) return store_damaged(store, "it is not a plain file", error);
    if (file.st_size <= 1) return store_damaged(store, file.st_size ? "it is cut short" : "it is empty", error);
    /* SQLite may take a bare name that starts with "file:" for a URI. */
    const char *path = store->path[0] == '/' ? store->path : path_join(arena, ".", store->path);
    if (sqlite3_open_v2(path, &store->database, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK)
        return sql_failure(store, error);
    sqlite3_busy_timeout(store->database, BUSY_MILLISECONDS);
    return sql_change(store, "PRAGMA temp_store = MEMORY", NULL, error);
}

/* From here on the store works on a copy in memory. */
static Status leave_file(Store *store, Error *error) {
    sqlite3_int64 size;
    unsigned char *bytes = sqlite3_serialize(store->database, "main", &size, 0);
    unsigned flags = SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE;
    if (bytes && sqlite3_deserialize(store->database, "main", bytes, size, size, flags) == SQLITE_OK) return STATUS_OK;
    return sql_failure(store, error);
}

static Status read_all(Store *store, Arena *arena, Error *error) {
    FindingRecords findings;
    RunRecords runs;
    TRY(store_findings(store, arena, &findings, error));
    return store_runs(store, arena, &runs, error);
}

static Status open_folder(Arena *arena, Store *store, StoreAccess access, Error *error) {
    if (access == STORE_CREATE) TRY(create_if_absent(store, error));
    if (!file_exists(store->path))
        return fail(error, STATUS_INVALID, "%s is not a campaign's folder: %s", store->folder,
                    file_is_folder(store->folder) ? "it has no campaign.db" : "there is no such folder");
    int64_t version;
    TRY(open_database(arena, store, error));
    TRY(schema_check(store, arena, &version, error));
    bool is_old = version < STORE_SCHEMA_VERSION;
    if (!is_old) TRY(read_all(store, arena, error));
    if (!is_old && access < STORE_OWN) return STATUS_OK;

    /* The lock also keeps a migration from under a campaign that an older cldiverge is running. */
    TRY(access == STORE_READ ? leave_file(store, error) : take_lock(arena, store, error));
    if (is_old) TRY(schema_migrate(store, error));
    if (access < STORE_OWN) return STATUS_OK;
    folder_sweep(store->folder);
    TRY(folder_make(path_join(arena, store->folder, "findings"), error));
    return folder_make(store_corpus_folder(arena, store->folder), error);
}

Status store_open(Arena *arena, const char *folder, StoreAccess access, Store **out, Error *error) {
    Store *store = NEW(arena, Store);
    *store = (Store){.folder = folder, .path = path_join(arena, folder, "campaign.db"), .lock = -1};
    Arena scratch = {0};
    Status status = open_folder(&scratch, store, access, error);
    arena_free(&scratch);
    if (status != STATUS_OK) store_close(store);
    *out = status == STATUS_OK ? store : NULL;
    return status;
}

void store_close(Store *store) {
    if (!store) return;
    sqlite3_close_v2(store->database);
    if (store->lock >= 0) close(store->lock);
}

Status store_prepare(const char *folder, Error *error) {
    Arena arena = {0};
    Store made = {.folder = folder, .path = path_join(&arena, folder, "campaign.db"), .lock = -1}, *store = NULL;
    Status status = create_if_absent(&made, error);
    store_close(&made);
    if (status == STATUS_OK) status = store_open(&arena, folder, STORE_READ, &store, error);
    store_close(store);
    arena_free(&arena);
    return status;
}
