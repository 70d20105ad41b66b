/* The tree as standard OpenCL C that a person would be content to read. */
#pragma once

#include "core/lang/tree.h"

typedef struct {
    const char *suffix; /* for every file-scope name, so that programs can share a cl_program; may be NULL */
    bool omit_pragmas;  /* a batch states them once, with print_pragmas() */
} PrintOptions;

/* The program must be resolved. */
void print_program(Text *out, const Program *program, PrintOptions options);
/* The program alone, with the default options. */
const char *program_text(Arena *arena, const Program *program);
/* The program as files to compile apart and link: the main one, and one for each FUNCTION_LINKED. */
StringList program_files(Arena *arena, const Program *program);
/* The lines of program_text() that are not empty. */
size_t program_lines(const Program *program);
/* The #pragma lines that the program needs. */
void print_pragmas(Text *out, const Program *program);

/* For messages: names are not made unique. */
const char *print_expression(Arena *arena, const Node *expression);
const char *print_type(Arena *arena, const Type *type);
