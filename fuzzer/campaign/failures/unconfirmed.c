/* The cases that failed and make no finding: they passed when tried again, or they harm a GPU. */
#include "core/base/file.h"
#include "fuzzer/campaign/failures/jobs.h"

enum { UNCONFIRMED_KEPT = 16 };
#define UNCONFIRMED_FOLDER "unconfirmed"

static Status write_unconfirmed(Store *store, Arena *arena, StoreFile *file, Error *error) {
    FileChange change = {.subfolder = UNCONFIRMED_FOLDER, .files = {.at = file, .count = 1}, .deletes_others = true};
    TRY(store_file_names(store, arena, change.subfolder, &change.kept, error));
    while (change.kept.count >= UNCONFIRMED_KEPT) list_remove(&change.kept, 0);
    return store_change_files(store, arena, &change, NULL, error);
}

/* Kept for whoever wants to know why; a new one takes the place of the oldest. */
Status unconfirmed_keep(Failures *failures, const TargetState *target, Verdict verdict, const char *source,
                        const char *why, Error *error) {
    Arena scratch = {0};
    StoreFile file = store_case_file(&scratch, source);
    Status status = write_unconfirmed(failures->tracker->store, &scratch, &file, error);
    if (status == STATUS_OK && failures->run->unconfirmed++ < UNCONFIRMED_KEPT)
        observer_note(&failures->options->observer, "unconfirmed %s on %s: %s (%s/%s)", verdict_name(verdict),
                      target->target->name, why, path_join(&scratch, failures->options->folder, UNCONFIRMED_FOLDER),
                      file.name);
    arena_free(&scratch);
    return status;
}

bool retires_gpu(Verdict verdict) {
    return verdict == VERDICT_HANG || verdict == VERDICT_API_ERROR;
}

bool failures_has_harmed_gpu(const Failures *failures, const TargetState *target, const char *source) {
    if (!target->target->is_gpu || failures->options->runner.keep_gpu) return false;
    Arena scratch = {0};
    const char *folder = path_join(&scratch, failures->options->folder, UNCONFIRMED_FOLDER);
    bool is_kept = file_exists(path_join(&scratch, folder, store_case_file(&scratch, source).name));
    arena_free(&scratch);
    return is_kept;
}
