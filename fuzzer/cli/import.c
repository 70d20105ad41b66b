/* cldiverge import: bare kernels, piglit program tests and Oclgrind .sim files to cases that need no other file. */
#include "core/base/file.h"
#include "core/base/map.h"
#include "core/base/random.h"
#include "core/case/lines.h"
#include "core/case/piglit.h"
#include "core/case/read.h"
#include "core/case/sim.h"
#include "core/check/infer.h"
#include "core/check/piglit_nan.h"
#include "fuzzer/cli/command.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *folder;
} Settings;

typedef struct {
    const char *reason;
    size_t count;
} Tally;

typedef struct {
    const Invocation *invocation;
    const char *folder;
    Arena *arena;     /* freed after each input */
    const char *path; /* of the input */
    Error error;
    Map names;     /* hashes of the paths written in this run */
    Map simulated; /* the files that a .sim file runs, by file_identity() */
    LIST(Tally) skipped;
    size_t written, unreadable;
    bool cannot_write;
} Import;

static uint64_t file_identity(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 ? hash_mix(file.st_dev, file.st_ino) : 0;
}

static void skip(Import *import, const char *reason, const char *detail) {
    const Invocation *invocation = import->invocation;
    reason = printable(invocation->arena, reason);
    detail = printable(import->arena, detail);
    if (invocation->json)
        cli_print_json(json_pack("{s:s, s:s, s:s}", "input", printable(import->arena, import->path), "skipped", reason,
                                 "detail", detail));
    else
        (void)fprintf(stderr, "skipped %s\n", detail);
    size_t i = 0;
    while (i < import->skipped.count && !string_equal(import->skipped.at[i].reason, reason)) i++;
    if (i == import->skipped.count) list_push(invocation->arena, &import->skipped, (Tally){reason, 0});
    import->skipped.at[i].count++;
}

static Check checked(const Import *import, const Case *c) {
    Check check = {0};
    check_case(import->arena, c, &(CheckOptions){.limits = import->invocation->read.limits}, &check);
    return check;
}

static void skip_unsupported(Import *import, const Case *c) {
    const char *reason =
        string_format(import->arena, "%s: %s", check_verdict_name(checked(import, c).verdict), c->unsupported);
    skip(import, reason,
         string_format(import->arena, "%s:%u: %s", c->path ? c->path : import->path, c->unsupported_line, reason));
}

/* The input's name without its ending, and the part, in characters that need no quoting. */
static const char *output_stem(const Import *import, const char *part) {
    enum { LONGEST_STEM = 120 };
    const char *name = path_name(import->path), *dot = strrchr(name, '.');
    const char *wanted = string_format(import->arena, "%.*s-%s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name,
                                       part ? part : "");
    Text stem = {.arena = import->arena};
    bool gap = false;
    for (const char *at = wanted; *at && stem.size < LONGEST_STEM; at++) {
        bool kept = isalnum((unsigned char)*at) || *at == '_' || (unsigned char)*at >= 0x80;
        if (kept) text_format(&stem, "%s%c", gap && stem.size > 0 ? "-" : "", *at);
        gap = !kept;
    }
    return stem.size > 0 ? printable(import->arena, text_string(&stem)) : "case";
}

/* A file that holds anything else is never replaced: it may be an input, or a case that was edited since. */
static const char *output_path(Import *import, const char *part, const char *text) {
    const char *stem = path_join(import->arena, import->folder, output_stem(import, part));
    const char *path = string_format(import->arena, "%s.cl", stem);
    for (unsigned n = 2;; path = string_format(import->arena, "%s-%u.cl", stem, n++)) {
        if (map_find(&import->names, hash_string(path))) continue;
        if (!file_exists(path) || file_holds(path, string_bytes(text))) break;
    }
    map_add(import->invocation->arena, &import->names, hash_string(path));
    return path;
}

static Status write_case(Import *import, const char *part, const char *text) {
    const char *path = output_path(import, part, text), *shown = printable(import->arena, path);
    Status status = folder_make(import->folder, &import->error);
    if (status == STATUS_OK)
        status = output_write(&import->invocation->output, path, string_bytes(text), &import->error);
    import->cannot_write = status != STATUS_OK;
    TRY(status);
    import->written++;
    if (import->invocation->json)
        cli_print_json(json_pack("{s:s, s:s}", "input", printable(import->arena, import->path), "case", shown));
    else
        printf("%s\n", shown);
    return STATUS_OK;
}

