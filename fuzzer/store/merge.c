/* Joins one campaign's folder into another. Every rule is a minimum, a maximum or a union, so a repeated merge finds
 * nothing to do. Files are copied before the rows that speak of them are committed. */
#include "core/base/file.h"
#include "fuzzer/store/sql.h"

#include <string.h>

enum { MAX_FILE_BYTES = 1 << 30, MAX_MERGED_CORPUS = 4096, MAX_MERGED_PENDING = 256 };

typedef struct {
    Arena arena;
    Store *into, *from;
    FindingRecords ours, theirs;
    HitsList hits;
    RunRecords runs;
    PendingList pending;
    Error *error;
} Merge;

/* What the user has added to their folder or edited there is copied too, and is the user's in ours as well. */
static Status copy_finding_files(Merge *merge, Arena *arena, const FindingRecord *theirs, const char *our_id) {
    const char *from = store_finding_folder(arena, merge->from->folder, theirs->id);
    const char *to = store_finding_folder(arena, merge->into->folder, our_id);
    FileChange change = {.subfolder = store_finding_subfolder(arena, our_id), .deletes_others = true};
    StringList paths = {0};
    if (file_is_folder(from)) TRY(folder_list(arena, from, "", false, &paths, merge->error));
    if (!file_exists(path_join(arena, from, "case.cl")))
        list_push(arena, &change.files, (StoreFile){"case.cl", string_bytes(theirs->source)});
    StoreFile *files = NEW_ARRAY(arena, StoreFile, paths.count);
    Ownership *owners = NEW_ARRAY(arena, Ownership, paths.count);
    for (size_t i = 0; i < paths.count; i++) {
        files[i].name = path_name(paths.at[i]);
        TRY(file_read(arena, paths.at[i], MAX_FILE_BYTES, &files[i].contents, merge->error));
        TRY(files_owner(merge->from, arena, path_join(arena, store_finding_subfolder(arena, theirs->id), files[i].name),
                        &owners[i], merge->error));
        if (owners[i] == FILE_OURS) list_push(arena, &change.files, files[i]);
    }
    TRY(folder_make(to, merge->error));
    TRY(store_change_files(merge->into, arena, &change, NULL, merge->error));

    for (size_t i = 0; i < paths.count; i++) {
        const char *copy = path_join(arena, to, files[i].name);
        if (owners[i] == FILE_OURS || file_exists(copy)) continue;
        TRY(file_write(copy, files[i].contents, merge->error));
        if (owners[i] == FILE_MAYBE_EDITED)
            TRY(files_adopt(merge->into, path_join(arena, change.subfolder, files[i].name), true, merge->error));
    }
    return STATUS_OK;
}

static FindingRecord *counterpart(FindingRecords ours, const FindingRecord *theirs) {
    for (size_t i = 0; i < ours.count; i++)
        if (string_equal(ours.at[i]->id, theirs->id)) return ours.at[i];
    Finding fresh = finding_of_record(theirs);
    for (size_t i = 0; i < ours.count; i++) {
        Finding known = finding_of_record(ours.at[i]);
        if (string_equal(known.target, fresh.target) && finding_same(&known, &fresh)) return ours.at[i];
    }
    return NULL;
}

/* The later look decides, but what is new to one folder is not new if the other has met it on an earlier night. */
static FindingState joined_state(const FindingRecord *earlier, const FindingRecord *later) {
    if (later->state != FINDING_NEW) return later->state;
    return earlier->state == FINDING_FIXED ? FINDING_BACK_AGAIN : earlier->state;
}

static bool has_better_case(const FindingRecord *a, const FindingRecord *b) {
    if (a->reduced != b->reduced) return a->reduced;
    if (a->reported != b->reported) return a->reported;
    if (a->evidence.explained != b->evidence.explained) return a->evidence.explained;
    return strlen(a->source) < strlen(b->source);
}

static FindingRecord joined_finding(Arena *arena, const FindingRecord *ours, const FindingRecord *theirs) {
    FindingRecord joined = has_better_case(theirs, ours) ? *theirs : *ours;
    const FindingRecord *first = theirs->first_seen < ours->first_seen ? theirs : ours;
    const FindingRecord *last = theirs->last_seen > ours->last_seen ? theirs : ours;
    const FindingRecord *later = theirs->checked > ours->checked ? theirs : ours;
    const FindingRecord *earlier = later == ours ? theirs : ours;
    joined.id = ours->id;
    joined.first_seen = first->first_seen;
    joined.first_version = first->first_version;
    joined.last_seen = last->last_seen;
    joined.last_version = last->last_version;
    joined.target = later->target;
    joined.of_oracle = earlier->of_oracle && later->of_oracle;
    joined.fixed_version = later->fixed_version;
    joined.checked = later->checked;
    joined.changed = later->changed;
    joined.announced = later->announced;
    joined.state = joined_state(earlier, later);

    joined.related = (RelatedCases){0};
    for (size_t i = 0; i < ours->related.count; i++) finding_add_related(arena, &joined, ours->related.at[i]);
    for (size_t i = 0; i < theirs->related.count; i++) finding_add_related(arena, &joined, theirs->related.at[i]);

    /* Verdicts are about one case. */
    const FindingRecord *in_order[] = {earlier, later};
    memset(&joined.verdicts, 0, sizeof joined.verdicts);
    for (size_t f = 0; f < COUNT_OF(in_order); f++)
        for (size_t i = 0; i < in_order[f]->verdicts.count && string_equal(in_order[f]->source, joined.source); i++)
            finding_set_verdict(arena, &joined, in_order[f]->verdicts.at[i]);
    return joined;
}

