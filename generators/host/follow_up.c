/* run k(out)  =>  run k(out); run gather(out, copy), where  copy[id] = out[last - id] */
#include "generators/host/geometry.h"

enum { MOST_ELEMENTS = 64 };

static bool applies(const Edit *edit, const Node *site) {
    if (!site_is_kernel_parameter(site) || site->type->kind != TYPE_POINTER) return false;
    const Type *element = site->type->target;
    if (!type_is_numeric(element) || element->scalar == SCALAR_BOOL || element->scalar == SCALAR_HALF) return false;
    const Buffer *buffer = parameter_buffer(edit, site->var);
    return buffer && buffer_size(buffer) >= type_size(element) && buffer_is_written(edit->c, edit->check, buffer);
}

static Function *add_kernel(Edit *edit, const Type *element, Space source_space) {
    Arena *arena = edit->arena;
    const char *name = "gather";
    for (int n = 2; program_function(edit->c->program, name); n++) name = string_format(arena, "gather%d", n);
    Function *kernel = function_add(arena, edit->c->program, name, type_void);
    kernel->is_kernel = true;
    Var *from = var_new(arena, "from", type_pointer(arena, element, source_space, 0), SPACE_PRIVATE);
    Var *to = var_new(arena, "to", type_pointer(arena, element, SPACE_GLOBAL, 0), SPACE_PRIVATE);
    list_push(arena, &kernel->parameters, from);
    list_push(arena, &kernel->parameters, to);

    Node *id = node_work_item(arena, BUILTIN_get_global_id, 0);
    Node *last = site_plus(arena, node_work_item(arena, BUILTIN_get_global_size, 0), -1);
    Node *value = node_index(arena, node_var(arena, from), node_binary(arena, OP_SUB, last, node_clone(arena, id)));
    block_insert(arena, kernel->body, 0,
                 node_assign(arena, OP_NONE, node_index(arena, node_var(arena, to), id), value));
    return kernel;
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    const Type *element = site->type->target;
    const Buffer *buffer = parameter_buffer(edit, site->var);
    size_t source = (size_t)(buffer - edit->c->buffers.at), count = buffer_size(buffer) / type_size(element);
    if (count > MOST_ELEMENTS) count = MOST_ELEMENTS;
    size_t scalars = count * type_size(element) / scalar_size(element->scalar);
    size_t copy = case_add_buffer(arena, edit->c, "copy", element->scalar, scalars);

    const Function *kernel = add_kernel(edit, element, rng_one_in(edit->rng, 3) ? SPACE_CONSTANT : SPACE_GLOBAL);
    Launch launch = {.kernel = kernel->name, .dimensions = 1, .global = {count, 1, 1}, .local = {1, 1, 1}};
    launch.local[0] = geometry_divisor(edit->rng, count);
    list_push(arena, &launch.arguments, (Argument){.kind = ARGUMENT_BUFFER, .buffer = source});
    list_push(arena, &launch.arguments, (Argument){.kind = ARGUMENT_BUFFER, .buffer = copy});
    list_push(arena, &edit->c->launches, launch);
    return true;
}

const Mutation mutation_host_follow_up = {
    .name = "host-follow-up",
    .summary = "Adds a launch of a new kernel that reads what an earlier one wrote",
    .weight = 2,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
