/* Random calls of printf. */
#pragma once

#include "generators/kit/statement.h"

/* With one to three conversions. Unless `is_plain`, they have flags, widths and precisions. */
Node *printf_call(Kit *kit, bool is_plain);
/* The conversion, without flags, that prints a value of this type: "%v4hhu". */
const char *printf_conversion(Arena *arena, const Type *type);
/* `statement`, for the first work-item alone: the text of several can be mixed in any way. */
Node *printf_by_one(Kit *kit, Node *statement);
