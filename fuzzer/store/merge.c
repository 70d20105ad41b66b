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

static Status copy_file(const char *from, const char *folder, Error *error) {
    Arena scratch = {0};
    Bytes contents;
    Status status = file_read(&scratch, from, MAX_FILE_BYTES, &contents, error);
    if (status == STATUS_OK) status = file_write(path_join(&scratch, folder, path_name(from)), contents, error);
    arena_free(&scratch);
    return status;
}

static Status copy_finding_folder(Merge *merge, const char *their_id, const char *our_id) {
    const char *from = store_finding_folder(&merge->arena, merge->from->folder, their_id);
    const char *to = store_finding_folder(&merge->arena, merge->into->folder, our_id);
    StringList files = {0};
    if (file_is_folder(from)) TRY(folder_list(&merge->arena, from, "", false, &files, merge->error));
    TRY(store_clear_finding_folder(to, merge->error));
    for (size_t i = 0; i < files.count; i++) TRY(copy_file(files.at[i], to, merge->error));
    return STATUS_OK;
}

static FindingRecord *counterpart(FindingRecords ours, const FindingRecord *theirs) {
    for (size_t i = 0; i < ours.count; i++)
        if (string_equal(ours.at[i]->id, theirs->id)) return ours.at[i];
    for (size_t i = 0; i < ours.count; i++)
        if (string_equal(ours.at[i]->target, theirs->target) && ours.at[i]->verdict == theirs->verdict &&
            string_equal(ours.at[i]->key, theirs->key) && string_equal(ours.at[i]->signature, theirs->signature))
            return ours.at[i];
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
    joined.checked = later->checked;
    joined.changed = later->changed;
    joined.announced = later->announced;
    joined.state = joined_state(earlier, later);

    const FindingRecord *in_order[] = {earlier, later};
    memset(&joined.verdicts, 0, sizeof joined.verdicts);
    for (size_t f = 0; f < COUNT_OF(in_order); f++)
        for (size_t i = 0; i < in_order[f]->verdicts.count; i++)
            finding_set_verdict(arena, &joined, in_order[f]->verdicts.at[i].target,
                                in_order[f]->verdicts.at[i].verdict);
    return joined;
}

static bool same_history(const FindingRecord *a, const FindingRecord *b) {
    return a->first_seen == b->first_seen && a->last_seen == b->last_seen && a->checked == b->checked &&
           a->state == b->state && a->verdicts.count == b->verdicts.count;
}

static Status merge_finding(Merge *merge, const FindingRecord *theirs) {
    const FindingRecord *ours = counterpart(merge->ours, theirs);
    FindingRecord joined = ours ? joined_finding(&merge->arena, ours, theirs) : *theirs;
    bool takes_case = !ours || has_better_case(theirs, ours);
    if (takes_case) TRY(copy_finding_folder(merge, theirs->id, joined.id));
    if (takes_case || !same_history(ours, &joined)) TRY(store_save_finding(merge->into, &joined, merge->error));

    FindingRecord mark = *theirs;
    mark.id = joined.id;
    if (mark.marked) TRY(store_save_mark(merge->into, &mark, merge->error));
    for (size_t i = 0; i < merge->hits.count; i++) {
        Hits hits = merge->hits.at[i];
        if (string_equal(hits.finding, theirs->id))
            TRY(store_save_hits(merge->into, (Hits){joined.id, hits.run, hits.count}, merge->error));
    }
    return STATUS_OK;
}

static Status merge_rows(Merge *merge) {
    TRY(store_findings(merge->into, &merge->arena, &merge->ours, merge->error));
    for (size_t i = 0; i < merge->theirs.count; i++) TRY(merge_finding(merge, merge->theirs.at[i]));
    for (size_t i = 0; i < merge->runs.count; i++) TRY(store_save_run(merge->into, &merge->runs.at[i], merge->error));

    PendingList held;
    TRY(store_pending(merge->into, &merge->arena, &held, merge->error));
    for (size_t i = 0; i < merge->pending.count && held.count < MAX_MERGED_PENDING; i++)
        TRY(store_add_pending(merge->into, merge->pending.at[i], merge->error));
    return STATUS_OK;
}

/* Past the bound, the entries with the lowest names stay. Names are hashes, so that is a fair sample. */
static Status merge_corpus(Merge *merge) {
    Arena *arena = &merge->arena;
    const char *to = store_corpus_folder(arena, merge->into->folder);
    const char *from = store_corpus_folder(arena, merge->from->folder);
    StringList ours = {0}, theirs = {0};
    TRY(corpus_names(arena, to, &ours, merge->error));
    TRY(corpus_names(arena, from, &theirs, merge->error));

    StringList all = {0};
    for (size_t i = 0; i < ours.count; i++) list_push(arena, &all, ours.at[i]);
    for (size_t i = 0; i < theirs.count; i++)
        if (!file_exists(path_join(arena, to, theirs.at[i]))) list_push(arena, &all, theirs.at[i]);
    strings_sort(all);
    for (size_t i = 0; i < all.count; i++) {
        const char *path = path_join(arena, to, all.at[i]), *source = path_join(arena, from, all.at[i]);
        if (i >= MAX_MERGED_CORPUS) {
            TRY(folder_remove(path, merge->error));
        } else if (!file_exists(path)) {
            Status status = copy_file(source, to, merge->error);
            if (file_exists(source)) TRY(status); /* a running campaign may have dropped it */
        }
    }
    return STATUS_OK;
}

static Status merge_all(Merge *merge) {
    TRY(store_findings(merge->from, &merge->arena, &merge->theirs, merge->error));
    TRY(store_hits(merge->from, &merge->arena, &merge->hits, merge->error));
    TRY(store_runs(merge->from, &merge->arena, &merge->runs, merge->error));
    TRY(store_pending(merge->from, &merge->arena, &merge->pending, merge->error));
    TRY(merge_corpus(merge));
    TRY(store_begin(merge->into, merge->error));
    return store_end(merge->into, merge_rows(merge), merge->error);
}

Status store_merge(Store *into, Store *from, Error *error) {
    Merge merge = {.into = into, .from = from, .error = error};
    Status status = merge_all(&merge);
    arena_free(&merge.arena);
    return status;
}
