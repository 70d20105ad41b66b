/* What the mutations with program-scope variables share. */
#pragma once

#include "generators/kit/kit.h"

/* A new variable in global memory: at program scope, or static in the kit's kernel. `init` may be NULL. */
Var *static_declare(Kit *kit, const char *name, const Type *type, Node *init, bool at_program_scope);
/* Repeats the last launch now and then, so that what a variable keeps from the one before shows. */
void static_launch_again(Kit *kit);
