/* C++ symbols for people to read. Signatures keep the mangled ones, which are stored. */
#pragma once

#include "core/base/text.h"

/* The text with each mangled word as a name without parameters, such as "llvm::InlineFunction". */
const char *demangle_words(Arena *arena, const char *text);
