/* Files and folders. Every error names the path. */
#pragma once

#include "core/base/text.h"

/* The contents are followed by a NUL. A file of more than `limit` bytes gives STATUS_LIMIT. */
Status file_read(Arena *arena, const char *path, size_t limit, Bytes *out, Error *error);
/* Atomic and durable: after a crash or a full disk, `path` holds either the old or the new contents. It replaces
 * whatever is there, so a path that the user named goes through output.h. */
Status file_write(const char *path, Bytes contents, Error *error);
/* Whether `path` is a plain file with exactly these contents. */
bool file_holds(const char *path, Bytes contents);
bool file_exists(const char *path);
bool file_is_folder(const char *path);

/* Parents too; an existing folder is fine. */
Status folder_make(const char *path, Error *error);
/* Appends the files whose names end in `suffix`, sorted, from subfolders too if `deep`. Hidden names, pipes and
 * devices are left out. */
Status folder_list(Arena *arena, const char *path, const char *suffix, bool deep, StringList *out, Error *error);
/* With all that it holds. Links are not followed, and a missing folder is fine. */
Status folder_remove(const char *path, Error *error);
/* Deletes what file_write() left half done in `path` when its process was killed. */
void folder_sweep(const char *path);

const char *path_join(Arena *arena, const char *folder, const char *name);
const char *path_name(const char *path);
const char *path_folder(Arena *arena, const char *path);
