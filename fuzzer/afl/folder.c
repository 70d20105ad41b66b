#include "fuzzer/afl/folder.h"

#include "core/base/file.h"
#include "core/base/output.h"
#include "core/base/random.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The hashes of the files that were collected, one a line. */
#define COLLECTED "afl-judged.txt"

static const char *instance_path(Arena *arena, AflInstance instance, const char *name) {
    return string_format(arena, "%s/%s/%s", instance.folder, instance.name, name);
}

static const char *inputs_name(Arena *arena, AflInstance instance) {
    return string_format(arena, ".inputs-%s", instance.name);
}

const char *afl_counts_path(Arena *arena, AflInstance instance) {
    return instance_path(arena, instance, "harness.json");
}

static Status read_collected(Arena *arena, const char *folder, Map *hashes, Text *text, Error *error) {
    const char *path = path_join(arena, folder, COLLECTED);
    if (!file_exists(path)) return STATUS_OK;
    Bytes contents;
    TRY(file_read(arena, path, SIZE_MAX, &contents, error));
    StringList lines = string_split(arena, (const char *)contents.at, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        char *end;
        map_add(arena, hashes, strtoull(lines.at[i], &end, 16));
        bool is_hash = !*end && end == lines.at[i] + 16;
        if (!is_hash) return output_claim(folder, &(const char *){COLLECTED}, 1, error);
        text_format(text, "%s\n", lines.at[i]);
    }
    return STATUS_OK;
}

Status afl_claim(Arena *arena, AflInstance instance, Error *error) {
    TRY(read_collected(arena, instance.folder, &(Map){0}, &(Text){.arena = arena}, error));
    bool ran_by_us = file_exists(path_join(arena, instance.folder, inputs_name(arena, instance)));
    if (ran_by_us || file_exists(instance_path(arena, instance, "fuzzer_stats"))) return STATUS_OK;
    return output_claim(instance.folder, &instance.name, 1, error);
}

/* 0 for a file that cannot be read or is too large. */
static uint64_t file_hash(const char *path, size_t limit) {
    Arena scratch = {0};
    Bytes contents;
    bool read = file_read(&scratch, path, limit, &contents, NULL) == STATUS_OK;
    uint64_t hash = read ? hash_bytes(contents.at, contents.size) : 0;
    arena_free(&scratch);
    return hash;
}

/* Inputs */

/* The folder that the instance will resume from, in place of its -i; NULL if it starts afresh. While it resumes, its
 * queue is called _resume. */
static const char *resumed_queue(Arena *arena, AflInstance instance) {
    if (!file_exists(instance_path(arena, instance, "fuzzer_stats"))) return NULL;
    const char *interrupted = instance_path(arena, instance, "_resume");
    return file_is_folder(interrupted) ? interrupted : instance_path(arena, instance, "queue");
}

static Status add_to_queue(Arena *arena, const char *inputs, const char *queue, Error *error) {
    StringList queued = {0}, wanted = {0};
    TRY(folder_list(arena, queue, "", false, &queued, error));
    TRY(folder_list(arena, inputs, "", false, &wanted, error));
    Map present = {0};
    for (size_t i = 0; i < queued.count; i++) map_add(arena, &present, file_hash(queued.at[i], SIZE_MAX));
    for (size_t i = 0, next_id = queued.count; i < wanted.count; i++) {
        Bytes contents;
        TRY(file_read(arena, wanted.at[i], SIZE_MAX, &contents, error));
        if (!map_add(arena, &present, hash_bytes(contents.at, contents.size))) continue;
        /* Named as afl-fuzz names an input: it refuses to clear a queue that holds any other name. */
        const char *path = string_format(arena, "%s/id:%06zu,orig:%s", queue, next_id++, path_name(wanted.at[i]));
        TRY(file_write(path, contents, error));
    }
    return STATUS_OK;
}

