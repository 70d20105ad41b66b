/* What the readers of all formats share. */
#pragma once

#include "core/case/case.h"

/* file_read(), within the limit on sources. */
Status case_read_file(Arena *arena, const char *path, const Limits *limits, Bytes *contents, Error *error);
/* Parses the case's `source` for the kernels that its launches name, and sets all that follows from it. An
 * unsupported program is no error. */
Status case_read_program(Arena *arena, Case *c, const char *path, const ReadOptions *options, Error *error);
/* Gives the buffer its zeros, if they fit beside the `memory` that is taken already. */
Status buffer_reserve(Arena *arena, Buffer *buffer, uint64_t *memory, const Limits *limits, Error *error);
Status launch_within_limits(const Launch *launch, const Limits *limits, Error *error);
/* Puts "path:line: " before the text of a failure. */
Status error_at_line(Status status, const char *path, uint32_t line, Error *error);
/* The same, and it names the cause if that line of the text could not be decoded. */
Status error_in_text(Status status, const char *path, const char *text, uint32_t line, Error *error);
