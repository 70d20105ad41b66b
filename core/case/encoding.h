/* Text files as people save them. */
#pragma once

#include "core/base/text.h"

/* Gives UTF-8 with \n after each line and no byte-order mark. A byte that is not UTF-8 becomes U+FFFD, which does no
 * harm in a comment and is an error in code. Unusual spaces become plain ones, and those without width go. */
Status text_decode(Arena *arena, const char *path, Bytes contents, const char **out, Error *error);
