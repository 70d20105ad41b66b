/* Reading and changing the shape of a kernel's launches. */
#include "generators/host/geometry.h"

#include <string.h>

static bool same_shape(const Launch *a, const Launch *b) {
    return a->dimensions == b->dimensions && a->driver_picks_local == b->driver_picks_local &&
           memcmp(a->global, b->global, sizeof a->global) == 0 && memcmp(a->local, b->local, sizeof a->local) == 0 &&
           memcmp(a->offset, b->offset, sizeof a->offset) == 0;
}

bool geometry_is_fixed(const Edit *edit, const Node *site) {
    if (!site_is_kernel(edit, site)) return false;
    LaunchList launches = kernel_launches(edit, site->function);
    for (size_t i = 0; i < launches.count; i++)
        if (launches.at[i]->driver_picks_local || !same_shape(launches.at[i], launches.at[0])) return false;
    return launches.count > 0;
}

Launch geometry_of(const Edit *edit, const Function *kernel) {
    return *kernel_launches(edit, kernel).at[0];
}

static size_t scale(size_t size, size_t from, size_t to) {
    return to > from ? (size * to + from - 1) / from : size;
}

/* A buffer smaller than the launch holds settings, not something for each work-item. */
static void grow_buffers(Edit *edit, const Launch *launch, const Launch *shape, bool *grown) {
    size_t from = launch_work_items(launch), to = launch_work_items(shape);
    for (size_t i = 0; i < launch->arguments.count; i++) {
        const Argument *argument = &launch->arguments.at[i];
        if (argument->kind != ARGUMENT_BUFFER || grown[argument->buffer]) continue;
        Buffer *buffer = &edit->c->buffers.at[argument->buffer];
        if (buffer_is_image(buffer) || buffer->count < from) continue;
        buffer_resize(edit->arena, buffer, scale(buffer->count, from, to));
        grown[argument->buffer] = true;
    }
}

static void grow_local_memory(Launch *launch, const Launch *shape) {
    if (launch->driver_picks_local || shape->driver_picks_local) return;
    size_t from = launch_group_size(launch), to = launch_group_size(shape);
    for (size_t i = 0; i < launch->arguments.count; i++) {
        Argument *argument = &launch->arguments.at[i];
        if (argument->kind == ARGUMENT_LOCAL) argument->size = scale(argument->size, from, to);
    }
}

bool geometry_set(Edit *edit, Function *kernel, const Launch *shape) {
    LaunchList launches = kernel_launches(edit, kernel);
    bool *grown = NEW_ARRAY(edit->arena, bool, edit->c->buffers.count);
    bool changed = false;
    for (size_t i = 0; i < launches.count; i++) {
        Launch *launch = launches.at[i];
        changed |= !same_shape(launch, shape);
        grow_buffers(edit, launch, shape, grown);
        grow_local_memory(launch, shape);
        Launch reshaped = *shape;
        reshaped.arguments = launch->arguments;
        *launch = reshaped;
    }
    for (size_t d = 0; d < 3 && kernel->required_group[d]; d++)
        kernel->required_group[d] = shape->driver_picks_local ? 0 : shape->local[d];
    return changed;
}

size_t geometry_divisor(Rng *rng, size_t number) {
    size_t chosen = 1, seen = 1;
    for (size_t divisor = 2; divisor <= number; divisor++)
        if (number % divisor == 0 && rng_one_in(rng, ++seen)) chosen = divisor;
    return chosen;
}

NodeList geometry_queries(Arena *arena, const Function *kernel, unsigned dimension) {
    NodeList nodes = function_reachable_nodes(arena, kernel), queries = {0};
    for (size_t i = 0; i < nodes.count; i++) {
        Node *node = nodes.at[i];
        if (node->kind != NODE_BUILTIN || builtin_info(node->builtin)->group != GROUP_WORK_ITEM) continue;
        uint64_t asked = 0;
        if (node->items.count && node_constant(node->items.at[0], &asked) && asked == dimension)
            list_push(arena, &queries, node);
    }
    return queries;
}

Node *geometry_unused(Arena *arena, const Node *query) {
    bool is_size = query->builtin == BUILTIN_get_global_size || query->builtin == BUILTIN_get_local_size ||
                   query->builtin == BUILTIN_get_num_groups;
    return node_number(arena, type_size_t, is_size);
}
