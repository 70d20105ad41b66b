/* Makes text from drivers and files harmless to terminals, and valid in JSON and XML. */
#pragma once

#include "core/base/text.h"

/* Broken UTF-8, and control characters other than newline and tab, become U+FFFD. Carriage returns are dropped. */
const char *printable(Arena *arena, const char *text);
