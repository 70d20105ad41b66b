/* The format strings of printf (6.12.13.2), and string literals as source spells them. */
#pragma once

#include "core/lang/type.h"

typedef enum { LENGTH_NONE, LENGTH_HH, LENGTH_H, LENGTH_HL, LENGTH_L } LengthModifier;

/* A conversion specification, or the ordinary characters between two. */
typedef struct {
    const char *text; /* as written; a `%%` is the ordinary text "%" */
    char conversion;  /* 0 for ordinary characters */
    const char *flags;
    int width, precision; /* -1 if left out */
    unsigned lanes;       /* 1 without a vector specifier */
    LengthModifier length;
} FormatPart;
typedef LIST(FormatPart) FormatParts;

/* Returns NULL, or why the format is undefined. */
const char *format_parse(Arena *arena, const char *format, FormatParts *out);
/* From its fields, so that a changed part can be written. */
void format_write(Text *out, const FormatPart *part);
bool format_is_integer(char conversion);
bool format_is_floating(char conversion);
/* The integer type that an integer conversion prints its argument as. */
Scalar format_integer(const FormatPart *part);
/* Whether an argument of this type suits a numeric conversion, its signedness apart. */
bool format_takes(const FormatPart *part, const Type *argument);

/* A string literal in printable ASCII, with the very bytes of `text`. */
const char *string_quote(Arena *arena, Bytes text);
