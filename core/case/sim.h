/* Oclgrind's .sim files: a program's path, a kernel's name, the global and local size, and the arguments. */
#pragma once

#include "core/case/case.h"

/* The program is looked for beside `path`, then in the current folder; it becomes the case's `path` and `source`.
 * An unsupported case has no buffers or arguments. Errors start with "path:line: ". */
Status sim_read(Arena *arena, const char *path, Bytes contents, const ReadOptions *options, Case **out, Error *error);
