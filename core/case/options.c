/* Build options. Only those whose effect the checker models reach a driver: a driver hands its options to a whole
 * compiler, where others could load a plugin or write a file. */
#include "core/base/file.h"
#include "core/case/case.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *name;
    unsigned language; /* the version that it selects */
    unsigned since;    /* it is only sent along with a -cl-std of this version or later, whose drivers know it */
} Option;

enum { NEVER_SENT = 1000 };

/* "Compiler Options" in the OpenCL API specification. float_mode_of() has what each implies for floats. */
static const Option known_options[] = {
    {.name = OPTION_UNOPTIMISED},
    {.name = "-cl-mad-enable"},
    {.name = "-cl-no-signed-zeros"},
    {.name = "-cl-denorms-are-zero"},
    {.name = "-cl-finite-math-only"},
    {.name = "-cl-unsafe-math-optimizations"},
    {.name = "-cl-fast-relaxed-math"},
    {.name = "-cl-fp32-correctly-rounded-divide-sqrt"},
    {.name = "-cl-kernel-arg-info"},
    {.name = "-w"},
    {.name = "-cl-std=CL1.2", .language = 120},
    {.name = "-cl-std=CL2.0", .language = 200},
    {.name = "-cl-std=CL3.0", .language = 300},
    {.name = "-cl-uniform-work-group-size", .since = 200},
    {.name = "-g", .since = 200},
    {.name = "-cl-no-subgroup-ifp", .since = 300},
    {.name = "-cl-strict-aliasing", .since = NEVER_SENT}, /* deprecated by OpenCL 1.1 */
    {.name = "-Werror", .since = NEVER_SENT},             /* a compiler may warn of anything */
};

static const Option *find_option(const char *name) {
    for (size_t i = 0; i < COUNT_OF(known_options); i++)
        if (string_equal(known_options[i].name, name)) return &known_options[i];
    return NULL;
}

bool case_has_option(const Case *c, const char *option) {
    size_t size = strlen(option);
    for (const char *at = c->options; at && *at; at += strspn(at, " ")) {
        size_t word = strcspn(at, " ");
        if (word == size && memcmp(at, option, size) == 0) return true;
        at += word;
    }
    return false;
}

unsigned case_language(const Case *c) {
    for (size_t i = 0; i < COUNT_OF(known_options); i++)
        if (known_options[i].language && case_has_option(c, known_options[i].name)) return known_options[i].language;
    return 0;
}

void case_add_language(Arena *arena, Case *c) {
    if (case_language(c)) return;
    c->options = c->options && *c->options ? string_format(arena, "%s -cl-std=CL3.0", c->options) : "-cl-std=CL3.0";
}

bool case_allows_non_uniform_groups(const Case *c) {
    return case_language(c) >= 200 && !case_has_option(c, "-cl-uniform-work-group-size");
}

const char *case_build_options(Arena *arena, const Case *c) {
    StringList words = string_split(arena, c->options ? c->options : "", " "), sent = {0};
    for (size_t i = 0; i < words.count; i++) {
        const Option *option = find_option(words.at[i]);
        if (!option || option->since <= case_language(c)) list_push(arena, &sent, words.at[i]);
    }
    return strings_join(arena, sent, " ");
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
    StringList known = {0};
    for (size_t i = 0; i < COUNT_OF(known_options); i++) list_push(arena, &known, known_options[i].name);
    list_push(arena, &known, "-cl-single-precision-constant");
    if (string_starts_with(option, "-cl-std"))
        return fail(error, STATUS_INVALID,
                    "option '%s' is refused: write -cl-std=CL1.2, CL2.0 or CL3.0, or leave it out for OpenCL C 1.x",
                    option);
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
    StringList words = {0}, kept = {0};
    const Option *language = NULL;
    TRY(split_words(arena, text, &words, error));
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.at[i];
        const Option *option = find_option(word);
        if (string_starts_with(word, "-D") || string_starts_with(word, "-I")) {
            if (!word[2] && ++i == words.count) return fail(error, STATUS_INVALID, "option %s needs a value", word);
            add_preprocessor_option(arena, c, word[1], word[2] ? word + 2 : words.at[i], read);
        } else if (string_equal(word, "-cl-single-precision-constant")) {
            read->single_precision_constants = true;
        } else if (!option) {
            return refuse_option(arena, word, error);
        } else if (!strings_contain(kept, word)) {
            if (option->language && language)
                return fail(error, STATUS_INVALID, "the options name both %s and %s", language->name, word);
            if (option->language) language = option;
            list_push(arena, &kept, word);
        }
    }
    c->options = strings_join(arena, kept, " ");
    return STATUS_OK;
}
