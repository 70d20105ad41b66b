#include "fuzzer/report/paths.h"

#include <glib.h>
#include <string.h>

/* A path starts where no word, relative path or URL goes on; or after -I, -L or file://. */
#define PATH_START "(?:(?<![\\w./~})*-])(?<!:(?=//))|(?<=-[IL])|(?<=file://))"
#define PATH_PART "[^\\s/\"'`:,;<>()\\[\\]]+"
#define SYSTEM_FOLDER "/(?:usr|lib|lib64|bin|etc|dev|proc|sys)/"

/* Drivers print any bytes, so the text is not taken as UTF-8. */
static const char *replace(Arena *arena, const char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autofree char *replaced = g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
    return replaced ? string_copy(arena, replaced) : "(left out)";
}

static const char *replace_folder(Arena *arena, const char *text, const char *folder, const char *replacement) {
    size_t length = folder ? strlen(folder) : 0;
    while (length && folder[length - 1] == '/') length--;
    if (length == 0) return text;
    Text pattern = {.arena = arena};
    text_add(&pattern, PATH_START);
    for (size_t i = 0; i < length; i++) text_format(&pattern, "\\x%02x", (unsigned char)folder[i]);
    text_add(&pattern, "(?![\\w-])");
    return replace(arena, text, text_string(&pattern), replacement);
}

const char *paths_from_home(Arena *arena, const char *text) {
    const char *home = g_getenv("HOME");
    return replace_folder(arena, text, home ? home : g_get_home_dir(), "~");
}

const char *paths_shorten(Arena *arena, const char *text) {
    /* These two are known by name, so they go even if they hold spaces. */
    g_autofree char *current = g_get_current_dir();
    text = paths_from_home(arena, replace_folder(arena, text, current, "~"));
    text = replace(arena, text, PATH_START "~(?:/" PATH_PART ")*(/" PATH_PART ")", "...\\1");
    return replace(arena, text, PATH_START "(?!" SYSTEM_FOLDER ")(?:/+" PATH_PART ")+(/" PATH_PART ")", "...\\1");
}
