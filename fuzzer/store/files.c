/* The record of the files that the store has written: a name, and a hash of the contents. A new hash is recorded
 * before the file is written, and the old one is forgotten afterwards, so a kill in between leaves either of them ours.
 */
#include "core/base/file.h"
#include "core/base/random.h"
#include "fuzzer/store/sql.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* In place of a hash, for a file that files_adopt() could not vouch for. Before it is replaced, it is renamed. */
enum { MAYBE_EDITED = 0 };
#define BACKUP_SUFFIX ".orig"

static int64_t hash_of(Bytes contents) {
    return (int64_t)(hash_bytes(contents.at, contents.size) | 1);
}

/* False for anything but a plain file that can be read. */
static bool hash_file(const char *path, int64_t *hash) {
    struct stat file;
    Arena scratch = {0};
    Bytes contents;
    bool readable = lstat(path, &file) == 0 && S_ISREG(file.st_mode) &&
                    file_read(&scratch, path, (size_t)file.st_size, &contents, NULL) == STATUS_OK;
    if (readable) *hash = hash_of(contents);
    arena_free(&scratch);
    return readable;
}

static bool is_taken(const char *path) {
    struct stat file;
    return lstat(path, &file) == 0;
}

static Status record(Store *store, const char *name, int64_t hash, Error *error) {
    return sql_change(store, "INSERT OR IGNORE INTO files VALUES (?, ?)",
                      (SqlValue[]){SQL_TEXT(name), SQL_INTEGER(hash)}, error);
}

Status files_owner(Store *store, Arena *arena, const char *name, Ownership *out, Error *error) {
    const char *path = path_join(arena, store->folder, name);
    *out = is_taken(path) ? FILE_USERS : FILE_ABSENT;
    int64_t hash;
    if (!hash_file(path, &hash)) return STATUS_OK;
    SqlRows rows;
    TRY(sql_select_with(store, arena, "SELECT hash FROM files WHERE name = ?", &SQL_TEXT(name), &rows, error));
    for (size_t i = 0; i < rows.count && *out != FILE_OURS; i++) {
        if (rows.at[i][0].integer == hash) *out = FILE_OURS;
        if (rows.at[i][0].integer == MAYBE_EDITED && !is_taken(string_format(arena, "%s" BACKUP_SUFFIX, path)))
            *out = FILE_MAYBE_EDITED;
    }
    return STATUS_OK;
}

Status files_adopt(Store *store, const char *name, bool may_be_edited, Error *error) {
    Arena scratch = {0};
    int64_t hash;
    bool is_there = hash_file(path_join(&scratch, store->folder, name), &hash);
    arena_free(&scratch);
    return is_there ? record(store, name, may_be_edited ? MAYBE_EDITED : hash, error) : STATUS_OK;
}

Status store_check_name(Store *store, const char *name, Error *error) {
    Arena scratch = {0};
    Ownership owner;
    Status status = files_owner(store, &scratch, name, &owner, error);
    if (status == STATUS_OK && owner == FILE_USERS)
        status = fail(error, STATUS_INVALID, "will not replace %s: it is not as cldiverge wrote it. Move it away.",
                      path_join(&scratch, store->folder, name));
    arena_free(&scratch);
    return status;
}

Status store_file_names(Store *store, Arena *arena, const char *subfolder, StringList *out, Error *error) {
    SqlRows rows;
    const char *prefix = string_format(arena, "%s/", subfolder);
    TRY(sql_select_with(store, arena,
                        "SELECT name FROM files WHERE name > ?1 || '/' AND name < ?1 || '0' " /* '0' follows '/' */
                        "GROUP BY name ORDER BY max(rowid)",
                        &SQL_TEXT(subfolder), &rows, error));
    *out = (StringList){0};
    for (size_t i = 0; i < rows.count; i++) {
        const char *name = rows.at[i][0].text + strlen(prefix);
        if (!strchr(name, '/')) list_push(arena, out, name); /* a store may come from another machine */
    }
    return STATUS_OK;
}

const char *store_finding_subfolder(Arena *arena, const char *id) {
    return path_join(arena, "findings", id);
}

