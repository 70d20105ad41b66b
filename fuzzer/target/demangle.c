#include "fuzzer/target/demangle.h"

#include <stdlib.h>
#include <string.h>

/* Of the C++ runtime, which libclang brings. It has no C header. */
char *cxa_demangle(const char *mangled, char *buffer, size_t *size, int *status) __asm__("__cxa_demangle");

/* Up to the bracket that the last one closes: others may stand in a namespace or a template's arguments. */
static size_t length_without_parameters(const char *name) {
    const char *last = strrchr(name, ')');
    size_t depth = 0;
    for (size_t at = last ? (size_t)(last - name) : 0; at > 0; at--) {
        depth += name[at] == ')';
        if (name[at] == '(' && --depth == 0) return string_starts_with(last, ")::") ? strlen(name) : at;
    }
    return strlen(name);
}

static const char *demangle(Arena *arena, const char *word) {
    char *name = string_starts_with(word, "_Z") ? cxa_demangle(word, NULL, NULL, NULL) : NULL;
    if (name) word = string_slice(arena, name, length_without_parameters(name));
    free(name);
    return word;
}

const char *demangle_words(Arena *arena, const char *text) {
    StringList words = string_split(arena, text, " ");
    for (size_t i = 0; i < words.count; i++) words.at[i] = demangle(arena, words.at[i]);
    return strings_join(arena, words, " ");
}