static bool same_history(const FindingRecord *a, const FindingRecord *b) {
    return a->first_seen == b->first_seen && a->last_seen == b->last_seen && a->checked == b->checked &&
           a->state == b->state && a->verdicts.count == b->verdicts.count && a->related.count == b->related.count;
}

static Status save_joined(Merge *merge, const FindingRecord *joined, const FindingRecord *theirs, bool changed) {
    if (changed) TRY(store_save_finding(merge->into, joined, merge->error));
    FindingRecord mark = *theirs;
    mark.id = joined->id;
    if (mark.marked) TRY(store_save_mark(merge->into, &mark, merge->error));
    for (size_t i = 0; i < merge->hits.count; i++) {
        Hits hits = merge->hits.at[i];
        if (string_equal(hits.finding, theirs->id))
            TRY(store_save_hits(merge->into, (Hits){joined->id, hits.run, hits.count}, merge->error));
    }
    return STATUS_OK;
}

static Status merge_finding(Merge *merge, const FindingRecord *theirs) {
    FindingRecord *ours = counterpart(merge->ours, theirs);
    FindingRecord joined = ours ? joined_finding(&merge->arena, ours, theirs) : *theirs;
    bool takes_case = !ours || has_better_case(theirs, ours);
    bool changed = takes_case || !same_history(ours, &joined);
    if (ours) *ours = joined;

    Arena scratch = {0};
    Status status = takes_case ? copy_finding_files(merge, &scratch, theirs, joined.id) : STATUS_OK;
    arena_free(&scratch);
    TRY(status);
    if (changed) TRY(store_write_related(merge->into, &joined, merge->error));
    TRY(store_begin(merge->into, merge->error));
    return store_end(merge->into, save_joined(merge, &joined, theirs, changed), merge->error);
}

static Status merge_runs(Merge *merge) {
    for (size_t i = 0; i < merge->runs.count; i++) TRY(store_save_run(merge->into, &merge->runs.at[i], merge->error));
    PendingList held;
    TRY(store_pending(merge->into, &merge->arena, &held, merge->error));
    for (size_t i = 0; i < merge->pending.count && held.count < MAX_MERGED_PENDING; i++)
        TRY(store_add_pending(merge->into, merge->pending.at[i], merge->error));
    return STATUS_OK;
}

/* Past the bound, the cases with the lowest names stay. Names are hashes, so that is a fair sample. */
static Status merge_corpus(Merge *merge) {
    Arena *arena = &merge->arena;
    const char *to = store_corpus_folder(arena, merge->into->folder);
    const char *from = store_corpus_folder(arena, merge->from->folder);
    FileChange change = {.subfolder = "corpus", .deletes_others = true};
    StringList theirs = {0};
    TRY(store_file_names(merge->into, arena, change.subfolder, &change.kept, merge->error));
    if (file_is_folder(from)) TRY(folder_list(arena, from, ".cl", false, &theirs, merge->error));
    for (size_t i = 0; i < theirs.count; i++)
        if (!file_exists(path_join(arena, to, path_name(theirs.at[i]))))
            list_push(arena, &change.kept, path_name(theirs.at[i]));
    strings_sort(change.kept);
    if (change.kept.count > MAX_MERGED_CORPUS) change.kept.count = MAX_MERGED_CORPUS;

    for (size_t i = 0; i < change.kept.count; i++) {
        StoreFile file = {.name = change.kept.at[i]};
        const char *source = path_join(arena, from, file.name);
        if (file_exists(path_join(arena, to, file.name))) continue;
        Status status = file_read(arena, source, MAX_FILE_BYTES, &file.contents, merge->error);
        if (file_exists(source)) TRY(status); /* a running campaign may have dropped it */
        if (status == STATUS_OK) list_push(arena, &change.files, file);
    }
    return store_change_files(merge->into, arena, &change, NULL, merge->error);
}

static Status merge_all(Merge *merge) {
    TRY(store_findings(merge->into, &merge->arena, &merge->ours, merge->error));
    TRY(store_findings(merge->from, &merge->arena, &merge->theirs, merge->error));
    TRY(store_hits(merge->from, &merge->arena, &merge->hits, merge->error));
    TRY(store_runs(merge->from, &merge->arena, &merge->runs, merge->error));
    TRY(store_pending(merge->from, &merge->arena, &merge->pending, merge->error));
    TRY(merge_corpus(merge));
    for (size_t i = 0; i < merge->theirs.count; i++) TRY(merge_finding(merge, merge->theirs.at[i]));
    TRY(store_begin(merge->into, merge->error));
    return store_end(merge->into, merge_runs(merge), merge->error);
}

Status store_merge(Store *into, Store *from, Error *error) {
    Merge merge = {.into = into, .from = from, .error = error};
    Status status = merge_all(&merge);
    arena_free(&merge.arena);
    return status;
}
