/* Keeps the user's folders out of a report, which is made to be published. */
#pragma once

#include "core/base/text.h"

/* For text that people read. Every absolute path outside the system's folders becomes ".../NAME". */
const char *paths_shorten(Arena *arena, const char *text);
/* For text that a reproducer needs whole. The home folder becomes "~", which the reproducer turns back. */
const char *paths_from_home(Arena *arena, const char *text);
