#include "fuzzer/report/report.h"

#include "fuzzer/report/paths.h"
#include "fuzzer/report/writers.h"

#include <string.h>

const char *facts_title(Arena *arena, const Facts *facts) {
    return paths_shorten(arena, facts->finding.title);
}

const Target *facts_compiler(const Facts *facts) {
    if (facts->outcome.in_translator) return facts->target->translator;
    return facts->target->command ? facts->target : NULL;
}

const char *facts_build_options(Arena *arena, const Facts *facts) {
    return target_build_options(arena, facts->target, facts->c);
}

const char *facts_code_ending(const Facts *facts) {
    if (facts->code_before.size == 0 || facts->code_after.size == 0) return NULL;
    return memchr(facts->code_after.at, 0, facts->code_after.size) ? ".bc" : ".s";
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

const char *const report_file_names[REPORT_FILE_COUNT] = {
    "case.cl",  "repro.c", "repro.sh",  "kernel.cl", "piglit.cl", "bisect.sh",
    "before.s", "after.s", "before.bc", "after.bc",  "report.md",
};

static void add_text(Arena *arena, ReportFileList *files, const char *name, const char *text) {
    if (text) list_push(arena, files, (ReportFile){name, string_bytes(text)});
}

static void add_code(Arena *arena, ReportFileList *files, const char *stem, const char *ending, Bytes code) {
    if (string_equal(ending, ".s"))
        code = string_bytes(paths_shorten(arena, string_slice(arena, (const char *)code.at, code.size)));
    list_push(arena, files, (ReportFile){string_format(arena, "%s%s", stem, ending), code});
}

ReportFileList report_render(Arena *arena, const Facts *facts) {
    ReportFileList files = {0};
    add_text(arena, &files, "case.cl", facts->file);
    if (facts_compiler(facts)) {
        add_text(arena, &files, "repro.sh", repro_script(arena, facts));
        add_text(arena, &files, "kernel.cl", facts->kernel);
    } else {
        add_text(arena, &files, "repro.c", repro_program(arena, facts));
    }
    const char *no_piglit = NULL, *ending = facts_code_ending(facts);
    add_text(arena, &files, "piglit.cl", piglit_test(arena, facts, &no_piglit));
    if (verdict_is_failure(facts->finding.verdict)) add_text(arena, &files, "bisect.sh", bisect_script(arena, facts));
    if (ending) add_code(arena, &files, "before", ending, facts->code_before);
    if (ending) add_code(arena, &files, "after", ending, facts->code_after);
    add_text(arena, &files, "report.md", markdown_report(arena, facts, no_piglit));
    return files;
}
