/* Writes a report's folder. report.md comes last, so a folder that has it is complete. */
#include "fuzzer/report/report.h"

#include "core/base/file.h"
#include "fuzzer/report/writers.h"

#include <errno.h>
#include <stdio.h>

static Status remove_file(Arena *arena, const char *folder, const char *name, Error *error) {
    const char *path = path_join(arena, folder, name);
    return remove(path) == 0 || errno == ENOENT ? STATUS_OK : fail_errno(error, "cannot remove %s", path);
}

Status report_discard(const char *folder, Error *error) {
    static const char *const names[] = {"report.md", "repro.c", "piglit.cl"};
    Arena scratch = {0};
    Status status = STATUS_OK;
    for (size_t i = 0; i < COUNT_OF(names) && status == STATUS_OK; i++)
        status = remove_file(&scratch, folder, names[i], error);
    arena_free(&scratch);
    return status;
}

static Status write_file(Arena *arena, const char *folder, const char *name, const char *text, ReportSummary *summary,
                         Error *error) {
    if (!text) return STATUS_OK;
    list_push(arena, &summary->files, name);
    return file_write(path_join(arena, folder, name), string_bytes(text), error);
}

Status report_write(Arena *arena, const ReportRequest *request, const char *folder, ReportSummary *out, Error *error) {
    Facts facts;
    TRY(folder_make(folder, error));
    TRY(facts_gather(arena, request, &facts, error));
    *out = (ReportSummary){.outcome = facts.outcome,
                           .verdicts = NEW_ARRAY(arena, Verdict, facts.opinions.count),
                           .disputed = facts.disputed,
                           .title = facts.title};
    for (size_t i = 0; i < facts.opinions.count; i++) out->verdicts[i] = facts.opinions.at[i].outcome.verdict;

    const char *no_piglit = NULL;
    TRY(report_discard(folder, error));
    TRY(write_file(arena, folder, "case.cl", facts.file, out, error));
    TRY(write_file(arena, folder, "repro.c", repro_program(arena, &facts), out, error));
    TRY(write_file(arena, folder, "piglit.cl", piglit_test(arena, &facts, &no_piglit), out, error));
    return write_file(arena, folder, "report.md", markdown_report(arena, &facts, no_piglit), out, error);
}
