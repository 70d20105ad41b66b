/* kernel void k(global uint *p) { p[i] = p[j] + 1; }
 *     =>  kernel void k(global uchar2 *p) { p[i] = (uchar2)((uint)p[j].x + 1); }
 * The buffer keeps its number of elements, and its data is converted. */
#include "generators/kit/expression.h"
#include "generators/site.h"

#include <math.h>

enum { MOST_BYTES = 16 };

/* Anything but a load or a plain store through the parameter itself. */
static bool is_other_use(const Node *node, const void *var) {
    if (node->kind != NODE_VAR || node->var != var) return false;
    const Node *access = node->parent;
    if (!site_is_access(access) || access->operand != node) return true;
    return !node_is_read(access) && !(site_is_store(access->parent) && access->parent->left == access);
}

static bool is_passed_elsewhere(const Edit *edit, const Var *parameter, const Buffer *buffer) {
    size_t uses = 0;
    for (size_t i = 0; i < edit->c->launches.count; i++)
        for (size_t a = 0; a < edit->c->launches.at[i].arguments.count; a++) {
            const Argument *argument = &edit->c->launches.at[i].arguments.at[a];
            uses += argument->kind == ARGUMENT_BUFFER && &edit->c->buffers.at[argument->buffer] == buffer;
        }
    return uses > kernel_launches(edit, parameter->function).count;
}

static bool applies(const Edit *edit, const Node *site) {
    if (!site_is_kernel_parameter(site) || site->type->kind != TYPE_POINTER) return false;
    const Type *element = site->type->target;
    const Buffer *buffer = parameter_buffer(edit, site->var);
    if (!buffer || !type_is_numeric(element) || element->scalar == SCALAR_HALF) return false;
    return buffer_size(buffer) >= type_size(element) && !is_passed_elsewhere(edit, site->var, buffer) &&
           !node_find(site->function->body, is_other_use, site->var);
}

static const Type *other_width(Rng *rng, const Type *old) {
    static const unsigned lane_counts[] = {1, 1, 1, 1, 1, 1, 2, 2, 3, 4, 4, 8, 16};
    for (;;) {
        Scalar scalar = type_is_floating(old) && rng_one_in(rng, 3) ? old->scalar : kit_integer_scalar(rng);
        const Type *type = type_vector(scalar, RNG_PICK(rng, lane_counts));
        if (type_size(type) <= MOST_BYTES && type_size(type) != type_size(old)) return type;
    }
}

static uint64_t converted(Scalar to, Scalar from, uint64_t bits) {
    if (scalar_is_floating(to) || !scalar_is_floating(from)) return bits;
    double real = scalar_to_real(from, bits);
    return fabs(real) < 1e18 ? (uint64_t)(int64_t)real : 0;
}

/* Each new element has its old one's lanes, repeated as needed. */
static void convert_data(Arena *arena, Buffer *buffer, const Type *old, const Type *type) {
    size_t elements = buffer_size(buffer) / type_size(old), size = scalar_size(type->scalar);
    size_t lanes = type_size(type) / size;
    uint8_t *data = arena_alloc(arena, elements, type_size(type));
    for (size_t i = 0; i < elements * lanes; i++) {
        const uint8_t *element = buffer->data + i / lanes * type_size(old);
        uint64_t bits = scalar_load(old->scalar, element + i % lanes % old->lanes * scalar_size(old->scalar));
        scalar_store(type->scalar, data + i * size, converted(type->scalar, old->scalar, bits));
    }
    buffer->scalar = type->scalar;
    buffer->count = elements * lanes;
    buffer->data = data;
}

static bool apply(Edit *edit, Node *site) {
    Var *parameter = site->var;
    const Type *pointer = site->type, *old = pointer->target, *type = other_width(edit->rng, old);
    convert_data(edit->arena, parameter_buffer(edit, parameter), old, type);
    parameter->type = type_pointer(edit->arena, type, pointer->space, pointer->qualifiers);

    NodeList nodes = node_list_all(edit->arena, site->function->body);
    for (size_t i = nodes.count; i-- > 0;) {
        if (nodes.at[i]->kind != NODE_VAR || nodes.at[i]->var != parameter) continue;
        Node *access = node_retype(edit->arena, nodes.at[i])->parent;
        node_retype(edit->arena, access);
        Node *value = node_is_read(access) ? access : access->parent->right;
        Kit kit = kit_open(edit, access);
        node_replace(value, kit_reshape(&kit, value == access ? old : type, value));
        kit_close(&kit);
    }
    return true;
}

const Mutation mutation_width_element = {
    .name = "width-element",
    .summary = "Changes the element of a buffer, from 8 to 128 bits, with the loads and stores that use it",
    .weight = 10,
    .applies = applies,
    .apply = apply,
};
