/* A rough C tokeniser, for the few questions that libclang does not answer. It expands nothing. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_QUOTED, TOKEN_MARK } TokenKind;

/* A mark is one character, or "--", "->" or "...". */
typedef struct {
    TokenKind kind;
    const char *at;
    size_t size;
    bool starts_line;
} Token;

Token token_first(const char *text);
Token token_next(Token token);
bool token_is(Token token, const char *spelling);
bool token_starts_with(Token token, const char *prefix);
/* `spellings` ends with NULL. */
bool token_is_any(Token token, const char *const *spellings);
/* The first such token from `token` on, or the end. */
Token token_find(Token token, const char *spelling);
/* From a '(' to its ')', or to the end. Any other token is returned as it is. */
Token token_closing(Token open);
/* The line of a place in a text, from 1. */
unsigned line_at(const char *text, const char *place);
