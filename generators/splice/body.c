/* Takes a kernel that the donor launches, and runs its body at the site, on copies of the donor's buffers. */
#include "generators/kit/geometry.h"

enum { MOST_NODES = 900, MOST_ARGUMENTS = 16, MOST_BYTES = 1 << 16 };

static bool applies(const Edit *edit, const Node *site) {
    return edit->donor && edit->donor->program->nodes.count <= MOST_NODES && kit_convergent_site(edit, site) &&
           site->function->is_kernel && !site->function->calls && !node_enclosing_loop(site);
}

/* The donor's ids mean the same only in launches with as many dimensions, and fit only as many work-items. */
static void take_geometry(Case *c, const Function *kernel, const Launch *from) {
    for (size_t i = 0; i < c->launches.count; i++) {
        Launch *launch = &c->launches.at[i];
        if (!string_equal(launch->kernel, kernel->name)) continue;
        Launch shaped = *from;
        shaped.kernel = launch->kernel;
        shaped.arguments = launch->arguments;
        *launch = shaped;
    }
}

static Argument copy_argument(Edit *edit, Argument argument, size_t scale) {
    if (argument.kind == ARGUMENT_LOCAL) argument.size *= scale;
    if (argument.bytes) argument.bytes = arena_copy(edit->arena, argument.bytes, argument.size);
    if (argument.kind != ARGUMENT_BUFFER) return argument;
    Buffer from = edit->donor->buffers.at[argument.buffer];
    argument.buffer = case_add_buffer(edit->arena, edit->c, from.name, from.scalar, 1);
    Buffer *copy = &edit->c->buffers.at[argument.buffer];
    from.name = copy->name;
    from.data = arena_copy(edit->arena, from.data, buffer_size(&from));
    from.expect = (Expectation){0};
    *copy = from;
    if (!buffer_is_image(copy) && buffer_size(copy) * scale <= MOST_BYTES)
        buffer_resize(edit->arena, copy, copy->count * scale);
    return argument;
}

/* Takes the imported kernel out of the program again, leaving what it needs. */
static void detach(Program *program, const Function *function) {
    size_t index = 0;
    while (program->functions.at[index] != function) index++;
    list_remove(&program->functions, index);
}

static bool apply(Edit *edit, Node *site) {
    const Case *donor = edit->donor;
    const Launch *launch = &donor->launches.at[rng_below(edit->rng, donor->launches.count)];
    if (!launch->arguments.count || launch->arguments.count > MOST_ARGUMENTS) return false;
    Kit kit = kit_open(edit, site);
    size_t scale = (kit_item_bound(&kit) - 1) / launch_work_items(launch) + 1;
    if (scale == 1 && rng_one_in(kit.rng, 2)) take_geometry(edit->c, kit.function, launch);

    Function *guest = function_import(kit.arena, edit->c->program, program_function(donor->program, launch->kernel));
    detach(edit->c->program, guest);
    for (size_t i = 0; i < guest->parameters.count; i++)
        case_add_parameter(kit.arena, edit->c, kit.function, guest->parameters.at[i],
                           copy_argument(edit, launch->arguments.at[i], scale));
    KitScope scope = kit_enter(&kit);
    for (size_t i = 0; i < guest->body->items.count; i++) {
        Node *item = guest->body->items.at[i];
        if (item->kind == NODE_DECLARE && item->var->space != SPACE_PRIVATE)
            block_insert(kit.arena, kit.function->body, 0, item);
        else if (item->kind != NODE_RETURN)
            kit_emit(&kit, item);
    }
    /* A copy has labels of its own. */
    kit_emit(&kit, node_clone(kit.arena, kit_leave(&kit, scope)));
    return kit_close_beside(&kit);
}

const Mutation mutation_splice_body = {
    .name = "splice-body",
    .summary = "Inserts the body of another case's kernel, with its arguments",
    .weight = 8,
    .applies = applies,
    .apply = apply,
};
