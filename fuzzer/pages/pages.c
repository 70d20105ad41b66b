/* Reads the store and writes each page. */
#include "fuzzer/pages/pages.h"

#include "core/base/file.h"
#include "fuzzer/pages/overview.h"

static const struct {
    const char *name;
    const char *(*render)(const Overview *overview);
} pages[] = {{"junit.xml", page_junit}, {"summary.md", page_markdown}, {"index.html", page_html}};

static Status write_all(Arena *arena, Store *store, Error *error) {
    FindingRecords findings;
    RunRecords runs;
    TRY(store_findings(store, arena, &findings, error));
    TRY(store_runs(store, arena, &runs, error));
    Overview overview = overview_of(arena, findings, runs);
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        const char *path = path_join(arena, store_folder(store), pages[i].name);
        TRY(file_write(path, string_bytes(pages[i].render(&overview)), error));
    }
    return STATUS_OK;
}

Status pages_write(Store *store, Error *error) {
    Arena scratch = {0};
    Status status = write_all(&scratch, store, error);
    arena_free(&scratch);
    return status;
}
