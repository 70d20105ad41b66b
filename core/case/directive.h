/* What each //@ line adds to a case. Errors give the cause alone; the caller knows the place. */
#pragma once

#include "core/base/map.h"
#include "core/case/case.h"
#include "core/case/scanner.h"

typedef struct {
    Case *c;
    ReadOptions options;
    uint64_t memory;    /* bytes in all buffers so far */
    Map buffer_by_name; /* the hash of a name to its index */
    uint32_t line;
} Reading;

Status directive_buffer(Reading *reading, Scanner *scanner);
Status directive_image(Reading *reading, Scanner *scanner);
Status directive_expect(Reading *reading, Scanner *scanner);
Status directive_run(Reading *reading, Scanner *scanner);

bool reading_has_buffer(const Reading *reading, const char *name);
Status reading_find_buffer(const Reading *reading, const Scanner *scanner, const char *name, size_t *index);
Status scan_number(Scanner *scanner, Scalar scalar, uint64_t *bits);
/* "char" to "double", from SCALAR_CHAR on. */
StringList element_type_names(Arena *arena);
