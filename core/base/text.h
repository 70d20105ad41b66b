/* Strings in an arena, and a builder for long ones. */
#pragma once

#include "core/base/list.h"

#include <stdbool.h>

typedef struct {
    const uint8_t *at;
    size_t size;
} Bytes;

/* Start one as `Text text = {.arena = arena}`. It may hold any bytes, and always has a NUL after them. */
typedef struct {
    Arena *arena;
    char *at;
    size_t size, capacity;
} Text;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const void *bytes, size_t size);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);
/* Never NULL. */
const char *text_string(const Text *text);

char *string_copy(Arena *arena, const char *string);
char *string_slice(Arena *arena, const char *start, size_t size);
char *string_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
bool string_equal(const char *a, const char *b);
bool string_starts_with(const char *string, const char *prefix);
bool string_ends_with(const char *string, const char *suffix);
/* The non-empty pieces between any of the `separators`. */
StringList string_split(Arena *arena, const char *string, const char *separators);
char *strings_join(Arena *arena, StringList strings, const char *separator);
bool strings_contain(StringList strings, const char *string);
void strings_sort(StringList strings);
/* The candidate that `word` is most likely a misspelling of, or NULL if none is close. */
const char *strings_nearest(StringList candidates, const char *word);
Bytes string_bytes(const char *string);
