/* Keeps a corpus folder in step with a generator. */
#include "fuzzer/campaign/corpus.h"

#include "core/base/file.h"
#include "core/base/map.h"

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

bool corpus_load_file(Generator *generator, const char *path, const ReadOptions *options) {
    Arena scratch = {0};
    Case *c;
    Error ignored;
    bool added = case_load(&scratch, path, options, &c, &ignored) == STATUS_OK && c->launches.count > 0 &&
                 generator_add(generator, c, false, &ignored) == STATUS_OK;
    arena_free(&scratch);
    return added;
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

static Status save(Arena *arena, const Generator *generator, const char *folder, Error *error) {
    Map kept = {0};
    for (size_t i = 0; i < generator_corpus_size(generator); i++) {
        bool is_seed;
        Arena scratch = {0};
        const Case *c = generator_corpus_case(generator, &scratch, i, &is_seed);
        const char *name = NULL;
        Status status = is_seed ? STATUS_OK : corpus_write(arena, folder, c, &name, error);
        arena_free(&scratch);
        TRY(status);
        if (name) map_add(arena, &kept, hash_string(name));
    }
    StringList names = {0};
    TRY(corpus_names(arena, folder, &names, error));
    for (size_t i = 0; i < names.count; i++)
        if (!map_find(&kept, hash_string(names.at[i])))
            TRY(folder_remove(path_join(arena, folder, names.at[i]), error));
    return STATUS_OK;
}

Status corpus_save(const Generator *generator, const char *folder, Error *error) {
    Arena scratch = {0};
    Status status = save(&scratch, generator, folder, error);
    arena_free(&scratch);
    return status;
}
