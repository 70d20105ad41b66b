/* What the mutations with generic pointers share. */
#pragma once

#include "generators/site.h"

const Type *generic_type(Arena *arena, const Type *pointer);
/* to_global, to_local or to_private. */
Node *generic_to(Arena *arena, Space space, Node *pointer);
/* The same pointer, from a new helper that is not inlined. */
Node *generic_hide(Edit *edit, Node *pointer);
