/* Where our own files are. A program that has cldiverge-worker beside it, as in a build folder, has them all there.
 * Any other is taken to be in PREFIX/bin, with programs in PREFIX/lib/cldiverge and cases in PREFIX/share/cldiverge. */
#pragma once

#include "core/base/text.h"

/* A program or library of ours, such as "cldiverge-worker". */
Status resource_program(Arena *arena, const char *name, const char **path, Error *error);
/* "seeds" or "corpus". */
Status resource_folder(Arena *arena, const char *name, const char **path, Error *error);