/* afl-fuzz takes one flat folder, and moves its files away from their includes. So it gets printed copies. */
Status afl_add_inputs(Arena *arena, AflInstance instance, const Case *const *cases, size_t count, const char **out,
                      Error *error) {
    const char *inputs = *out = path_join(arena, instance.folder, inputs_name(arena, instance));
    TRY(folder_remove(inputs, error));
    TRY(folder_make(inputs, error));
    for (size_t i = 0; i < count; i++) {
        Case c = *cases[i];
        c.origin = NULL; /* so that the mutator takes it for a seed */
        const char *path = string_format(arena, "%s/%03zu-%s", inputs, i, path_name(c.path));
        TRY(file_write(path, string_bytes(case_print(arena, &c)), error));
    }
    const char *queue = resumed_queue(arena, instance);
    return queue ? add_to_queue(arena, inputs, queue, error) : STATUS_OK;
}

/* Results */

typedef enum { SAVED_NOTHING, SAVED_INPUT, SAVED_MUTANT, SAVED_FAILURE } SavedKind;

/* On resuming, afl-fuzz adds a date to crashes/ and hangs/, and may rename a mutant "id:N,...,orig:id:M,...". */
static SavedKind saved_kind(Arena *arena, const char *path) {
    const char *kind = path_name(path_folder(arena, path)), *name = path_name(path);
    if (!string_starts_with(name, "id:")) return SAVED_NOTHING;
    if (string_starts_with(kind, "crashes") || string_starts_with(kind, "hangs")) return SAVED_FAILURE;
    if (!string_equal(kind, "queue") && !string_equal(kind, "_resume")) return SAVED_NOTHING;
    return strstr(name, ",orig:") && !strstr(name, ",orig:id:") ? SAVED_INPUT : SAVED_MUTANT;
}

static uint64_t targets_hash(TargetList targets) {
    uint64_t hash = 0;
    for (size_t i = 0; i < targets.count; i++)
        hash += hash_mix(hash_string(targets.at[i]->name), hash_string(targets.at[i]->driver_version));
    return hash;
}

Status afl_collector_open(Arena *arena, const char *folder, TargetList targets, const Limits *limits, AflCollector *out,
                          Error *error) {
    *out = (AflCollector){.arena = arena,
                          .folder = folder,
                          .targets_hash = targets_hash(targets),
                          .largest_file = limits->source_bytes,
                          .record = {.arena = arena}};
    return read_collected(arena, folder, &out->collected, &out->record, error);
}

/* A file that afl-fuzz is still writing, or trims later, comes again with its new size. */
static void collect_file(AflCollector *collector, const char *path, SavedKind kind, AflResults *results) {
    Arena *arena = collector->arena;
    struct stat file;
    if (stat(path, &file) != 0 ||
        !map_add(arena, &collector->seen, hash_mix(hash_string(path), (uint64_t)file.st_size)))
        return;
    uint64_t hash = file_hash(path, collector->largest_file);
    /* A case that passed before may fail on other drivers. */
    if (kind != SAVED_MUTANT) hash = hash_mix(hash, collector->targets_hash);
    if (!map_add(arena, &collector->collected, hash)) return;
    text_format(&collector->record, "%016" PRIx64 "\n", hash);
    list_push(arena, kind == SAVED_MUTANT ? &results->corpus : &results->to_run, string_copy(arena, path));
}

Status afl_collect(AflCollector *collector, AflResults *results, Error *error) {
    Arena scratch = {0};
    StringList paths = {0};
    Status status = folder_list(&scratch, collector->folder, "", true, &paths, error);
    for (size_t i = 0; i < paths.count; i++) {
        SavedKind kind = saved_kind(&scratch, paths.at[i]);
        if (kind != SAVED_NOTHING) collect_file(collector, paths.at[i], kind, results);
    }
    arena_free(&scratch);
    return status;
}

Status afl_mark_collected(const AflCollector *collector, Error *error) {
    return file_write(path_join(collector->arena, collector->folder, COLLECTED),
                      string_bytes(text_string(&collector->record)), error);
}
