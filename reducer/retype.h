/* Changes types throughout a program. */
#pragma once

#include "core/lang/tree.h"

/* It sees each type after what that points at or holds, and returns it or another. */
typedef const Type *TypeChange(Arena *arena, const Type *type, const void *context);
const Type *changed_type(Arena *arena, const Type *type, TypeChange *change, const void *context);
void change_types(Arena *arena, Program *program, TypeChange *change, const void *context);
