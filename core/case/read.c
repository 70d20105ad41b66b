/* A file to a case: decode the text, read the //@ lines, parse the program, and hold the launches against it. */
#include "core/case/read.h"
#include "core/base/file.h"
#include "core/case/dialect.h"
#include "core/case/directive.h"
#include "core/case/encoding.h"
#include "core/case/launch.h"
#include "core/case/lines.h"
#include "core/case/link.h"
#include "core/lang/parse.h"

#include <inttypes.h>
#include <string.h>

Status error_at_line(Status status, const char *path, uint32_t line, Error *error) {
    return status == STATUS_OK ? status : fail(error, status, "%s:%u: %s", path, line, error->text);
}

Status error_in_text(Status status, const char *path, const char *text, uint32_t line, Error *error) {
    if (status == STATUS_OK) return status;
    for (uint32_t at = 1; at < line && strchr(text, '\n'); at++) text = strchr(text, '\n') + 1;
    if (memmem(text, strcspn(text, "\n"), UNDECODED, strlen(UNDECODED)))
        fail(error, status, "%s\n" UNDECODED_ADVICE, error->text);
    return error_at_line(status, path, line, error);
}

static Status read_version(Scanner *scanner) {
    size_t version = 0;
    TRY(scan_size(scanner, "the format's version", &version));
    if (version == 0 || version > CASE_FORMAT_VERSION)
        return fail(scanner->error, STATUS_INVALID,
                    "the case has format version %zu, but this cldiverge reads version %d", version,
                    CASE_FORMAT_VERSION);
    return scan_end(scanner);
}

/* Several lines add up. */
static Status read_options(Reading *reading, const Scanner *scanner) {
    const char *comment = strstr(scanner->at, " //");
    int size = (int)(comment ? (size_t)(comment - scanner->at) : strlen(scanner->at));
    const char *text = string_format(scanner->arena, "%s %.*s", reading->c->options, size, scanner->at);
    return case_set_options(scanner->arena, reading->c, text, &reading->options, scanner->error);
}

static Status read_directive(Arena *arena, Reading *reading, const Directive *directive, Error *error) {
    Scanner scanner = {arena, directive->rest, error};
    reading->line = directive->line;
    scan_mark(&scanner, ':');
    switch (directive->kind) {
    case DIRECTIVE_CASE: return read_version(&scanner);
    case DIRECTIVE_ORIGIN: reading->c->origin = directive->rest; return STATUS_OK;
    case DIRECTIVE_INLINED: list_push(arena, &reading->c->headers, directive->rest); return STATUS_OK;
    case DIRECTIVE_OPTIONS: return read_options(reading, &scanner);
    case DIRECTIVE_BUFFER: return directive_buffer(reading, &scanner, BUFFER_OBJECT);
    case DIRECTIVE_HOST: return directive_buffer(reading, &scanner, BUFFER_HOST);
    case DIRECTIVE_SVM: return directive_buffer(reading, &scanner, BUFFER_SVM);
    case DIRECTIVE_LINK: return directive_link(reading, &scanner);
    case DIRECTIVE_IMAGE: return directive_image(reading, &scanner);
    case DIRECTIVE_RUN: return directive_run(reading, &scanner);
    case DIRECTIVE_EXPECT: return directive_expect(reading, &scanner);
    case DIRECTIVE_UNKNOWN: break;
    default: return directive_command(reading, &scanner, (CommandKind)(directive->kind - DIRECTIVE_RUN));
    }
    if (!*directive->word) return scan_expected(&scanner, "a directive such as 'buffer' or 'run'");
    return scan_unknown(&scanner, "directive", directive->word, directive_words());
}

/* The version comes first, since a newer file may have lines that we do not know; then a mistyped line, since it
 * may declare what others use. */
typedef enum { ROUND_VERSION, ROUND_MISTYPED, ROUND_MEMORY, ROUND_USES, ROUND_AFTER_PARSING } Round;

static Round round_of(DirectiveKind kind) {
    if (kind == DIRECTIVE_CASE) return ROUND_VERSION;
    if (kind == DIRECTIVE_UNKNOWN) return ROUND_MISTYPED;
    if (kind == DIRECTIVE_LINK) return ROUND_AFTER_PARSING;
    return kind >= DIRECTIVE_RUN || kind == DIRECTIVE_EXPECT ? ROUND_USES : ROUND_MEMORY;
}

static Status read_round(Arena *arena, Reading *reading, const Lines *lines, Round round, const char *path,
                         Error *error) {
    for (size_t i = 0; i < lines->directives.count; i++) {
        const Directive *directive = &lines->directives.at[i];
        if (round_of(directive->kind) == round)
            TRY(error_in_text(read_directive(arena, reading, directive, error), path, reading->c->source,
                              directive->line, error));
    }
    return STATUS_OK;
}

static Status read_directives(Arena *arena, Reading *reading, const Lines *lines, const char *path, Error *error) {
    Case *c = reading->c;
    c->comment = lines->comment;
    for (Round round = 0; round <= ROUND_USES; round++) TRY(read_round(arena, reading, lines, round, path, error));
    if (c->buffers.count > 0 && !case_has_work(c))
        return fail(error, STATUS_INVALID, "%s:%u: there are buffers, but no '//@ run KERNEL(ARGUMENTS) global N' line",
                    path, reading->line);
    commands_drop_if_plain(c);
    uint32_t line = reading->line;
    Status status = commands_validate(arena, c, &line, error);
    return error_at_line(status, path, line, error);
}