/* The user's own text, with its comments and macros, wherever it can stand alone under new //@ lines. */
static const char *case_text(Arena *arena, const Case *c) {
    Lines lines = {0};
    bool keeps_source = c->source && c->source_portable &&
                        lines_find(arena, "", c->source, &lines, NULL) == STATUS_OK && lines.directives.count == 0;
    return keeps_source ? string_format(arena, "%s%s", case_print_directives(arena, c), c->source)
                        : case_print(arena, c);
}

static Status import_piglit_test(Import *import, const PiglitTest *test) {
    Check check = checked(import, test->c);
    if (check.verdict == CHECK_DEFINED) piglit_drop_wrong_nans(import->arena, test->c, &check);
    return write_case(import, test->name, case_print(import->arena, test->c));
}

static Status import_piglit(Import *import, Bytes contents) {
    PiglitTests tests = {0};
    TRY(piglit_read(import->arena, import->path, contents, &import->invocation->read, &tests, &import->error));
    if (tests.count == 0)
        skip(import, "it has no [test]", string_format(import->arena, "%s: it has no [test]", import->path));
    for (size_t i = 0; i < tests.count; i++) {
        const PiglitTest *test = &tests.at[i];
        if (!test->c)
            skip(import, test->skipped,
                 string_format(import->arena, "%s:%u: %s", import->path, test->line, test->skipped));
        else if (test->c->unsupported)
            skip_unsupported(import, test->c);
        else
            TRY(import_piglit_test(import, test));
    }
    return STATUS_OK;
}

static Status import_sim(Import *import, Bytes contents) {
    Case *c = NULL;
    TRY(sim_read(import->arena, import->path, contents, &import->invocation->read, &c, &import->error));
    map_add(import->invocation->arena, &import->simulated, file_identity(c->path));
    if (!c->unsupported) return write_case(import, NULL, case_text(import->arena, c));
    skip_unsupported(import, c);
    return STATUS_OK;
}

/* Once written, the guess is a launch like any other, so the file says what it is worth. */
static Status import_guess(Import *import, const Case *c, const char *part) {
    Check check = checked(import, c);
    const char *note = "// The launch is a guess.\n";
    if (check.verdict != CHECK_DEFINED) {
        const char *doubt = string_format(import->arena, "%s under every launch that was guessed (%s)",
                                          check_verdict_name(check.verdict), check.problem.kind);
        note = string_format(import->arena, "// Edit the launch: the kernel is %s.\n", doubt);
        (void)fprintf(stderr, "%s: %s is %s; edit its launch\n", printable(import->arena, import->path),
                      printable(import->arena, c->launches.at[0].kernel), doubt);
    }
    return write_case(import, part, string_format(import->arena, "%s%s", note, case_text(import->arena, c)));
}

/* A case for each kernel, so that one that cannot run does not keep the others from being seeds. */
static Status import_bare(Import *import, const Case *bare) {
    StringList wanted = import->invocation->kernels;
    LIST(const Function *) kernels = {0};
    for (size_t i = 0; i < bare->program->functions.count; i++)
        if (bare->program->functions.at[i]->is_kernel &&
            (!wanted.count || strings_contain(wanted, bare->program->functions.at[i]->name)))
            list_push(import->arena, &kernels, bare->program->functions.at[i]);
    for (size_t i = 0; i < bare->left_out.count; i++) {
        const UnsupportedKernel *kernel = &bare->left_out.at[i];
        skip(import, "one of its kernels is unsupported",
             string_format(import->arena, "%s: unsupported: %s, line %u: %s", import->path, kernel->name, kernel->line,
                           kernel->construct));
    }
    const char *lack = wanted.count ? "it has no kernel that --kernel names" : "it has no kernel";
    if (kernels.count == 0) skip(import, lack, string_format(import->arena, "%s: %s", import->path, lack));
    for (size_t i = 0; i < kernels.count; i++) {
        Case c = *bare;
        const char *name = kernels.at[i]->name;
        Inference inference;
        TRY(infer_launches(import->arena, &c, (StringList){&name, 1, 1},
                           &(CheckOptions){.limits = import->invocation->read.limits}, &inference, &import->error));
        (void)fputs(inference_describe(import->arena, &c, &inference), stderr);
        TRY(import_guess(import, &c, kernels.count > 1 ? name : NULL));
    }
    return STATUS_OK;
}

