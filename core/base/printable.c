/* Decodes UTF-8 strictly (RFC 3629), and replaces what must not be shown. */
#include "core/base/printable.h"

/* The length of the well-formed character at `at`, or 0. */
static size_t decode(const uint8_t *at, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = at[0];
    if (at[0] < 0x80) return 1;
    if (at[0] < 0xc0 || at[0] >= 0xf8) return 0;

    size_t length = at[0] >= 0xf0 ? 4 : at[0] >= 0xe0 ? 3 : 2;
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80) return 0;
        *code = *code << 6 | (at[i] & 0x3fU);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < least[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

static bool is_harmless(uint32_t code) {
    if (code == '\n' || code == '\t') return true;
    bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    bool reorders_text = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return !control && !reorders_text && code != 0xfffe && code != 0xffff;
}

const char *printable(Arena *arena, const char *text) {
    Text out = {.arena = arena};
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        uint32_t code;
        size_t length = decode(at, &code);
        if (length && is_harmless(code))
            text_add_bytes(&out, at, length);
        else if (*at != '\r')
            text_add(&out, "\xef\xbf\xbd");
        at += length ? length : 1;
    }
    return text_string(&out);
}
