/* A campaign's folder: the SQLite database, the files that it has a record of, and the lock that keeps a second
 * campaign out. docs/campaigns.md describes them. One thread uses a store at a time. */
#pragma once

#include "fuzzer/store/records.h"

enum { STORE_SCHEMA_VERSION = 2 };

typedef struct Store Store;

typedef enum {
    STORE_READ,   /* an existing folder, in which a campaign may be running; nothing in it changes */
    STORE_VISIT,  /* the same, for small changes */
    STORE_OWN,    /* an existing folder, locked */
    STORE_CREATE, /* locked, and made if need be */
} StoreAccess;

/* The store lives in `arena`. A damaged one is an error, and is left as it is. */
Status store_open(Arena *arena, const char *folder, StoreAccess access, Store **out, Error *error);
/* NULL is fine. */
void store_close(Store *store);
/* Makes the folder and claims its names, or else checks that its store is sound. It takes no lock. */
Status store_prepare(const char *folder, Error *error);
const char *store_folder(const Store *store);
const char *store_finding_folder(Arena *arena, const char *folder, const char *id);
const char *store_corpus_folder(Arena *arena, const char *folder);

/* Files. The store replaces or deletes one only if its record shows that it wrote just these contents there. Any other
 * file is the user's, and stays as it is. None of these may be called between store_begin() and store_end(). */

typedef struct {
    const char *name; /* within its subfolder */
    Bytes contents;
} StoreFile;
typedef LIST(StoreFile) StoreFiles;

typedef struct {
    const char *subfolder; /* "findings/ID", or "" for the folder itself */
    StoreFiles files;      /* to write, in this order */
    bool deletes_others;   /* of the store's own files in the subfolder, all but `files` and `kept` go */
    StringList kept;
} FileChange;

/* Unless `left_alone` is NULL, it gets the path of each file of the user's that was in the way. */
Status store_change_files(Store *store, Arena *arena, const FileChange *change, StringList *left_alone, Error *error);
/* An error if a file of the user's has this name, such as "index.html". */
Status store_check_name(Store *store, const char *name, Error *error);
/* The names of the store's own files in a subfolder, the oldest first. */
Status store_file_names(Store *store, Arena *arena, const char *subfolder, StringList *out, Error *error);
const char *store_finding_subfolder(Arena *arena, const char *id);
/* A case as a file that is named after the hash of its text. */
StoreFile store_case_file(Arena *arena, const char *text);

/* Writes the related cases of a finding into its folder, and leaves the rest of that alone. */
Status store_write_related(Store *store, const FindingRecord *finding, Error *error);

/* Between these two, changes land together or not at all. store_end() commits if `status` is good, and returns
 * the first failure. A change outside them is durable when its call returns. */
Status store_begin(Store *store, Error *error);
Status store_end(Store *store, Status status, Error *error);

/* In the order of finding_records_sort(). */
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
