/* A text that is valid for some device must not be called a syntax error. */
#pragma once

#include "core/case/case.h"

/* Like parse_source(), but a text that does not compile is tried as a later version of the language, which is then
 * added to the case's options, and as for a device with the vendor extensions that the checker models. */
Status dialect_parse(Arena *arena, Case *c, Source source, Parsed *parsed, Error *error);
