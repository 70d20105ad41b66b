/* What the mutations of a launch's shape share. They change all launches of a kernel alike, since a driver may
 * compile once for each shape. */
#pragma once

#include "generators/site.h"

/* For Mutation.applies: the body of a kernel whose launches all have the same shape and a given local size. */
bool geometry_is_fixed(const Edit *edit, const Node *site);
/* The kernel's first launch. */
Launch geometry_of(const Edit *edit, const Function *kernel);
/* Gives all the kernel's launches this shape, and makes reqd_work_group_size agree. Where there are more work-items,
 * or more in a group, the arguments' memory grows in proportion. False if that is the shape they had. */
bool geometry_set(Edit *edit, Function *kernel, const Launch *shape);
/* A divisor of `number`, each as likely. */
size_t geometry_divisor(Rng *rng, size_t number);

/* The calls that ask about one dimension, such as get_global_id(0), in a kernel and its helpers. */
NodeList geometry_queries(Arena *arena, const Function *kernel, unsigned dimension);
/* What such a call returns for a dimension that the launch does not have. */
Node *geometry_unused(Arena *arena, const Node *query);
