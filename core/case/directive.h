/* What each //@ line adds to a case. Errors give the cause alone; the caller knows the place. */
#pragma once

#include "core/base/map.h"
#include "core/case/command.h"
#include "core/case/scanner.h"

typedef struct {
    Case *c;
    ReadOptions options;
    uint64_t memory;    /* bytes in all buffers so far */
    Map buffer_by_name; /* the hash of a name to its index */
    uint32_t line;
    uint32_t line_of_link; /* the last that took effect, or 0 */
} Reading;

Status directive_buffer(Reading *reading, Scanner *scanner, BufferKind kind);
Status directive_image(Reading *reading, Scanner *scanner);
Status directive_expect(Reading *reading, Scanner *scanner);
Status directive_run(Reading *reading, Scanner *scanner);
Status directive_command(Reading *reading, Scanner *scanner, CommandKind kind);
/* Once the program is parsed. */
Status directive_link(Reading *reading, Scanner *scanner);

bool reading_has_buffer(const Reading *reading, const char *name);
Status reading_find_buffer(const Reading *reading, const Scanner *scanner, const char *name, size_t *index);
/* 0 if no earlier line makes it. */
Handle reading_handle_named(const Reading *reading, const char *name);
/* A buffer, or a sub-buffer or mapping of one. */
Status reading_find_memory(const Reading *reading, const Scanner *scanner, const char *name, size_t *buffer,
                           Handle *view);
Status scan_argument(const Reading *reading, Scanner *scanner, Argument *argument);
/* Takes the word of one of the `allowed` flags, if that comes next. */
bool scan_host_flag(Scanner *scanner, unsigned allowed, unsigned *flags);
/* The same for a clause or flag that a `run` has as a command. */
Status scan_run_clause(Reading *reading, Scanner *scanner, HostCommand *run, bool *found);
/* These add words to a list of choices. */
void host_flags_list(Arena *arena, unsigned flags, StringList *words);
void command_words_list(Arena *arena, CommandKind kind, StringList *words);
Status scan_number(Scanner *scanner, Scalar scalar, uint64_t *bits);
/* "char" to "double", from SCALAR_CHAR on. */
StringList element_type_names(Arena *arena);