StoreFile store_case_file(Arena *arena, const char *text) {
    return (StoreFile){string_format(arena, "%016" PRIx64 ".cl", hash_string(text)), string_bytes(text)};
}

/* Changing files */

typedef struct {
    const char *name;      /* within the store's folder */
    const Bytes *contents; /* NULL to delete it */
    Ownership owner;
} FileStep;
typedef LIST(FileStep) FileSteps;

static const char *full_name(Arena *arena, const FileChange *change, const char *name) {
    return *change->subfolder ? path_join(arena, change->subfolder, name) : name;
}

static Status plan_deletions(Store *store, Arena *arena, const FileChange *change, FileSteps *steps, Error *error) {
    StringList names, wanted = {0};
    TRY(store_file_names(store, arena, change->subfolder, &names, error));
    for (size_t i = 0; i < change->files.count; i++) list_push(arena, &wanted, change->files.at[i].name);
    for (size_t i = 0; i < names.count; i++) {
        if (strings_contain(wanted, names.at[i]) || strings_contain(change->kept, names.at[i])) continue;
        FileStep step = {.name = full_name(arena, change, names.at[i])};
        TRY(files_owner(store, arena, step.name, &step.owner, error));
        list_push(arena, steps, step);
    }
    return STATUS_OK;
}

static Status plan(Store *store, Arena *arena, const FileChange *change, FileSteps *steps, StringList *left_alone,
                   Error *error) {
    if (change->deletes_others) TRY(plan_deletions(store, arena, change, steps, error));
    for (size_t i = 0; i < change->files.count; i++) {
        const StoreFile *file = &change->files.at[i];
        FileStep step = {.name = full_name(arena, change, file->name), .contents = &file->contents};
        const char *path = path_join(arena, store->folder, step.name);
        if (file_holds(path, file->contents)) continue;
        TRY(files_owner(store, arena, step.name, &step.owner, error));
        if (step.owner == FILE_USERS) {
            if (left_alone) list_push(arena, left_alone, path);
            continue;
        }
        TRY(record(store, step.name, hash_of(file->contents), error));
        list_push(arena, steps, step);
    }
    return STATUS_OK;
}

static Status carry_out(Store *store, Arena *arena, FileSteps steps, Error *error) {
    for (size_t i = 0; i < steps.count; i++) {
        FileStep step = steps.at[i];
        const char *path = path_join(arena, store->folder, step.name);
        if (step.owner == FILE_MAYBE_EDITED && rename(path, string_format(arena, "%s" BACKUP_SUFFIX, path)) != 0)
            return fail_errno(error, "cannot rename %s", path);
        TRY(sql_change(store, "DELETE FROM files WHERE name = ?", &SQL_TEXT(step.name), error));
        if (step.contents) {
            TRY(folder_make(path_folder(arena, path), error));
            TRY(file_write(path, *step.contents, error));
            TRY(record(store, step.name, hash_of(*step.contents), error));
        } else if (step.owner == FILE_OURS) {
            TRY(folder_remove(path, error));
        }
    }
    return STATUS_OK;
}

Status store_change_files(Store *store, Arena *arena, const FileChange *change, StringList *left_alone, Error *error) {
    FileSteps steps = {0};
    TRY(store_begin(store, error));
    TRY(store_end(store, plan(store, arena, change, &steps, left_alone, error), error));
    TRY(store_begin(store, error));
    return store_end(store, carry_out(store, arena, steps, error), error);
}

Status store_write_related(Store *store, const FindingRecord *finding, Error *error) {
    Arena scratch = {0};
    FileChange change = {.subfolder = store_finding_subfolder(&scratch, finding->id)};
    for (size_t i = 0; i < finding->related.count; i++) {
        const RelatedCase *related = &finding->related.at[i];
        list_push(&scratch, &change.files,
                  (StoreFile){related_file_name(&scratch, related), string_bytes(related->source)});
    }
    Status status = change.files.count ? store_change_files(store, &scratch, &change, NULL, error) : STATUS_OK;
    arena_free(&scratch);
    return status;
}
