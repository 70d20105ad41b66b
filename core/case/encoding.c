/* Guesses a file's encoding, and removes what editors and web pages add to text without showing it. */
#include "core/case/encoding.h"

#include <iconv.h>
#include <string.h>

static bool starts_with(Bytes bytes, const char *prefix, size_t size) {
    return bytes.size >= size && memcmp(bytes.at, prefix, size) == 0;
}

/* By the byte-order mark, or by the zero bytes around a first character that is ASCII. NULL for 8-bit text. */
static const char *wide_encoding(Bytes bytes) {
    if (starts_with(bytes, "\xff\xfe\0\0", 4)) return "UTF-32LE";
    if (starts_with(bytes, "\0\0\xfe\xff", 4)) return "UTF-32BE";
    if (starts_with(bytes, "\xff\xfe", 2)) return "UTF-16LE";
    if (starts_with(bytes, "\xfe\xff", 2)) return "UTF-16BE";
    if (bytes.size < 4) return NULL;
    if (bytes.at[0] && !bytes.at[1]) return bytes.at[2] || bytes.at[3] ? "UTF-16LE" : "UTF-32LE";
    if (!bytes.at[0] && bytes.at[1]) return "UTF-16BE";
    return NULL;
}

static bool convert(Arena *arena, const char *encoding, Bytes in, Bytes *out) {
    size_t capacity = 3 * in.size + 1, room = capacity;
    char *start = arena_alloc(arena, capacity, 1), *to = start, *from = (char *)in.at;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return false;
    bool converted = iconv(converter, &from, &in.size, &to, &room) != (size_t)-1;
    iconv_close(converter);
    *out = (Bytes){(const uint8_t *)start, capacity - room};
    return converted;
}

static bool is_ascii(Bytes bytes) {
    for (size_t i = 0; i < bytes.size; i++)
        if (bytes.at[i] >= 0x80) return false;
    return true;
}

static bool to_utf8(Arena *arena, Bytes contents, Bytes *out) {
    const char *wide = wide_encoding(contents);
    if (wide) return convert(arena, wide, contents, out);
    if (starts_with(contents, "\xef\xbb\xbf", 3)) contents = (Bytes){contents.at + 3, contents.size - 3};
    *out = contents;
    return is_ascii(contents) || convert(arena, "UTF-8", contents, out) || convert(arena, "CP1252", contents, out) ||
           convert(arena, "ISO-8859-1", contents, out);
}

/* Longer spellings come first. */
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
    Bytes utf8 = {0};
    if (!to_utf8(arena, contents, &utf8) || (utf8.size > 0 && memchr(utf8.at, 0, utf8.size)))
        return fail(error, STATUS_INVALID, "%s: not a text file in UTF-8, UTF-16 or Latin-1", path);
    Text text = {.arena = arena};
    for (size_t at = 0; at < utf8.size;) at += add_cleaned(&text, (Bytes){utf8.at + at, utf8.size - at});
    if (text.size > 0 && text.at[text.size - 1] != '\n') text_add(&text, "\n");
    *out = text_string(&text);
    return STATUS_OK;
}