Status case_read_program(Arena *arena, Case *c, const char *path, const ReadOptions *options, Error *error) {
    Source source = {.path = path,
                     .text = c->source,
                     .include_folders = options->include_folders,
                     .limits = options->limits,
                     .language = case_language(c),
                     .single_precision_constants = options->single_precision_constants};
    for (size_t i = 0; i < options->defines.count; i++) list_push(arena, &source.defines, options->defines.at[i]);
    if (case_has_option(c, "-cl-fast-relaxed-math")) list_push(arena, &source.defines, "__FAST_RELAXED_MATH__=1");
    for (size_t i = 0; i < c->launches.count; i++) list_push(arena, &source.kernels, c->launches.at[i].kernel);
    Parsed parsed = {0};
    Status status = dialect_parse(arena, c, source, &parsed, error);
    if (status != STATUS_OK && status != STATUS_UNSUPPORTED) return status;
    c->program = parsed.program;
    c->left_out = parsed.left_out;
    if (status == STATUS_UNSUPPORTED) {
        c->unsupported = string_copy(arena, error->text);
        c->unsupported_line = parsed.unsupported_line;
        c->fault = parsed.fault;
    }
    for (size_t i = 0; i < parsed.headers.count; i++)
        if (!strings_contain(c->headers, parsed.headers.at[i])) list_push(arena, &c->headers, parsed.headers.at[i]);
    c->source_extended = parsed.uses_extensions;
    c->source_warning = parsed.warning;
    c->why_not_portable = options->defines.count > 0            ? "it is built with -D"
                          : options->single_precision_constants ? "it is built with -cl-single-precision-constant"
                                                                : parsed.why_not_portable;
    c->source_portable = !c->why_not_portable;
    return STATUS_OK;
}

Status buffer_reserve(Arena *arena, Buffer *buffer, uint64_t *memory, const Limits *limits, Error *error) {
    if (buffer->count == 0) return fail(error, STATUS_INVALID, "%s needs at least one element", buffer->name);
    if (buffer->count > (limits->buffer_bytes - *memory) / scalar_size(buffer->scalar))
        return fail(error, STATUS_LIMIT, "with %s the buffers take more than %" PRIu64 " bytes; see --max-buffer-bytes",
                    buffer->name, limits->buffer_bytes);
    *memory += buffer_size(buffer);
    buffer->data = arena_alloc(arena, buffer_size(buffer), 1);
    return STATUS_OK;
}

Status launch_within_limits(const Launch *launch, const Limits *limits, Error *error) {
    uint64_t items = 1;
    for (unsigned d = 0; d < 3; d++)
        if (__builtin_mul_overflow(items, launch->global[d], &items) || items > limits->work_items)
            return fail(error, STATUS_LIMIT, "the launch has more than %" PRIu64 " work-items; see --max-work-items",
                        limits->work_items);
    for (size_t i = 0; i < launch->arguments.count; i++)
        if (launch->arguments.at[i].size > limits->buffer_bytes)
            return fail(error, STATUS_LIMIT, "argument %zu has more than %" PRIu64 " bytes; see --max-buffer-bytes",
                        i + 1, limits->buffer_bytes);
    return STATUS_OK;
}

static Status source_too_large(const char *path, const Limits *limits, Error *error) {
    return fail(error, STATUS_LIMIT, "%s: the file has more than %" PRIu64 " bytes; see --max-source-bytes", path,
                limits->source_bytes);
}

Status case_parse(Arena *arena, const char *path, Bytes contents, const ReadOptions *options, Case **out,
                  Error *error) {
    Error unheard;
    if (!error) error = &unheard;
    Case *c = NEW(arena, Case);
    *c = (Case){.path = path ? string_copy(arena, path) : NULL, .options = ""};
    Reading reading = {.c = c, .options = options ? *options : (ReadOptions){.limits = DEFAULT_LIMITS}};
    if (!path) path = "case.cl";
    if (contents.size > reading.options.limits.source_bytes)
        return source_too_large(path, &reading.options.limits, error);
    TRY(text_decode(arena, path, contents, &c->source, error));
    Lines lines = {0};
    TRY(lines_find(arena, path, c->source, &lines, error));
    TRY(read_directives(arena, &reading, &lines, path, error));
    TRY(case_read_program(arena, c, path, &reading.options, error));
    TRY(read_round(arena, &reading, &lines, ROUND_AFTER_PARSING, path, error));
    if (reading.line_of_link) TRY(error_at_line(links_validate(c->program, error), path, reading.line_of_link, error));
    for (size_t i = 0; i < c->launches.count; i++)
        TRY(error_at_line(launch_validate(arena, c, &c->launches.at[i], error), path, c->launches.at[i].line, error));
    *out = c;
    return STATUS_OK;
}

Status case_read_file(Arena *arena, const char *path, const Limits *limits, Bytes *contents, Error *error) {
    Status status = file_read(arena, path, limits->source_bytes, contents, error);
    return status == STATUS_LIMIT ? source_too_large(path, limits, error) : status;
}

Status case_load(Arena *arena, const char *path, const ReadOptions *options, Case **out, Error *error) {
    Bytes contents = {0};
    TRY(case_read_file(arena, path, options ? &options->limits : &DEFAULT_LIMITS, &contents, error));
    return case_parse(arena, path, contents, options, out, error);
}
