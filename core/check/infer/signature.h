/* What a kernel's text says about its launch: the ids that it asks for, and what its integer parameters are for. */
#pragma once

#include "core/check/infer/flow.h"

typedef struct {
    unsigned bounds;    /* bit d: work-items whose id in dimension d is not below it have nothing to do */
    bool bounds_all;    /* it bounds an index that is made of several dimensions */
    bool compared;      /* with anything */
    bool bounds_phases; /* it decides the trips of a loop that holds a barrier */
    Sources scales;     /* the indices that it is multiplied by */
    Sources beside;     /* the parameters that share an address with it */
} Role;

typedef struct {
    const Program *program; /* only the kernel and what it uses */
    const Function *kernel;
    unsigned dimensions;
    Sources asked;            /* the ids and sizes that it asks for */
    bool is_task;             /* it never asks who it is, so it is meant for one work-item */
    bool fixed_group;         /* it is written for one size of group */
    LIST(size_t) group_sides; /* likeliest first */
    Role *roles;              /* for each parameter */
    size_t stride_unit;       /* the largest element that it reaches through a pointer to bytes; else 1 */
} Signature;

Signature signature_read(Arena *arena, const Program *program, const Function *kernel);
/* It is the distance between rows or planes, and nothing else. */
bool role_is_stride(const Role *role);
