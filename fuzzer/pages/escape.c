/* Text from kernels, drivers and users stays text in every page. */
#include "core/base/printable.h"
#include "fuzzer/pages/overview.h"

#include <ctype.h>
#include <string.h>

const char *escape_markup(Arena *arena, const char *text) {
    Text out = {.arena = arena};
    for (const char *at = printable(arena, text); *at; at++) {
        if (strchr("&<>\"'", *at))
            text_format(&out, "&#%d;", *at);
        else
            text_add_bytes(&out, at, 1);
    }
    return text_string(&out);
}

static const char *percent_encode(Arena *arena, const char *text, const char *allowed) {
    Text out = {.arena = arena};
    for (const char *at = text; *at; at++) {
        if (isalnum((unsigned char)*at) || strchr(allowed, *at))
            text_add_bytes(&out, at, 1);
        else
            text_format(&out, "%%%02X", (unsigned char)*at);
    }
    return text_string(&out);
}

const char *escape_link(Arena *arena, const char *link) {
    if (!string_starts_with(link, "https://") && !string_starts_with(link, "http://")) return NULL;
    return percent_encode(arena, link, "-._~:/?#@&=+,;%");
}

const char *escape_segment(Arena *arena, const char *name) {
    return percent_encode(arena, name, "-._");
}
