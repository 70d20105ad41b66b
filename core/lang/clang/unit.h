/* Running Clang on a source. */
#pragma once

#include "core/lang/parse.h"

#include <clang-c/Index.h>

typedef struct {
    CXFile file;
    uint32_t line; /* of the #include in the main file that leads to it */
} Inclusion;

/* Start with a zeroed one. */
typedef struct {
    CXIndex index;
    CXTranslationUnit translation;
    CXFile main_file;
    LIST(Inclusion) inclusions; /* the user's files, not Clang's */
    bool uses_extensions;
    SourceFault fault; /* with STATUS_UNSUPPORTED, as is the line */
    uint32_t unsupported_line;
    bool needs_later_features; /* it was read with all that its version has, so plain pointers are generic */
} Unit;

/* Close the unit whatever the status. */
Status unit_open(Arena *arena, const Source *source, Unit *unit, Error *error);
void unit_close(Unit *unit);
/* fork(), at a moment when no other thread has a unit open, and so none holds a lock of Clang's. */
int unit_fork(void);

/* Opens and closes the unit in a child process with little time and memory. STATUS_LIMIT if that does not end well. */
Status unit_trial_parse(const Source *source, Error *error);

/* A line of the main file: where the macro is used, or where the other file is included. */
uint32_t unit_line(const Unit *unit, CXCursor cursor);
/* Copies a string of Clang's, and disposes of it. */
const char *take_string(Arena *arena, CXString string);
