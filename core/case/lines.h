/* Finds the //@ lines of a file, and those that were meant to be. */
#pragma once

#include "core/case/command.h"

typedef enum {
    DIRECTIVE_CASE,
    DIRECTIVE_ORIGIN,
    DIRECTIVE_INLINED,
    DIRECTIVE_OPTIONS,
    DIRECTIVE_BUFFER,
    DIRECTIVE_IMAGE,
    DIRECTIVE_EXPECT,
    DIRECTIVE_HOST,
    DIRECTIVE_SVM,
    DIRECTIVE_LINK,
    DIRECTIVE_RUN, /* the other commands follow it, by CommandKind */
    DIRECTIVE_UNKNOWN = DIRECTIVE_RUN + COMMAND_KIND_COUNT,
} DirectiveKind;

typedef struct {
    DirectiveKind kind;
    const char *word; /* as written */
    const char *rest;
    uint32_t line;
} Directive;

typedef struct {
    LIST(Directive) directives;
    const char *comment; /* the other // lines that open the file, or NULL */
} Lines;

/* The words that may follow //@, by kind. */
StringList directive_words(void);
/* Errors start with "path:line: ". */
Status lines_find(Arena *arena, const char *path, const char *text, Lines *out, Error *error);
/* Whether lines_find() would take this comment for a directive, or for a mistyped one. */
bool line_resembles_directive(Arena *arena, const char *comment);
