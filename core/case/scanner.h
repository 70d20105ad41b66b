/* Reads the words of one //@ line. Spacing, commas and the case of keywords do not matter. Errors give the cause
 * alone; the caller knows the place. */
#pragma once

#include "core/lang/type.h"

typedef struct {
    Arena *arena;
    const char *at;
    Error *error;
} Scanner;

/* At the end of the line, or at a // comment. */
bool scan_at_end(Scanner *scanner);
Status scan_end(Scanner *scanner);
/* These take what they name, if it comes next. */
bool scan_mark(Scanner *scanner, char mark);
bool scan_keyword(Scanner *scanner, const char *keyword);
/* "expected `what`, but found ...". */
Status scan_expected(Scanner *scanner, const char *what);
Status scan_required_mark(Scanner *scanner, char mark);
Status scan_name(Scanner *scanner, const char *what, const char **name);
/* One of `choices`, which are in lower case. */
Status scan_choice(Scanner *scanner, const char *what, StringList choices, size_t *index);
/* "unknown `what` 'word'", with the nearest of `choices`. */
Status scan_unknown(const Scanner *scanner, const char *what, const char *word, StringList choices);
/* Decimal, or hexadecimal. */
Status scan_size(Scanner *scanner, const char *what, size_t *size);
/* X, XxY or XxYxZ, in decimal. The rest of `extent` is left alone. */
Status scan_extent(Scanner *scanner, const char *what, size_t extent[3], unsigned *dimensions);
/* The text of a number, or whatever stands in its place. False before a mark, at the end, or if it is too long. */
enum { LONGEST_ITEM = 512 };
bool scan_item(Scanner *scanner, char item[LONGEST_ITEM]);
char *string_lower(Arena *arena, const char *string);
/* An error if the list of values ahead has a comma that may be a decimal or thousands mark. A word that gives exactly
 * `count` values is taken for a list. */
Status scan_refuse_ambiguous_commas(const Scanner *scanner, Scalar scalar, size_t count);
