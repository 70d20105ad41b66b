/* For packing what holds a program. */
#pragma once

#include "core/base/pack.h"

/* A Describe for a Program that is fresh from program_clone(), and so points to nothing stale. */
void describe_program(Packer *packer, const void *object);
