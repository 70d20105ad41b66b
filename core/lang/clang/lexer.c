/* Splits C text into tokens, skipping comments and spliced newlines. */
#include "core/lang/clang/lexer.h"

#include <ctype.h>
#include <string.h>

static const char *skip_space(const char *at, bool *saw_newline) {
    for (;;) {
        if (at[0] == '/' && at[1] == '/') {
            at = strchrnul(at, '\n');
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else if (at[0] == '\\' && at[1] == '\n') {
            at += 2;
        } else if (isspace((unsigned char)*at)) {
            *saw_newline |= *at++ == '\n';
        } else {
            return at;
        }
    }
}

static bool in_name(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static const char *end_of_quoted(const char *at) {
    char quote = *at++;
    while (*at && *at != quote && *at != '\n') at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at == quote ? at + 1 : at;
}

static Token token_at(const char *at, bool starts_line) {
    at = skip_space(at, &starts_line);
    const char *end = at + 1;
    TokenKind kind = TOKEN_MARK;
    if (!*at) {
        return (Token){TOKEN_END, at, 0, true};
    }
    if (isdigit((unsigned char)at[*at == '.'])) {
        kind = TOKEN_NUMBER;
        while (in_name(*end) || *end == '.' || ((*end == '+' || *end == '-') && strchr("eEpP", end[-1]))) end++;
    } else if (in_name(*at)) {
        kind = TOKEN_NAME;
        while (in_name(*end)) end++;
    } else if (*at == '"' || *at == '\'') {
        kind = TOKEN_QUOTED;
        end = end_of_quoted(at);
    } else if (strncmp(at, "...", 3) == 0) {
        end = at + 3;
    } else if (strncmp(at, "--", 2) == 0 || strncmp(at, "->", 2) == 0) {
        end = at + 2;
    }
    return (Token){kind, at, (size_t)(end - at), starts_line};
}

Token token_first(const char *text) {
    return token_at(text, true);
}

Token token_next(Token token) {
    return token_at(token.at + token.size, false);
}

bool token_starts_with(Token token, const char *prefix) {
    size_t size = strlen(prefix);
    return token.size >= size && memcmp(token.at, prefix, size) == 0;
}

bool token_is(Token token, const char *spelling) {
    return *token.at == *spelling && token.size == strlen(spelling) && token_starts_with(token, spelling);
}

bool token_is_any(Token token, const char *const *spellings) {
    while (*spellings && !token_is(token, *spellings)) spellings++;
    return *spellings != NULL;
}

Token token_find(Token token, const char *spelling) {
    while (token.kind != TOKEN_END && !token_is(token, spelling)) token = token_next(token);
    return token;
}

Token token_closing(Token open) {
    size_t depth = token_is(open, "(");
    Token token = open;
    while (depth > 0 && token.kind != TOKEN_END) {
        token = token_next(token);
        if (token_is(token, "(")) depth++;
        if (token_is(token, ")")) depth--;
    }
    return token;
}

unsigned line_at(const char *text, const char *place) {
    unsigned line = 1;
    for (; text < place; text++) line += *text == '\n';
    return line;
}
