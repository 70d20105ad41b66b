/* The typing rules of OpenCL C 1.2, sections 6.2 and 6.3. node_retype(), in build.h, applies them to one node. */
#pragma once

#include "core/lang/tree.h"

/* Converts as if by assignment, by setting `used_as`. False if the language has no such conversion. */
bool typing_convert(Arena *arena, Node *value, const Type *to);
/* The same for an initialiser, which may be a list. */
bool typing_initialise(Arena *arena, Node *init, const Type *object);
