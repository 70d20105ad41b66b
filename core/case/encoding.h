/* Text files as people save them. */
#pragma once

#include "core/base/text.h"

/* UTF-8, UTF-16, UTF-32 or Windows-1252 to UTF-8 with \n after each line and no byte-order mark. Unusual spaces
 * become plain ones, and those without width go. A file that is not text is refused, with its path. */
Status text_decode(Arena *arena, const char *path, Bytes contents, const char **out, Error *error);
