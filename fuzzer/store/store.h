/* A campaign's folder: the SQLite database, and the lock that keeps a second campaign out.
 * docs/campaigns.md describes both. One thread uses a store at a time. */
#pragma once

#include "fuzzer/store/records.h"

enum { STORE_SCHEMA_VERSION = 1 };

typedef struct Store Store;

typedef enum {
    STORE_VISIT,  /* an existing folder, in which a campaign may be running */
    STORE_OWN,    /* an existing folder, locked */
    STORE_CREATE, /* locked, and made if need be */
} StoreAccess;

/* The store lives in `arena`. */
Status store_open(Arena *arena, const char *folder, StoreAccess access, Store **out, Error *error);
/* NULL is fine. */
void store_close(Store *store);
const char *store_folder(const Store *store);
const char *store_finding_folder(Arena *arena, const char *folder, const char *id);
const char *store_corpus_folder(Arena *arena, const char *folder);
/* Makes a finding's folder, or removes the report from it, for a case that is about to be replaced. */
Status store_clear_finding_folder(const char *folder, Error *error);

/* The names of a corpus folder's entries, sorted. A missing folder has none. */
Status corpus_names(Arena *arena, const char *folder, StringList *out, Error *error);
/* Writes one case under its name, unless it is there. */
Status corpus_write(Arena *arena, const char *folder, const Case *c, const char **name, Error *error);
Status corpus_keep_only(Arena *arena, const char *folder, StringList kept, Error *error);

/* Between these two, changes land together or not at all. store_end() commits if `status` is good, and returns
 * the first failure. A change outside them is durable when its call returns. */
Status store_begin(Store *store, Error *error);
Status store_end(Store *store, Status status, Error *error);

/* The news first, then by state, device and age. */
Status store_findings(Store *store, Arena *arena, FindingRecords *out, Error *error);
Status store_save_finding(Store *store, const FindingRecord *finding, Error *error);
/* Its `known`, `link` and `marked`, unless a later mark is there. */
Status store_save_mark(Store *store, const FindingRecord *finding, Error *error);

/* How often one run met one finding. Counting by run is what lets a merge be repeated. */
typedef struct {
    const char *finding, *run;
    uint64_t count;
} Hits;
typedef LIST(Hits) HitsList;

Status store_hits(Store *store, Arena *arena, HitsList *out, Error *error);
/* A count never goes down. */
Status store_save_hits(Store *store, Hits hits, Error *error);

/* The oldest first. */
Status store_runs(Store *store, Arena *arena, RunRecords *out, Error *error);
/* Unless a later record of the same run is there. */
Status store_save_run(Store *store, const RunRecord *run, Error *error);

/* A failure that no run has had the time to reduce. */
typedef struct {
    const char *target, *source;
} Pending;
typedef LIST(Pending) PendingList;

/* The smallest first. */
Status store_pending(Store *store, Arena *arena, PendingList *out, Error *error);
Status store_add_pending(Store *store, Pending pending, Error *error);
Status store_clear_pending(Store *store, const char *target, Error *error);

/* Adds all that `from` knows. Doing so again changes nothing. */
Status store_merge(Store *into, Store *from, Error *error);
