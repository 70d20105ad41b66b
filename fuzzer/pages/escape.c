/* Text from kernels, drivers and users stays text in every page. */
#include "core/base/printable.h"
#include "fuzzer/pages/overview.h"

#include <glib.h>

const char *escape_markup(Arena *arena, const char *text) {
    g_autofree char *escaped = g_markup_escape_text(printable(arena, text), -1);
    return string_copy(arena, escaped);
}

static const char *percent_encode(Arena *arena, const char *text, const char *allowed) {
    g_autofree char *escaped = g_uri_escape_string(text, allowed, false);
    return string_copy(arena, escaped);
}

const char *escape_link(Arena *arena, const char *link) {
    if (!string_starts_with(link, "https://") && !string_starts_with(link, "http://")) return NULL;
    return percent_encode(arena, link, ":/?#@&=+,;%");
}

const char *escape_segment(Arena *arena, const char *name) {
    return percent_encode(arena, name, NULL);
}
