/* The words of a //@ line. */
#include "core/case/scanner.h"

#include "core/case/number.h"

#include <ctype.h>
#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SEPARATORS " \t\f\v,;"

static char peek(Scanner *scanner) {
    scanner->at += strspn(scanner->at, SEPARATORS);
    return *scanner->at;
}

static bool is_name_character(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

char *string_lower(Arena *arena, const char *string) {
    char *lower = string_copy(arena, string);
    for (char *at = lower; *at; at++) *at = (char)tolower((unsigned char)*at);
    return lower;
}

bool scan_at_end(Scanner *scanner) {
    return peek(scanner) == '\0' || string_starts_with(scanner->at, "//");
}

Status scan_expected(Scanner *scanner, const char *what) {
    enum { LONGEST_QUOTE = 40 };
    if (scan_at_end(scanner)) return fail(scanner->error, STATUS_INVALID, "expected %s, but the line ends", what);
    size_t size = strcspn(scanner->at, SEPARATORS);
    return fail(scanner->error, STATUS_INVALID, "expected %s, but found '%.*s'", what,
                (int)(size < LONGEST_QUOTE ? size : LONGEST_QUOTE), scanner->at);
}

Status scan_end(Scanner *scanner) {
    return scan_at_end(scanner) ? STATUS_OK : scan_expected(scanner, "the end of the line");
}

bool scan_mark(Scanner *scanner, char mark) {
    if (peek(scanner) != mark) return false;
    scanner->at++;
    return true;
}

Status scan_required_mark(Scanner *scanner, char mark) {
    return scan_mark(scanner, mark) ? STATUS_OK : scan_expected(scanner, (char[]){'\'', mark, '\'', '\0'});
}

bool scan_keyword(Scanner *scanner, const char *keyword) {
    size_t size = strlen(keyword);
    peek(scanner);
    if (strncasecmp(scanner->at, keyword, size) != 0 || is_name_character(scanner->at[size])) return false;
    scanner->at += size;
    return true;
}

Status scan_name(Scanner *scanner, const char *what, const char **name) {
    char first = peek(scanner);
    const char *start = scanner->at;
    *name = "";
    if (!is_name_character(first) || isdigit((unsigned char)first)) return scan_expected(scanner, what);
    while (is_name_character(*scanner->at)) scanner->at++;
    *name = string_slice(scanner->arena, start, (size_t)(scanner->at - start));
    return STATUS_OK;
}

Status scan_unknown(const Scanner *scanner, const char *what, const char *word, StringList choices) {
    const char *nearest = strings_nearest(choices, word);
    if (!nearest) nearest = strings_nearest(choices, string_lower(scanner->arena, word));
    if (nearest)
        return fail(scanner->error, STATUS_INVALID, "unknown %s '%s'; did you mean '%s'?", what, word, nearest);
    if (choices.count == 0) return fail(scanner->error, STATUS_INVALID, "unknown %s '%s'", what, word);
    return fail(scanner->error, STATUS_INVALID, "unknown %s '%s'; the choices are %s", what, word,
                strings_join(scanner->arena, choices, ", "));
}

Status scan_choice(Scanner *scanner, const char *what, StringList choices, size_t *index) {
    for (*index = 0; *index < choices.count; ++*index)
        if (scan_keyword(scanner, choices.at[*index])) return STATUS_OK;
    *index = 0;
    const char *word = NULL;
    TRY(scan_name(scanner, strings_join(scanner->arena, choices, " or "), &word));
    return scan_unknown(scanner, what, word, choices);
}

static Status scan_digits(Scanner *scanner, const char *what, int base, size_t *size) {
    if (!isdigit((unsigned char)peek(scanner))) return scan_expected(scanner, what);
    char *end = NULL;
    errno = 0;
    *size = strtoull(scanner->at, &end, base);
    if (errno == ERANGE) return fail(scanner->error, STATUS_INVALID, "%s is too large", what);
    if (*end == ',' && end[1] == '0' && isdigit((unsigned char)end[2]))
        return fail(scanner->error, STATUS_INVALID, "write %s without a comma between thousands", what);
    scanner->at = end;
    return STATUS_OK;
}

Status scan_size(Scanner *scanner, const char *what, size_t *size) {
    peek(scanner);
    return scan_digits(scanner, what, strncasecmp(scanner->at, "0x", 2) == 0 ? 16 : 10, size);
}

static bool scan_times(Scanner *scanner) {
    static const char multiplication_sign[] = "\u00d7";
    if (scan_mark(scanner, 'x') || scan_mark(scanner, 'X')) return true;
    if (!string_starts_with(scanner->at, multiplication_sign)) return false;
    scanner->at += strlen(multiplication_sign);
    return true;
}

Status scan_extent(Scanner *scanner, const char *what, size_t extent[3], unsigned *dimensions) {
    *dimensions = 0;
    do {
        if (*dimensions == 3) return fail(scanner->error, STATUS_INVALID, "%s has more than three dimensions", what);
        TRY(scan_digits(scanner, what, 10, &extent[(*dimensions)++]));
    } while (scan_times(scanner));
    if (isdigit((unsigned char)peek(scanner)) || peek(scanner) == '*')
        return fail(scanner->error, STATUS_INVALID, "write %s as one number, or with x between dimensions: 16x4", what);
    return STATUS_OK;
}

/* Whether digits with commas between them may be one number: 1,500 or, of a real, 0,5. */
static bool may_be_one_number(Arena *arena, const char *word, Scalar scalar) {
    if (scalar_is_floating(scalar) && g_regex_match_simple("^[-+]?\\d+(\\.\\d{3})*,\\d+([eE][-+]?\\d+)?$", word, 0, 0))
        return true;
    if (!g_regex_match_simple("^[-+]?[1-9]\\d{0,2}(,\\d{3})+(\\.\\d*)?$", word, 0, 0)) return false;
    uint64_t bits = 0;
    return number_parse(strings_join(arena, string_split(arena, word, ","), ""), scalar, &bits, NULL) == STATUS_OK;
}

Status scan_refuse_ambiguous_commas(const Scanner *scanner, Scalar scalar, size_t count) {
    static const char between[] = " \t\f\v;,";
    const char *ambiguous = NULL;
    for (const char *at = scanner->at + strspn(scanner->at, between); *at && !strchr("})/", *at);
         at += strspn(at, between)) {
        const char *start = at;
        size_t size = strcspn(at, " \t\f\v;})/");
        at += size;
        while (start[size - 1] == ',') size--;
        if (!memchr(start, ',', size)) continue;
        const char *word = string_slice(scanner->arena, start, size);
        /* One word whose commas can only separate values settles what they all do. */
        if (size >= LONGEST_ITEM || string_split(scanner->arena, word, ",").count == count ||
            !may_be_one_number(scanner->arena, word, scalar))
            return STATUS_OK;
        if (!ambiguous) ambiguous = word;
    }
    if (!ambiguous) return STATUS_OK;
    return fail(scanner->error, STATUS_INVALID,
                "'%s' may be one number or several; put a space after a comma between values, write a decimal point as "
                "'.', and put nothing between thousands",
                ambiguous);
}

bool scan_item(Scanner *scanner, char item[LONGEST_ITEM]) {
    if (scan_at_end(scanner)) return false;
    const char *start = scanner->at, *end = start + strcspn(start, SEPARATORS "(){}[]/=");
    if (*end == '(' && end - start >= 3 && strncasecmp(end - 3, "nan", 3) == 0 && strchr(end, ')'))
        end = strchr(end, ')') + 1;
    size_t size = (size_t)(end - start);
    if (size == 0 || size >= LONGEST_ITEM) return false;
    memcpy(item, start, size);
    item[size] = '\0';
    scanner->at = end;
    return true;
}
