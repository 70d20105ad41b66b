/* Build options. Only those whose effect the checker models reach a driver: a driver hands its options to a whole
 * compiler, where others could load a plugin or write a file. */
#include "core/base/file.h"
#include "core/case/case.h"

#include <ctype.h>
#include <string.h>

static const char *known_options[] = {
    "-cl-opt-disable",       "-cl-mad-enable",
    "-cl-no-signed-zeros",   "-cl-denorms-are-zero",
    "-cl-finite-math-only",  "-cl-unsafe-math-optimizations",
    "-cl-fast-relaxed-math", "-cl-fp32-correctly-rounded-divide-sqrt",
    "-cl-strict-aliasing",   "-w",
};

bool case_has_option(const Case *c, const char *option) {
    size_t size = strlen(option);
    for (const char *at = c->options; at && *at; at += strspn(at, " ")) {
        size_t word = strcspn(at, " ");
        if (word == size && memcmp(at, option, size) == 0) return true;
        at += word;
    }
    return false;
}

/* Splits at spaces, except between double quotes, which are dropped. */
static Status split_words(Arena *arena, const char *text, StringList *words, Error *error) {
    for (const char *at = text + strspn(text, " \t"); *at; at += strspn(at, " \t")) {
        Text word = {.arena = arena};
        bool quoted = false;
        for (; *at && (quoted || !isblank((unsigned char)*at)); at++) {
            if (*at == '"')
                quoted = !quoted;
            else
                text_add_bytes(&word, at, 1);
        }
        if (quoted) return fail(error, STATUS_INVALID, "a quotation mark in the options is never closed");
        list_push(arena, words, text_string(&word));
    }
    return STATUS_OK;
}

static Status refuse_option(Arena *arena, const char *option, Error *error) {
    StringList known = {.at = known_options, .count = COUNT_OF(known_options)};
    if (string_starts_with(option, "-cl-std"))
        return fail(error, STATUS_INVALID, "option '%s' is refused: every case is built with -cl-std=CL1.2", option);
    const char *nearest = strings_nearest(known, option);
    if (nearest && strlen(option) > 3)
        return fail(error, STATUS_INVALID, "unknown option '%s'; did you mean '%s'?", option, nearest);
    return fail(error, STATUS_INVALID, "option '%s' is refused: a case may only use -D, -I, %s", option,
                strings_join(arena, known, ", "));
}

static void add_preprocessor_option(Arena *arena, const Case *c, char letter, const char *value, ReadOptions *read) {
    if (letter == 'I' && *value != '/' && c->path) value = path_join(arena, path_folder(arena, c->path), value);
    StringList *list = letter == 'D' ? &read->defines : &read->include_folders;
    list->capacity = list->count; /* the elements may be shared with the caller's defaults, so they must move */
    list_push(arena, list, value);
}

Status case_set_options(Arena *arena, Case *c, const char *text, ReadOptions *read, Error *error) {
    StringList words = {0}, kept = {0}, known = {.at = known_options, .count = COUNT_OF(known_options)};
    TRY(split_words(arena, text, &words, error));
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.at[i];
        if (string_starts_with(word, "-D") || string_starts_with(word, "-I")) {
            if (!word[2] && ++i == words.count) return fail(error, STATUS_INVALID, "option %s needs a value", word);
            add_preprocessor_option(arena, c, word[1], word[2] ? word + 2 : words.at[i], read);
        } else if (strings_contain(known, word)) {
            if (!strings_contain(kept, word)) list_push(arena, &kept, word);
        } else if (!string_equal(word, "-cl-std=CL1.2")) {
            return refuse_option(arena, word, error);
        }
    }
    c->options = strings_join(arena, kept, " ");
    return STATUS_OK;
}
