/* Keeps foreign text (kernels, driver output, device names) from being read as Markdown, as C or by a shell. */
#pragma once

#include "core/base/text.h"

/* On one line or in a table's cell, with everything that Markdown, HTML or a tracker's @-mentions would act on escaped.
 */
const char *quote_markdown(Arena *arena, const char *text);
/* A fenced block whose fence is longer than any run of backticks in it. */
void quote_fenced(Text *out, const char *language, const char *text);
/* One C string literal in printable ASCII, with the very bytes of `text`. */
const char *quote_c_string(Arena *arena, const char *text, size_t size);
/* On one line, fit to stand inside a C block comment. */
const char *quote_c_comment(Arena *arena, const char *text);
/* One word for a shell, in single quotes if it needs any. */
const char *quote_shell(Arena *arena, const char *text);
