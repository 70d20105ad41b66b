#include "core/base/printable.h"

#include <glib.h>

#define REPLACEMENT "\xef\xbf\xbd"

static bool is_harmless(gunichar code) {
    if (code == '\n' || code == '\t') return true;
    bool reorders_text = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    bool barred_from_xml = code == 0xfffe || code == 0xffff;
    return !g_unichar_iscntrl(code) && !reorders_text && !barred_from_xml;
}

const char *printable(Arena *arena, const char *text) {
    Text out = {.arena = arena};
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        if (is_harmless(g_utf8_get_char(at)))
            text_add_bytes(&out, at, (size_t)(g_utf8_next_char(at) - at));
        else if (*at != '\r')
            text_add(&out, REPLACEMENT);
    }
    return text_string(&out);
}
