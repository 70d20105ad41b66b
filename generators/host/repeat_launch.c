/* run k(a, b)  =>  run k(a, b); run k(b, a) */
#include "generators/site.h"

static bool applies(const Edit *edit, const Node *site) {
    return site_is_kernel(edit, site) && kernel_launches(edit, site->function).count > 0;
}

static bool can_exchange(const Case *c, const Function *kernel, const Launch *launch, size_t a, size_t b) {
    const Argument *first = &launch->arguments.at[a], *second = &launch->arguments.at[b];
    if (first->kind != ARGUMENT_BUFFER || second->kind != ARGUMENT_BUFFER) return false;
    const Type *type = kernel->parameters.at[a]->type;
    return type->kind == TYPE_POINTER && type_equal(type, kernel->parameters.at[b]->type) &&
           c->buffers.at[first->buffer].readonly == c->buffers.at[second->buffer].readonly;
}

static void exchange_buffers(Edit *edit, const Function *kernel, Launch *launch) {
    size_t count = launch->arguments.count, a = rng_below(edit->rng, count);
    for (size_t distance = 1; distance < count; distance++) {
        size_t b = (a + distance) % count;
        if (!can_exchange(edit->c, kernel, launch, a, b)) continue;
        Argument first = launch->arguments.at[a];
        launch->arguments.at[a] = launch->arguments.at[b];
        launch->arguments.at[b] = first;
        return;
    }
}

static bool apply(Edit *edit, Node *site) {
    const Launch *original = kernel_launches(edit, site->function).at[0];
    Launch launch = *original;
    launch.arguments.at = arena_copy(edit->arena, launch.arguments.at, launch.arguments.count * sizeof(Argument));
    launch.arguments.capacity = launch.arguments.count;
    if (rng_one_in(edit->rng, 2)) exchange_buffers(edit, site->function, &launch);
    if (!launch.driver_picks_local && rng_one_in(edit->rng, 4))
        launch.global[0] = launch.local[0] * (1 + rng_below(edit->rng, launch.global[0] / launch.local[0]));
    size_t place = rng_below(edit->rng, edit->c->launches.count + 1);
    list_insert(edit->arena, &edit->c->launches, place, launch);
    return true;
}

const Mutation mutation_host_repeat_launch = {
    .name = "host-repeat-launch",
    .summary = "Launches a kernel once more, perhaps with two buffers exchanged or with fewer groups",
    .weight = 4,
    .applies = applies,
    .apply = apply,
};
