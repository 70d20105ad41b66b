/* A buffer's contents as a list of numbers, for repro.c and piglit.cl. */
#pragma once

#include "core/base/text.h"
#include "core/lang/type.h"

typedef struct {
    Scalar scalar;
    const uint8_t *data;
    size_t count;
} Elements;

uint64_t elements_at(Elements elements, size_t index);
/* The shortest prefix, of at most 64 elements, that gives them all when repeated; else their count. */
size_t elements_period(Elements elements);
/* A NaN other than the one that `NAN` or "nan" stands for. */
bool elements_have_odd_nan(Elements elements);
/* Adds the words, with `separator` between them, and `line_break` in its place where a line would get too long. */
void elements_wrap(Text *out, StringList words, const char *separator, const char *line_break);
