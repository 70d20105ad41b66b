/* A piglit file to cases. The source is parsed once, and each test gets a copy of the part that its kernel uses. */
#include "core/case/piglit.h"

#include "core/base/file.h"
#include "core/case/encoding.h"
#include "core/case/number.h"
#include "core/case/piglit/argument.h"
#include "core/case/piglit/sections.h"
#include "core/lang/parse.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const char *path, *text;
    ReadOptions options;
    Sections sections;
    Case shared; /* the options, and the program if it supports every test's kernel */
} Reader;

static const char *setting(const Reader *reader, const Section *test, const char *key) {
    return piglit_setting(&reader->sections, test, key);
}

static bool is_set(const Reader *reader, const Section *test, const char *key) {
    const char *value = setting(reader, test, key);
    return value && (string_equal(value, "true") || string_equal(value, "1"));
}

/* As 10, 12 or 20. */
static long oldest_version(const Reader *reader, const Section *test) {
    const char *oldest = setting(reader, test, "clc_version_min");
    return oldest ? strtol(oldest, NULL, 10) : 0;
}

static const char *why_out_of_scope(const Reader *reader, const Section *test) {
    const char *newest = setting(reader, test, "clc_version_max");
    long oldest = oldest_version(reader, test);
    if (oldest > 12 && oldest > oldest_version(reader, &reader->sections.config))
        return "it needs OpenCL C 2.0 or later, and the rest of its file does not";
    if (newest && strtol(newest, NULL, 10) < 12) return "it needs an OpenCL C older than 1.2";
    if (setting(reader, test, "device_regex") || setting(reader, test, "platform_regex"))
        return "it is for one vendor's devices";
    return NULL;
}

static const char *why_no_case(const Reader *reader, const Section *test) {
    if (is_set(reader, test, "expect_build_fail")) return "it expects the build to fail";
    if (is_set(reader, test, "expect_test_fail")) return "it expects its own outputs to be wrong";
    if (setting(reader, test, "program_source_file") || setting(reader, test, "program_binary_file"))
        return "its program is in another file";
    return setting(reader, test, "kernel_name") ? NULL : "it has no kernel_name";
}

/* Gives `c` its program, or says what is unsupported. */
static Status parse_kernels(const Reader *reader, StringList kernels, Case *c, Error *error) {
    Source source = {.path = reader->path,
                     .text = reader->text,
                     .include_folders = reader->options.include_folders,
                     .defines = reader->options.defines,
                     .kernels = kernels,
                     .language = case_language(&reader->shared),
                     .single_precision_constants = reader->options.single_precision_constants,
                     .limits = reader->options.limits};
    Parsed parsed = {0};
    Status status = parse_source(reader->arena, &source, &parsed, error);
    c->program = status == STATUS_OK ? parsed.program : NULL;
    c->headers = parsed.headers;
    if (status != STATUS_UNSUPPORTED) return status;
    c->unsupported = string_copy(reader->arena, error->text);
    c->unsupported_line = parsed.unsupported_line;
    c->fault = parsed.fault;
    return STATUS_OK;
}

static Status parse_shared(Reader *reader, Error *error) {
    StringList kernels = {0};
    for (size_t i = 0; i < reader->sections.tests.count; i++) {
        const Section *test = &reader->sections.tests.at[i];
        if (!why_out_of_scope(reader, test) && !why_no_case(reader, test))
            list_push(reader->arena, &kernels, setting(reader, test, "kernel_name"));
    }
    if (kernels.count == 0) return STATUS_OK;
    const char *options = setting(reader, &reader->sections.config, "build_options");
    if (!options) options = "";
    long oldest = oldest_version(reader, &reader->sections.config);
    if (oldest >= 20 && !strstr(options, "-cl-std"))
        options = string_format(reader->arena, "-cl-std=CL%d.0 %s", oldest >= 30 ? 3 : 2, options);
    Status status = case_set_options(reader->arena, &reader->shared, options, &reader->options, error);
    if (status != STATUS_OK) return fail(error, status, "%s:1: build_options: %s", reader->path, error->text);
    if (case_has_option(&reader->shared, "-cl-fast-relaxed-math")) {
        reader->options.defines.capacity = reader->options.defines.count; /* the caller's list must not grow */
        list_push(reader->arena, &reader->options.defines, "__FAST_RELAXED_MATH__=1");
    }
    return parse_kernels(reader, kernels, &reader->shared, error);
}

static bool drop_uncalled_functions(Program *program, const Function *kernel) {
    size_t before = program->functions.count;
    for (size_t i = before; i-- > 0;)
        if (program->functions.at[i] != kernel && program->functions.at[i]->calls == 0)
            list_remove(&program->functions, i);
    return program->functions.count < before;
}

static bool drop_unused_globals(Program *program) {
    size_t before = program->globals.count;
    for (size_t i = before; i-- > 0;)
        if (program->globals.at[i]->var->uses == 0) list_remove(&program->globals, i);
    return program->globals.count < before;
}

static Status keep_only_kernel(Arena *arena, Program *program, const Function *kernel, Error *error) {
    while (drop_uncalled_functions(program, kernel) || drop_unused_globals(program))
        TRY(program_resolve(arena, program, error));
    return STATUS_OK;
}

