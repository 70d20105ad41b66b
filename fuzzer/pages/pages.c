/* Reads the store and writes each page. */
#include "fuzzer/pages/pages.h"

#include "fuzzer/pages/overview.h"

static const struct {
    const char *name;
    const char *(*render)(const Overview *overview);
} pages[] = {{"junit.xml", page_junit}, {"summary.md", page_markdown}, {"index.html", page_html}};

Status pages_check(Store *store, Error *error) {
    for (size_t i = 0; i < COUNT_OF(pages); i++) TRY(store_check_name(store, pages[i].name, error));
    return STATUS_OK;
}

/* A file that the user has put in a page's place during a run stays, and stops the next run at its start. */
static Status write_all(Arena *arena, Store *store, Error *error) {
    FindingRecords findings;
    RunRecords runs;
    TRY(store_findings(store, arena, &findings, error));
    TRY(store_runs(store, arena, &runs, error));
    Overview overview = overview_of(arena, findings, runs);
    FileChange change = {.subfolder = ""};
    for (size_t i = 0; i < COUNT_OF(pages); i++)
        list_push(arena, &change.files, (StoreFile){pages[i].name, string_bytes(pages[i].render(&overview))});
    return store_change_files(store, arena, &change, NULL, error);
}

Status pages_write(Store *store, Error *error) {
    Arena scratch = {0};
    Status status = write_all(&scratch, store, error);
    arena_free(&scratch);
    return status;
}
