/* What the mutations with the atomics of C11 share. */
#pragma once

#include "generators/kit/statement.h"

/* How one mutation's calls are written. They share a scope, since atomics with different ones race. */
typedef struct {
    const Type *type; /* of the values */
    MemoryScope scope;
    bool is_relaxed; /* only what every OpenCL 3.0 device has: relaxed order, within a group */
} AtomicStyle;

AtomicStyle c11_style(Kit *kit);
/* `builtin` is an _explicit one. It gets orders that it may have, and the scope; or is written without them. */
Node *c11_call(Kit *kit, const AtomicStyle *style, Builtin builtin, NodeList arguments);
/* One of the atomic_fetch_ functions, _explicit. */
Builtin c11_pick_fetch(Kit *kit);
/* A buffer of `count` atomics with random contents. */
Var *c11_buffer(Kit *kit, const AtomicStyle *style, size_t count);
/* A fence or a barrier as OpenCL C 2.0 spells them, or nothing. */
void c11_maybe_fence(Kit *kit, const AtomicStyle *style);
