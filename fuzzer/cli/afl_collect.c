/* Finds the files that afl-fuzz left, and hands the new ones to the campaign's triage. A list of the hashes of those
 * already judged keeps a resumed run from paying for them, or counting them, again. */
#include "core/base/file.h"
#include "core/base/map.h"
#include "core/base/random.h"
#include "fuzzer/cli/afl.h"
#include "fuzzer/cli/campaign.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define JUDGED "afl-judged.txt"

typedef struct {
    const Invocation *invocation;
    Map judged;
    Text list; /* of all hashes, one a line */
    StringList suspects, corpus;
    size_t files;
} Harvest;

static Status read_judged(Harvest *harvest, const char *path, Error *error) {
    Arena *arena = harvest->invocation->arena;
    if (!file_exists(path)) return STATUS_OK;
    Bytes contents;
    TRY(file_read(arena, path, SIZE_MAX / 2, &contents, error));
    StringList lines = string_split(arena, (const char *)contents.at, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        map_add(arena, &harvest->judged, strtoull(lines.at[i], NULL, 16));
        text_format(&harvest->list, "%s\n", lines.at[i]);
    }
    return STATUS_OK;
}

static void take_if_new(Harvest *harvest, const char *path, StringList *into) {
    Arena *arena = harvest->invocation->arena, scratch = {0};
    Bytes contents;
    harvest->files++;
    if (file_read(&scratch, path, harvest->invocation->read.limits.source_bytes, &contents, NULL) == STATUS_OK) {
        uint64_t hash = hash_bytes(contents.at, contents.size);
        if (map_add(arena, &harvest->judged, hash)) {
            text_format(&harvest->list, "%016" PRIx64 "\n", hash);
            list_push(arena, into, path);
        }
    }
    arena_free(&scratch);
}

/* afl-fuzz passes over an input that crashes without saving it, and on resuming it renames crashes/ and hangs/. */
static void sort_file(Harvest *harvest, const char *path) {
    const char *kind = path_name(path_folder(harvest->invocation->arena, path)), *name = path_name(path);
    bool is_saved = string_starts_with(name, "id:");
    bool is_queued = is_saved && string_equal(kind, "queue");
    bool has_failed = is_saved && (string_starts_with(kind, "crashes") || string_starts_with(kind, "hangs"));
    if (has_failed || (is_queued && strstr(name, ",orig:")))
        take_if_new(harvest, path, &harvest->suspects);
    else if (is_queued)
        take_if_new(harvest, path, &harvest->corpus);
}

/* The suspects are run, and their failures become findings. Files that are not admitted are left out. */
static ExitStatus judge(const Harvest *harvest, const char *folder) {
    const Invocation *invocation = harvest->invocation;
    CampaignOptions options = {.kind = CAMPAIGN_JUDGE, .folder = folder, .corpus_files = harvest->corpus};
    for (size_t i = 0; i < harvest->suspects.count; i++) {
        Case *c;
        if (case_load(invocation->arena, harvest->suspects.at[i], &invocation->read, &c, NULL) != STATUS_OK) continue;
        if (c->program && c->launches.count > 0) list_push(invocation->arena, &options.inputs, c);
    }
    return cli_fuzz(invocation, &options, 0);
}

ExitStatus afl_collect(const Invocation *invocation, const char *folder) {
    Arena *arena = invocation->arena;
    Harvest harvest = {.invocation = invocation, .list = {.arena = arena}};
    const char *judged = path_join(arena, folder, JUDGED);
    StringList paths = {0};
    Error error;
    if (folder_list(arena, folder, "", true, &paths, &error) != STATUS_OK ||
        read_judged(&harvest, judged, &error) != STATUS_OK)
        return cli_error("%s", error.text);
    for (size_t i = 0; i < paths.count; i++) sort_file(&harvest, paths.at[i]);
    if (!harvest.files) return cli_error("%s holds no queue of afl-fuzz", folder);

    ExitStatus status = judge(&harvest, folder);
    if (status == EXIT_USAGE || cli_interrupted()) return status;
    if (file_write(judged, string_bytes(text_string(&harvest.list)), &error) != STATUS_OK)
        return cli_error("%s", error.text);
    return status;
}
