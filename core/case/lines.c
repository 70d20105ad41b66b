/* Picks the //@ lines out of OpenCL C. A line that was nearly one is an error, since ignoring it would quietly run
 * another case than the user wrote. */
#include "core/case/lines.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char *words[] = {
    "case", "origin", "inlined", "options", "buffer", "image", "expect", "host", "svm", "link",
#define COMMAND(kind, word, parts, flags, usage) word,
#include "core/case/commands.def"
#undef COMMAND
};

/* Doxygen also writes //@ and // @. */
static const char *doxygen_words[] = {"author", "brief",   "copyright", "date", "details", "file",
                                      "fn",     "note",    "param",     "ref",  "return",  "returns",
                                      "see",    "version", "warning",   "todo"};

StringList directive_words(void) {
    return (StringList){.at = words, .count = COUNT_OF(words)};
}

static const char *skip_blanks(const char *at) {
    return at + strspn(at, " \t\f\v");
}

static DirectiveKind kind_named(const char *word) {
    DirectiveKind kind = 0;
    while (kind < DIRECTIVE_UNKNOWN && strcasecmp(word, words[kind]) != 0) kind++;
    return kind;
}

static Directive split_directive(Arena *arena, const char *after_at_sign) {
    const char *start = skip_blanks(after_at_sign), *end = start;
    while (isalpha((unsigned char)*end)) end++;
    Directive directive = {.word = string_slice(arena, start, (size_t)(end - start)), .rest = skip_blanks(end)};
    directive.kind = kind_named(directive.word);
    if (directive.kind != DIRECTIVE_UNKNOWN || !*end || !strchr("-_ ", *end)) return directive;
    /* sub-buffer, user_event */
    for (start = ++end; isalpha((unsigned char)*end);) end++;
    directive.kind = kind_named(string_format(arena, "%s%.*s", directive.word, (int)(end - start), start));
    if (directive.kind != DIRECTIVE_UNKNOWN) directive.rest = skip_blanks(end);
    return directive;
}

/* Such words as @copy, @link and @release are common in documentation comments. */
static bool is_about_commands(DirectiveKind kind) {
    return kind >= DIRECTIVE_HOST && kind != DIRECTIVE_RUN && kind != DIRECTIVE_UNKNOWN;
}

static bool is_documentation(Directive directive) {
    if (!*directive.word) return !*directive.rest || strchr("{}", *directive.rest);
    return strings_contain((StringList){.at = doxygen_words, .count = COUNT_OF(doxygen_words)}, directive.word);
}

/* The word of a comment such as "// @buffer", "///@ run", "//# run k(a) global 1" or a starred "@ run"; else NULL. */
static const char *near_miss(Arena *arena, const char *comment) {
    if (string_starts_with(comment, "//") && string_starts_with(skip_blanks(comment + 2), "//"))
        return NULL; /* commented out on purpose */
    size_t marks = strspn(comment, "/*!#@ \t");
    Directive directive = split_directive(arena, comment + marks);
    if (is_documentation(directive)) return NULL;
    bool has_at_sign = memchr(comment, '@', marks) != NULL;
    if (directive.kind == DIRECTIVE_UNKNOWN)
        return has_at_sign ? strings_nearest(directive_words(), directive.word) : NULL;
    if (directive.kind == DIRECTIVE_IMAGE && !strpbrk(directive.rest, "0123456789")) return NULL; /* Doxygen's */
    if (has_at_sign) return words[directive.kind];
    bool reads_as_launch = directive.kind == DIRECTIVE_RUN && strstr(directive.rest, ") global ");
    return reads_as_launch && memchr(comment, '#', marks) ? words[directive.kind] : NULL;
}

bool line_resembles_directive(Arena *arena, const char *comment) {
    return string_starts_with(comment, "//@") || near_miss(arena, comment);
}

typedef struct {
    Arena *arena;
    const char *path;
    Lines *out;
    Error *error;
    Text comment;
    uint32_t line;
    bool in_block_comment, seen_code;
    Directive doubtful; /* the first near miss that only counts in a file with host commands */
} Finder;

static Status fail_for_near_miss(const Finder *finder, uint32_t line, const char *word) {
    return fail(finder->error, STATUS_INVALID,
                "%s:%u: this looks like a directive but would be ignored; write '//@ %s' at the start of a line, "
                "outside any /* */ comment, or remove the @",
                finder->path, line, word);
}

static Status refuse_near_miss(Finder *finder, const char *comment) {
    const char *word = near_miss(finder->arena, comment);
    if (word && !is_about_commands(kind_named(word))) return fail_for_near_miss(finder, finder->line, word);
    if (word && !finder->doubtful.word) finder->doubtful = (Directive){.word = word, .line = finder->line};
    return STATUS_OK;
}

static const char *skip_quoted(const char *at) {
    char quote = *at++;
    while (*at && *at != quote) at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

/* Follows the comments through a line that does not start with //. */
static Status scan_code(Finder *finder, const char *at) {
    bool examined = false; /* one block comment a line is enough, and keeps the scan linear */
    if (finder->in_block_comment || *at == '@' || string_starts_with(at, "/@")) TRY(refuse_near_miss(finder, at));
    while (*at) {
        if (finder->in_block_comment) {
            const char *end = strstr(at, "*/");
            if (!end) break;
            finder->in_block_comment = false;
            at = end + 2;
        } else if (string_starts_with(at, "//")) {
            return refuse_near_miss(finder, at);
        } else if (string_starts_with(at, "/*")) {
            if (!examined) TRY(refuse_near_miss(finder, at));
            examined = finder->in_block_comment = true;
            at += 2;
        } else {
            at = *at == '"' || *at == '\'' ? skip_quoted(at) : at + 1;
        }
    }
    return STATUS_OK;
}

static Status scan_line(Finder *finder, const char *line) {
    if (finder->in_block_comment || !string_starts_with(line, "//")) {
        finder->seen_code = true;
        return scan_code(finder, line);
    }
    if (line[2] != '@') {
        if (!finder->seen_code) text_format(&finder->comment, "%s\n", line);
        return refuse_near_miss(finder, line);
    }
    Directive directive = split_directive(finder->arena, line + 3);
    directive.line = finder->line;
    if (!is_documentation(directive)) list_push(finder->arena, &finder->out->directives, directive);
    return STATUS_OK;
}

Status lines_find(Arena *arena, const char *path, const char *text, Lines *out, Error *error) {
    Finder finder = {.arena = arena, .path = path, .out = out, .error = error, .comment = {.arena = arena}};
    *out = (Lines){0};
    for (const char *at = text; *at;) {
        const char *start = skip_blanks(at), *end = strchrnul(start, '\n');
        at = *end ? end + 1 : end;
        while (end > start && isspace((unsigned char)end[-1])) end--;
        finder.line++;
        if (end > start) TRY(scan_line(&finder, string_slice(arena, start, (size_t)(end - start))));
    }
    for (size_t i = 0; finder.doubtful.word && i < out->directives.count; i++)
        if (is_about_commands(out->directives.at[i].kind))
            return fail_for_near_miss(&finder, finder.doubtful.line, finder.doubtful.word);
    if (finder.comment.size > 0) out->comment = text_string(&finder.comment);
    return STATUS_OK;
}
