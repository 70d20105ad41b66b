/* Recognises the constructs of scan.h. */
#pragma once

#include "core/lang/tree.h"

/* A bit for each construct in the kernel or in the helpers that it calls. */
unsigned constructs_of(const Function *kernel);
bool construct_is_peeled_loop(const Node *node, const void *unused);
