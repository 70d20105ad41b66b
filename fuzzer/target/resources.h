/* Where our own files are: beside the program in a build folder, or under the prefix that it was installed in. */
#pragma once

#include "core/base/text.h"

/* A program or library of ours, such as "cldiverge-worker". */
Status resource_program(Arena *arena, const char *name, const char **path, Error *error);
/* "seeds" or "corpus". */
Status resource_folder(Arena *arena, const char *name, const char **path, Error *error);
