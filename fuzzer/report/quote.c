/* Escapes foreign text for each place in a report where it may stand. */
#include "fuzzer/report/quote.h"

#include "core/lang/format.h"

#include "core/base/printable.h"

#include <ctype.h>
#include <glib.h>
#include <string.h>

const char *quote_markdown(Arena *arena, const char *text) {
    Text out = {.arena = arena};
    const char *clean = printable(arena, text);
    for (const char *at = clean; *at; at++) {
        /* An underscore within a word is no emphasis, and names are full of them. */
        bool inside_word = at > clean && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)at[1]);
        if (strchr("\\`*[]>|&~#@!$", *at) || (*at == '_' && !inside_word)) text_add(&out, "\\");
        if (*at == '<') /* not every dialect honours a backslash before it */
            text_add(&out, "&lt;");
        else
            text_add_bytes(&out, *at == '\n' || *at == '\t' ? " " : at, 1);
    }
    return text_string(&out);
}

void quote_fenced(Text *out, const char *language, const char *text) {
    const char *clean = printable(out->arena, text);
    size_t longest = 2;
    for (const char *at = strchr(clean, '`'); at; at = strchr(at, '`')) {
        size_t run = strspn(at, "`");
        if (run > longest) longest = run;
        at += run;
    }
    char *fence = NEW_ARRAY(out->arena, char, longest + 2);
    memset(fence, '`', longest + 1);
    text_format(out, "%s%s\n%s%s%s\n", fence, language, clean, string_ends_with(clean, "\n") ? "" : "\n", fence);
}

const char *quote_c_string(Arena *arena, const char *text, size_t size) {
    return string_quote(arena, (Bytes){(const uint8_t *)text, size});
}

const char *quote_c_comment(Arena *arena, const char *text) {
    Text out = {.arena = arena};
    char last = ' ';
    for (const char *at = text; *at; at++) {
        char letter = *at < ' ' || *at > '~' ? ' ' : *at;
        if ((last == '*' && letter == '/') || (last == '/' && letter == '*') || (last == '?' && letter == '?') ||
            (last == '!' && letter == '*'))
            text_add(&out, " ");
        text_add_bytes(&out, &letter, 1);
        last = letter;
    }
    if (last == '\\') text_add(&out, ".");
    return text_string(&out);
}

const char *quote_shell(Arena *arena, const char *text) {
    if (*text && !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_+=./,:")]) return text;
    g_autofree char *quoted = g_shell_quote(text);
    return string_copy(arena, quoted);
}
