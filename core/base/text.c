#include "core/base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void reserve(Text *text, size_t more) {
    if (text->size + more < text->capacity) return;
    size_t capacity = text->size + text->size + more + 1;
    char *larger = arena_alloc(text->arena, 1, capacity);
    if (text->size) memcpy(larger, text->at, text->size);
    text->at = larger;
    text->capacity = capacity;
}

void text_add_bytes(Text *text, const void *bytes, size_t size) {
    reserve(text, size);
    if (size) memcpy(text->at + text->size, bytes, size);
    text->size += size;
    text->at[text->size] = '\0';
}

void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

__attribute__((format(printf, 2, 0))) static void add_formatted(Text *text, const char *format, va_list arguments) {
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(small, sizeof small, format, arguments);
    size_t size = length > 0 ? (size_t)length : 0;
    if (size < sizeof small) {
        text_add_bytes(text, small, size);
    } else {
        reserve(text, size);
        vsnprintf(text->at + text->size, size + 1, format, again);
        text->size += size;
    }
    va_end(again);
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_formatted(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text) {
    return text->at ? text->at : "";
}

char *string_slice(Arena *arena, const char *start, size_t size) {
    char *copy = arena_alloc(arena, 1, size + 1);
    return size ? memcpy(copy, start, size) : copy;
}

char *string_copy(Arena *arena, const char *string) {
    return string ? string_slice(arena, string, strlen(string)) : NULL;
}

char *string_format(Arena *arena, const char *format, ...) {
    Text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&text, format, arguments);
    va_end(arguments);
    return text.at;
}

bool string_equal(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

bool string_starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool string_ends_with(const char *string, const char *suffix) {
    size_t whole = strlen(string), end = strlen(suffix);
    return whole >= end && strcmp(string + whole - end, suffix) == 0;
}

StringList string_split(Arena *arena, const char *string, const char *separators) {
    StringList pieces = {0};
    for (string += strspn(string, separators); *string; string += strspn(string, separators)) {
        size_t size = strcspn(string, separators);
        list_push(arena, &pieces, string_slice(arena, string, size));
        string += size;
    }
    return pieces;
}

char *strings_join(Arena *arena, StringList strings, const char *separator) {
    Text text = {.arena = arena};
    text_add(&text, "");
    for (size_t i = 0; i < strings.count; i++) {
        if (i) text_add(&text, separator);
        text_add(&text, strings.at[i]);
    }
    return text.at;
}

bool strings_contain(StringList strings, const char *string) {
    for (size_t i = 0; i < strings.count; i++)
        if (string_equal(strings.at[i], string)) return true;
    return false;
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(StringList strings) {
    if (strings.count) qsort(strings.at, strings.count, sizeof *strings.at, compare_strings);
}

enum { LONGEST_WORD = 64 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, substitutions and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strlen(a), columns = strlen(b);
    if (rows > LONGEST_WORD || columns > LONGEST_WORD) return SIZE_MAX;
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t substituted = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
            cost[i][j] = smaller(substituted, smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

const char *strings_nearest(StringList candidates, const char *word) {
    const char *nearest = NULL;
    size_t too_far = strlen(word) / 3 + 2;
    for (size_t i = 0; i < candidates.count; i++) {
        size_t distance = edit_distance(candidates.at[i], word);
        if (distance < too_far) {
            too_far = distance;
            nearest = candidates.at[i];
        }
    }
    return nearest;
}

Bytes string_bytes(const char *string) {
    return (Bytes){(const uint8_t *)string, strlen(string)};
}
