/* One rule decides the encoding: a file is UTF-8 unless its byte-order mark says otherwise. */
#include "core/case/encoding.h"

#include <glib.h>
#include <string.h>

static bool starts_with(Bytes bytes, const char *prefix, size_t size) {
    return bytes.size >= size && memcmp(bytes.at, prefix, size) == 0;
}

/* NULL for UTF-8. */
static const char *marked_encoding(Bytes bytes) {
    if (starts_with(bytes, "\xff\xfe\0\0", 4) || starts_with(bytes, "\0\0\xfe\xff", 4)) return "UTF-32";
    return starts_with(bytes, "\xff\xfe", 2) || starts_with(bytes, "\xfe\xff", 2) ? "UTF-16" : NULL;
}

/* What editors and web pages add to text without showing it. Longer spellings come first. */
static const struct {
    const char *from, *to;
} replacements[] = {
    {"\r\r\n", "\n"},                                /* CRLF converted twice */
    {"\r\n", "\n"},   {"\r", "\n"},    {"\x1a", ""}, /* the end-of-file mark of DOS */
    {"\u00a0", " "},  {"\u2002", " "}, {"\u2003", " "}, {"\u2007", " "}, {"\u2009", " "}, {"\u202f", " "},
    {"\u3000", " "},  {"\u200b", ""},  {"\u200e", ""},  {"\u2060", ""},  {"\ufeff", ""},
};

/* Adds the character at the start of `rest`, or what replaces it. Returns the bytes taken. */
static size_t add_cleaned(Text *text, Bytes rest) {
    for (size_t i = 0; i < COUNT_OF(replacements); i++) {
        size_t size = strlen(replacements[i].from);
        if (!starts_with(rest, replacements[i].from, size)) continue;
        text_add(text, replacements[i].to);
        return size;
    }
    size_t plain = 1;
    while (plain < rest.size && (rest.at[plain] == '\n' || (rest.at[plain] >= ' ' && rest.at[plain] < 0xc0))) plain++;
    text_add_bytes(text, rest.at, plain);
    return plain;
}

Status text_decode(Arena *arena, const char *path, Bytes contents, const char **out, Error *error) {
    const char *encoding = marked_encoding(contents), *start = contents.size ? (const char *)contents.at : "";
    gsize size = contents.size;
    g_autofree char *converted = encoding ? g_convert(start, (gssize)size, "UTF-8", encoding, NULL, &size, NULL) : NULL;
    if (encoding && !converted)
        return fail(error, STATUS_INVALID, "%s: it starts as %s, but is damaged", path, encoding);
    if (converted) start = converted;
    if (memchr(start, 0, size))
        return fail(
            error, STATUS_INVALID,
            "%s: not a text file: it holds zero bytes. If it is UTF-16 with no byte-order mark, save it as UTF-8.",
            path);
    g_autofree char *valid = g_utf8_make_valid(start, (gssize)size);
    Bytes utf8 = string_bytes(valid);
    Text text = {.arena = arena};
    for (size_t at = 0; at < utf8.size;) at += add_cleaned(&text, (Bytes){utf8.at + at, utf8.size - at});
    if (text.size > 0 && text.at[text.size - 1] != '\n') text_add(&text, "\n");
    *out = text_string(&text);
    return STATUS_OK;
}
