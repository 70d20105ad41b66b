/* Writes a report's folder. report.md comes last, so a folder that has it is complete. */
#include "fuzzer/report/report.h"

#include "core/base/file.h"
#include "fuzzer/report/writers.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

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

const char *facts_build_options(Arena *arena, const Facts *facts) {
    return string_format(arena, "-cl-std=CL1.2%s%s", *facts->c->options ? " " : "", facts->c->options);
}

bool facts_is_output(const Facts *facts, size_t buffer) {
    const Buffer *given = &facts->c->buffers.at[buffer];
    const Allowed *allowed = &facts->check.allowed[buffer];
    const Bytes *results = facts->outcome.results;
    if (results && memcmp(results[buffer].at, given->data, allowed->size) != 0) return true;
    if (given->readonly) return false;
    bool has_data = false;
    for (size_t i = 0; i < allowed->size; i++) has_data |= given->data[i] != 0;
    return allowed_is_written(allowed) || !has_data || facts->c->buffers.count == 1;
}

const char *const report_file_names[REPORT_FILE_COUNT] = {"case.cl",   "repro.c",  "piglit.cl", "bisect.sh",
                                                          "before.ll", "after.ll", "report.md"};

ReportFileList report_render(Arena *arena, const Facts *facts) {
    const char *no_piglit = NULL, *piglit = piglit_test(arena, facts, &no_piglit);
    const char *texts[REPORT_FILE_COUNT] = {facts->file,
                                            repro_program(arena, facts),
                                            piglit,
                                            NULL,
                                            facts->ir_before,
                                            facts->ir_after,
                                            markdown_report(arena, facts, no_piglit)};
    ReportFileList files = {0};
    for (size_t i = 0; i < REPORT_FILE_COUNT; i++)
        if (texts[i]) list_push(arena, &files, (ReportFile){report_file_names[i], texts[i], string_bytes(texts[i])});
    return files;
}

Status report_write(Arena *arena, const ReportRequest *request, const char *folder, ReportSummary *out, Error *error) {
    Triage triage = {.runner = request->runner, .limits = request->limits};
    for (size_t i = 0; i < request->runners.count; i++)
        list_push(arena, &triage.targets, (Target *)runner_target(request->runners.at[i]));
    Finding finding = {.id = request->title,
                       .title = request->title,
                       .c = request->c,
                       .verdict = request->hangs ? VERDICT_HANG : VERDICT_OK,
                       .failures = request->failures,
                       .runs = request->runs};
    Facts facts;
    TRY(folder_make(folder, error));
    TRY(facts_gather(arena, &triage, &finding, &facts, error));
    *out = (ReportSummary){.outcome = facts.outcome,
                           .verdicts = NEW_ARRAY(arena, Verdict, triage.targets.count),
                           .disputed = facts.disputed,
                           .title = facts.finding.title};
    for (size_t i = 0, next = 0; i < triage.targets.count; i++)
        out->verdicts[i] =
            (triage.targets.at[i] == facts.target ? facts.outcome : facts.opinions.at[next++].outcome).verdict;
    TRY(report_discard(folder, error));
    ReportFileList files = report_render(arena, &facts);
    for (size_t i = 0; i < files.count; i++) {
        list_push(arena, &out->files, files.at[i].name);
        TRY(file_write(path_join(arena, folder, files.at[i].name), string_bytes(files.at[i].text), error));
    }
    return STATUS_OK;
}