static Status read_program(const Reader *reader, const char *name, TestLaunch *test, Error *error) {
    Case *c = test->c;
    if (reader->shared.program)
        c->program = program_clone(reader->arena, reader->shared.program);
    else
        TRY(parse_kernels(reader, (StringList){.at = &name, .count = 1}, c, error));
    if (!c->program) return STATUS_OK;
    test->kernel = program_function(c->program, name);
    if (!test->kernel) return fail(error, STATUS_INVALID, "there is no kernel %s", name);
    return keep_only_kernel(reader->arena, c->program, test->kernel, error);
}

/* Sizes are three numbers, of which `dimensions` count. */
static Status read_sizes(const Reader *reader, const Section *test, const char *key, unsigned dimensions,
                         size_t sizes[3], Error *error) {
    const char *value = setting(reader, test, key);
    if (!value) return STATUS_OK;
    StringList words = string_split(reader->arena, value, " \t");
    for (unsigned i = 0; i < dimensions; i++) {
        uint64_t size = 0;
        if (i >= words.count || *words.at[i] == '-' ||
            number_parse(words.at[i], SCALAR_ULONG, &size, NULL) != STATUS_OK)
            return fail(error, STATUS_INVALID, "%s: '%s' does not give %u sizes", key, value, dimensions);
        sizes[i] = size;
    }
    return STATUS_OK;
}

static Status read_geometry(const Reader *reader, const Section *test, Launch *launch, Error *error) {
    size_t dimensions[3] = {1};
    TRY(read_sizes(reader, test, "dimensions", 1, dimensions, error));
    if (dimensions[0] < 1 || dimensions[0] > 3) return fail(error, STATUS_INVALID, "dimensions must be 1, 2 or 3");
    launch->dimensions = (unsigned)dimensions[0];
    const char *local = setting(reader, test, "local_size"), *offset = setting(reader, test, "global_offset");
    launch->driver_picks_local = !local || string_equal(local, "NULL") || string_equal(local, "null");
    if (!launch->driver_picks_local)
        TRY(read_sizes(reader, test, "local_size", launch->dimensions, launch->local, error));
    if (offset && !string_equal(offset, "NULL") && !string_equal(offset, "null"))
        TRY(read_sizes(reader, test, "global_offset", launch->dimensions, launch->offset, error));
    return read_sizes(reader, test, "global_size", launch->dimensions, launch->global, error);
}

static Status read_arguments(const Section *section, TestLaunch *test, Error *error) {
    for (size_t i = 0; i < section->settings.count; i++) {
        const Setting *line = &section->settings.at[i];
        bool output = string_equal(line->key, "arg_out");
        if (!output && !string_equal(line->key, "arg_in")) continue;
        Status status = piglit_argument(test, output, line->value, line->line, error);
        if (status != STATUS_OK) return fail(error, status, "line %u: %s", line->line, error->text);
    }
    for (size_t i = 0; i < test->given.count; i++)
        if (!test->given.at[i]) return fail(error, STATUS_INVALID, "argument %zu is not given", i);
    return STATUS_OK;
}

static Status read_case(const Reader *reader, const Section *section, PiglitTest *out, Error *error) {
    Arena *arena = reader->arena;
    Case *c = NEW(arena, Case);
    *c = (Case){.path = reader->path, .options = reader->shared.options, .headers = reader->shared.headers};
    c->comment = string_format(arena, "// From piglit's %s: %s", path_name(reader->path), out->name);
    TestLaunch test = {.arena = arena, .c = c, .bytes_left = reader->options.limits.buffer_bytes};
    test.launch = (Launch){.kernel = setting(reader, section, "kernel_name"),
                           .global = {1, 1, 1},
                           .local = {1, 1, 1},
                           .line = section->line};
    TRY(read_program(reader, test.launch.kernel, &test, error));
    TRY(read_geometry(reader, section, &test.launch, error));
    TRY(read_arguments(section, &test, error));
    list_push(arena, &c->launches, test.launch);
    TRY(case_resolve(arena, c, error));
    out->c = c;
    return STATUS_OK;
}

static PiglitTest read_test(const Reader *reader, const Section *section) {
    const char *name = setting(reader, section, "name");
    PiglitTest test = {.name = name ? name : "unnamed", .line = section->line};
    test.skipped = why_out_of_scope(reader, section);
    test.out_of_scope = test.skipped != NULL;
    if (!test.skipped) test.skipped = why_no_case(reader, section);
    Error error;
    if (!test.skipped && read_case(reader, section, &test, &error) != STATUS_OK)
        test.skipped = string_copy(reader->arena, error.text);
    return test;
}

Status piglit_read(Arena *arena, const char *path, Bytes contents, const ReadOptions *options, PiglitTests *out,
                   Error *error) {
    Error unheard;
    if (!error) error = &unheard;
    Reader reader = {.arena = arena, .path = string_copy(arena, path)};
    reader.options = options ? *options : (ReadOptions){.limits = DEFAULT_LIMITS};
    reader.shared = (Case){.path = reader.path, .options = ""};
    TRY(text_decode(arena, path, contents, &reader.text, error));
    TRY(piglit_sections(arena, path, reader.text, &reader.sections, error));
    TRY(parse_shared(&reader, error));
    *out = (PiglitTests){0};
    for (size_t i = 0; i < reader.sections.tests.count; i++)
        list_push(arena, out, read_test(&reader, &reader.sections.tests.at[i]));
    return STATUS_OK;
}
