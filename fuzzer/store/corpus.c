/* A corpus as plain files, each named after the hash of its text. */
#include "core/base/file.h"
#include "core/base/random.h"
#include "fuzzer/store/store.h"

#include <inttypes.h>
#include <string.h>

enum { NAME_DIGITS = 16 };

static bool is_entry_name(const char *name) {
    return strspn(name, "0123456789abcdef") == NAME_DIGITS && string_equal(name + NAME_DIGITS, ".cl");
}

Status corpus_names(Arena *arena, const char *folder, StringList *out, Error *error) {
    StringList paths = {0};
    if (file_is_folder(folder)) TRY(folder_list(arena, folder, ".cl", false, &paths, error));
    for (size_t i = 0; i < paths.count; i++)
        if (is_entry_name(path_name(paths.at[i]))) list_push(arena, out, path_name(paths.at[i]));
    return STATUS_OK;
}

Status corpus_write(Arena *arena, const char *folder, const Case *c, const char **name, Error *error) {
    Arena scratch = {0};
    const char *text = case_print(&scratch, c);
    *name = string_format(arena, "%016" PRIx64 ".cl", hash_string(text));
    const char *path = path_join(&scratch, folder, *name);
    Status status = file_exists(path) ? STATUS_OK : file_write(path, string_bytes(text), error);
    arena_free(&scratch);
    return status;
}

Status corpus_keep_only(Arena *arena, const char *folder, StringList kept, Error *error) {
    StringList names = {0};
    TRY(corpus_names(arena, folder, &names, error));
    for (size_t i = 0; i < names.count; i++)
        if (!strings_contain(kept, names.at[i])) TRY(folder_remove(path_join(arena, folder, names.at[i]), error));
    return STATUS_OK;
}
