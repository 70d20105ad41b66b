/* Splits a piglit test's comment into sections. `#` starts a remark, and a backslash before it or at the end of a line
 * joins the next line on. */
#include "core/case/piglit/sections.h"

#include "core/case/piglit.h"

#include <ctype.h>
#include <string.h>

bool piglit_recognise(Bytes contents) {
    const uint8_t *start = memmem(contents.at, contents.size, "/*!", 3);
    if (!start) return false;
    size_t rest = contents.size - (size_t)(start - contents.at);
    const uint8_t *end = memmem(start, rest, "*/", 2);
    size_t size = end ? (size_t)(end - start) : rest;
    return memmem(start, size, "[config]", 8) || memmem(start, size, "[test]", 6);
}

static char *trimmed(Arena *arena, const char *start, size_t size) {
    while (size > 0 && isspace((unsigned char)start[size - 1])) size--;
    for (; size > 0 && isspace((unsigned char)*start); size--) start++;
    return string_slice(arena, start, size);
}

typedef struct {
    const char *at;
    uint32_t line;
} Cursor;

static const char *next_line(Arena *arena, Cursor *cursor) {
    Text joined = {.arena = arena};
    for (bool more = true; more && *cursor->at; cursor->line++) {
        char *piece = trimmed(arena, cursor->at, strcspn(cursor->at, "#\n"));
        more = string_ends_with(piece, "\\");
        if (more) piece[strlen(piece) - 1] = ' ';
        text_add(&joined, piece);
        cursor->at += strcspn(cursor->at, "\n");
        if (*cursor->at) cursor->at++;
    }
    return trimmed(arena, text_string(&joined), joined.size);
}

Status piglit_sections(Arena *arena, const char *path, const char *text, Sections *out, Error *error) {
    *out = (Sections){0};
    const char *start = strstr(text, "/*!");
    if (!start) return fail(error, STATUS_INVALID, "%s:1: no comment starts with '/*!', as a piglit test's does", path);
    Cursor cursor = {.line = 1};
    for (const char *at = text; at < start; at++) cursor.line += *at == '\n';
    start += strlen("/*!");
    const char *end = strstr(start, "!*/");
    if (!end) return fail(error, STATUS_INVALID, "%s:%u: no '!*/' closes this comment", path, cursor.line);
    cursor.at = string_slice(arena, start, (size_t)(end - start));

    Section *section = NULL;
    while (*cursor.at) {
        uint32_t number = cursor.line;
        const char *line = next_line(arena, &cursor), *colon = strchr(line, ':');
        bool heading = *line == '[' && string_ends_with(line, "]");
        const char *name = heading ? trimmed(arena, line + 1, strlen(line) - 2) : "";
        if (string_equal(name, "config")) {
            section = &out->config;
        } else if (string_equal(name, "test")) {
            list_push(arena, &out->tests, (Section){.line = number});
            section = &out->tests.at[out->tests.count - 1];
        } else if (colon && section) {
            const char *key = trimmed(arena, line, (size_t)(colon - line));
            list_push(arena, &section->settings, (Setting){key, trimmed(arena, colon + 1, strlen(colon + 1)), number});
        } else if (*line) {
            return fail(error, STATUS_INVALID, "%s:%u: expected [config], [test]%s, but found '%.60s'", path, number,
                        section ? " or 'key: value'" : "", line);
        }
    }
    return STATUS_OK;
}

static const char *last_value(const Section *section, const char *key) {
    for (size_t i = section->settings.count; i-- > 0;)
        if (string_equal(section->settings.at[i].key, key)) return section->settings.at[i].value;
    return NULL;
}

const char *piglit_setting(const Sections *sections, const Section *test, const char *key) {
    const char *value = last_value(test, key);
    return value ? value : last_value(&sections->config, key);
}
