#include "core/check/printed.h"

#include "core/lang/format.h"

#include <string.h>

enum { CHARACTERS = 256, SHOWN = 160 };

bool printed_is_exact(const Printed *printed) {
    return !printed->text.size || !memchr(printed->text.at, PRINTED_ANY, printed->text.size);
}

/* Going back to the last wildcard is enough, since each stretch between two is best matched as early as it can be. */
static bool matches(Bytes pattern, Bytes text) {
    size_t p = 0, t = 0, retry_p = 0, retry_t = 0;
    while (t < text.size) {
        if (p < pattern.size && pattern.at[p] == PRINTED_ANY) {
            retry_p = ++p;
            retry_t = t;
        } else if (p < pattern.size && pattern.at[p] == text.at[t]) {
            p++;
            t++;
        } else if (retry_p) {
            p = retry_p;
            t = ++retry_t;
        } else {
            return false;
        }
    }
    while (p < pattern.size && pattern.at[p] == PRINTED_ANY) p++;
    return p == pattern.size;
}

/* The first character of which the text has too few or too many; CHARACTERS if there is none. */
static unsigned miscounted(const Printed *printed, Bytes text, size_t *wanted, size_t *got) {
    size_t in_pattern[CHARACTERS] = {0}, in_text[CHARACTERS] = {0};
    for (size_t i = 0; i < printed->text.size; i++) in_pattern[printed->text.at[i]]++;
    for (size_t i = 0; i < text.size; i++) in_text[text.at[i]]++;
    for (unsigned c = 0; c < CHARACTERS; c++) {
        *wanted = c == PRINTED_ANY ? 0 : in_pattern[c];
        *got = in_text[c];
        if (*got < *wanted || (*got > *wanted && !in_pattern[PRINTED_ANY])) return c;
    }
    return CHARACTERS;
}

bool printed_allows(const Printed *printed, Bytes text) {
    size_t wanted = 0, got = 0;
    return printed->mixed ? miscounted(printed, text, &wanted, &got) == CHARACTERS : matches(printed->text, text);
}

static const char *excerpt(Arena *arena, Bytes text, size_t start, bool is_pattern) {
    size_t end = text.size - start > SHOWN ? start + SHOWN : text.size;
    Text out = {.arena = arena};
    text_add(&out, start ? "... " : "");
    for (size_t from = start, i = start; i <= end; i++) {
        if (i < end && !(is_pattern && text.at[i] == PRINTED_ANY)) continue;
        if (i > from || start == end)
            text_add(&out, string_quote(arena, (Bytes){i > from ? text.at + from : NULL, i - from}));
        if (i < end) text_add(&out, "<any>");
        from = i + 1;
    }
    text_add(&out, end < text.size ? " ..." : "");
    return text_string(&out);
}

const char *printed_contrast(Arena *arena, const Printed *printed, const char *source, Bytes text) {
    size_t same = 0, wanted = 0, got = 0;
    while (same < text.size && same < printed->text.size && text.at[same] == printed->text.at[same]) same++;
    size_t start = same > SHOWN / 2 && !printed->mixed ? same - SHOWN / 4 : 0;
    Text out = {.arena = arena};
    text_format(&out, "%s %s\nthe specification gives %s\n", source, excerpt(arena, text, start, false),
                excerpt(arena, printed->text, start, true));
    unsigned c = printed->mixed ? miscounted(printed, text, &wanted, &got) : CHARACTERS;
    if (c < CHARACTERS)
        text_format(&out, "the order is free, but the count of %s is %zu and not %zu\n",
                    string_quote(arena, (Bytes){&(uint8_t){(uint8_t)c}, 1}), got, wanted);
    return text_string(&out);
}
