/* Finds, checks and lays out the structs and unions that a program uses. */
#pragma once

#include "core/lang/tree.h"

/* Fills program->records. The rest of the program must be resolved. */
Status records_collect(Arena *arena, Program *program, Error *error);
/* Whether variables and fields may have the type: it has a size, and is no half, image or sampler. */
bool type_is_storable(const Type *type);
