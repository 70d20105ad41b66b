#include "core/case/dialect.h"

#include "core/case/read.h"

#include <glib.h>
#include <string.h>

#define MODELLED_EXTENSION "cl_intel_required_subgroup_size"

/* For a text that names no version and is not OpenCL C 1.2. If it is not 3.0 either, the error is that of 1.2, unless
 * only 3.0 gets past the first mistake. */
static Status parse_as_latest(Arena *arena, Case *c, Source source, Parsed *parsed, Error *error) {
    Error later;
    source.language = 300;
    Status status = parse_source(arena, &source, parsed, &later);
    int first_line = (int)strcspn(error->text, "\n");
    if (status != STATUS_OK && status != STATUS_UNSUPPORTED) {
        if (status == STATUS_INVALID && strncmp(error->text, later.text, (size_t)first_line) != 0) *error = later;
        return STATUS_INVALID;
    }
    case_add_language(arena, c);
    if (!parsed->warning)
        parsed->warning = string_format(arena, "it is built with -cl-std=CL3.0, since it is not OpenCL C 1.2 (%.*s)",
                                        first_line, error->text);
    if (status != STATUS_OK) *error = later;
    return status;
}

static Status parse_any_version(Arena *arena, Case *c, Source source, Parsed *parsed, Error *error) {
    Status status = parse_source(arena, &source, parsed, error);
    return status == STATUS_INVALID && !source.language ? parse_as_latest(arena, c, source, parsed, error) : status;
}

/* Some texts have a branch for each vendor, and none for other devices. The error stays unless this one compiles. */
static Status parse_with_extension(Arena *arena, Case *c, Source source, Parsed *parsed, Error *error) {
    Error later;
    list_push(arena, &source.defines, MODELLED_EXTENSION "=1");
    Status status = parse_any_version(arena, c, source, parsed, &later);
    if (status != STATUS_OK && status != STATUS_UNSUPPORTED) return STATUS_INVALID;
    parsed->warning = "it is read as for a device with " MODELLED_EXTENSION ", since it does not compile for others";
    if (status != STATUS_OK) *error = later;
    return status;
}

/* The pattern's first group, or NULL. */
static const char *match(Arena *arena, const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;
    if (!g_regex_match(regex, text, 0, &found)) return NULL;
    g_autofree char *group = g_match_info_fetch(found, 1);
    return string_copy(arena, group);
}

/* A name that Clang does not know may come from an extension that the text enables before any condition, or from a
 * macro that the user's program defines. */
static Status explain_unknown_name(Arena *arena, const char *text, Parsed *parsed, Error *error) {
    const char *first = string_slice(arena, error->text, strcspn(error->text, "\n"));
    const char *name = match(arena, "(?:unknown type name|undeclared identifier|undeclared function) '(\\w+)'", first);
    if (!name) return STATUS_INVALID;
    if (match(arena, "^([A-Z][A-Z0-9_]*)$", name))
        return fail(error, STATUS_INVALID, "%s\nIf your program defines %s when it builds this file, give -D %s=VALUE.",
                    error->text, name, name);
    const char *directive = match(arena, "^\\s*#\\s*(if|pragma\\s+OPENCL\\s+EXTENSION\\s+cl_(?!khr_)\\w+)", text);
    const char *extension = directive ? strstr(directive, "cl_") : NULL;
    if (!extension) return STATUS_INVALID;
    *parsed = (Parsed){0};
    return fail(error, STATUS_UNSUPPORTED, "a vendor's extension such as %s, which may declare %s (%s)", extension,
                name, first);
}

Status dialect_parse(Arena *arena, Case *c, Source source, Parsed *parsed, Error *error) {
    Status status = parse_any_version(arena, c, source, parsed, error);
    if (status == STATUS_INVALID && strstr(source.text, MODELLED_EXTENSION))
        status = parse_with_extension(arena, c, source, parsed, error);
    return status == STATUS_INVALID ? explain_unknown_name(arena, source.text, parsed, error) : status;
}