static Status import_file(void *context) {
    Import *import = context;
    const ReadOptions *options = &import->invocation->read;
    Bytes contents = {0};
    TRY(case_read_file(import->arena, import->path, &options->limits, &contents, &import->error));
    if (strcasecmp(strrchr(import->path, '.') ? strrchr(import->path, '.') : "", ".sim") == 0)
        return import_sim(import, contents);
    if (piglit_recognise(contents)) return import_piglit(import, contents);
    Case *c = NULL;
    TRY(case_parse(import->arena, import->path, contents, options, &c, &import->error));
    if (c->unsupported)
        skip_unsupported(import, c);
    else if (c->launches.count == 0)
        return import_bare(import, c);
    else
        return write_case(import, NULL, c->source_portable ? c->source : case_print(import->arena, c));
    return STATUS_OK;
}

static bool import_path(Import *import, const char *path) {
    Arena arena = {0};
    import->arena = &arena;
    import->path = path;
    Status status = arena_try(import_file, import, &import->error);
    if (status != STATUS_OK && !import->cannot_write) {
        import->unreadable++;
        skip(import, status == STATUS_LIMIT ? "it is past a limit" : "it has errors, or cannot be read",
             import->error.text);
    }
    arena_free(&arena);
    import->arena = NULL;
    return status == STATUS_OK;
}

/* The .sim files come first, since the programs that they run need no guessed launch. */
static Status import_folder(Import *import, const char *folder) {
    StringList paths = {0};
    TRY(folder_list(import->invocation->arena, folder, ".sim", true, &paths, &import->error));
    TRY(folder_list(import->invocation->arena, folder, ".cl", true, &paths, &import->error));
    if (paths.count == 0)
        return fail(&import->error, STATUS_INVALID, "%s: the folder holds no .cl or .sim file", folder);
    for (size_t i = 0; i < paths.count && !import->cannot_write; i++)
        if (!map_find(&import->simulated, file_identity(paths.at[i]))) import_path(import, paths.at[i]);
    return STATUS_OK;
}

static void print_summary(const Import *import) {
    size_t skipped = 0;
    for (size_t i = 0; i < import->skipped.count; i++) skipped += import->skipped.at[i].count;
    if (import->invocation->json) {
        cli_print_json(
            json_pack("{s:I, s:I}", "imported", (json_int_t)import->written, "not_imported", (json_int_t)skipped));
        return;
    }
    printf("%zu case%s written, %zu skipped\n", import->written, import->written == 1 ? "" : "s", skipped);
    for (size_t i = 0; i < import->skipped.count; i++)
        printf("%6zu  %s\n", import->skipped.at[i].count, import->skipped.at[i].reason);
}

static ExitStatus run_import(const Invocation *invocation) {
    const Settings *settings = invocation->settings;
    Import import = {.invocation = invocation, .folder = settings->folder};
    bool named_file_failed = false;
    for (size_t i = 0; i < invocation->operands.count; i++) {
        const char *path = invocation->operands.at[i];
        if (!file_is_folder(path))
            named_file_failed |= !import_path(&import, path);
        else if (import_folder(&import, path) != STATUS_OK)
            return cli_error("%s", import.error.text);
        if (import.cannot_write) return cli_error("%s", import.error.text);
    }
    print_summary(&import);
    if (named_file_failed || (import.written == 0 && import.unreadable > 0)) return EXIT_USAGE;
    return import.written > 0 ? EXIT_CLEAN : EXIT_NOT_COMPARABLE;
}

static const Flag flags[] = {
    {"output", 'o', FLAG_STRING, offsetof(Settings, folder), "DIR", "where the cases go", true},
    {0},
};

const Command command_import = {
    .name = "import",
    .operands = "FILE|DIR...",
    .summary = "make cases from bare kernels, piglit program tests and Oclgrind .sim files",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .takes = TAKES_JSON | TAKES_CASES | TAKES_OWN,
    .flags = flags,
    .settings_size = sizeof(Settings),
    .run = run_import,
};
