/* The one rule for files in places that the user names: a command replaces or deletes only what it wrote itself, and
 * never one of its inputs.
 *
 * A single file shows who wrote it by a mark in an extended attribute, which no longer fits once the file is edited or
 * renamed. A folder that is ours for good, such as a campaign's, claims its names when it is made. */
#pragma once

#include "core/base/text.h"

typedef struct {
    Arena *arena;
    const char *command; /* "reduce" */
    StringList inputs;   /* the paths that it reads */
} Output;

/* An error if the rule forbids writing `path`. Ask before long work, and before the first of several files. */
Status output_check(const Output *output, const char *path, Error *error);
/* Atomic, like file_write(). A file that holds these contents already is left as it is. */
Status output_write(const Output *output, const char *path, Bytes contents, Error *error);
/* Deletes `path` if the rule allows it, and leaves any other file alone. */
Status output_discard(const Output *output, const char *path, Error *error);

/* An error if `folder` has a file under any of these names. Once the caller has recorded that the folder is its own,
 * as a campaign does with its database, it may use file_write() on them. */
Status output_claim(const char *folder, const char *const *names, size_t count, Error *error);
