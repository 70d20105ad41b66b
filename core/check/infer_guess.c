/* What a kernel's text suggests about its launch. Launches are square, so that one number serves as any width,
 * height or count, and integer data stays below that number, so that it may serve as an index. */
#include "core/check/infer_guess.h"

#include "core/base/random.h"
#include "core/case/number.h"
#include "core/case/scanner.h"
#include "core/lang/query.h"

#include <string.h>

enum { LARGEST_GROUP = 256 };

static const size_t group_counts[] = {2, 1, 4};
static const size_t offsets[] = {0, 1, 4};
static const double reals[] = {0.5, 1, 0.125, 4, 100, 0};

typedef enum { FILL_RANDOM, FILL_IOTA, FILL_SMALL, FILL_ONES, FILL_ZEROS, FILL_COUNT } Fill;
typedef enum {
    INTEGER_SIDE,
    INTEGER_ONE,
    INTEGER_ZERO,
    INTEGER_THREE,
    INTEGER_TWO,
    INTEGER_GROUP_SIDE,
    INTEGER_TWO_GROUP_SIDES,
    INTEGER_ITEMS,
    INTEGER_TWO_SIDES,
    INTEGER_COUNT
} IntegerChoice;

static bool asks_about_dimension(const Node *node, const void *dimension) {
    uint64_t asked = 0;
    return node->kind == NODE_BUILTIN && builtin_info(node->builtin)->group == GROUP_WORK_ITEM &&
           node->items.count == 1 && node_constant(node->items.at[0], &asked) && asked == *(const uint64_t *)dimension;
}

static bool asks_for_id(const Node *node, const void *unused) {
    (void)unused;
    return node_is_builtin(node, BUILTIN_get_global_id) || node_is_builtin(node, BUILTIN_get_local_id) ||
           node_is_builtin(node, BUILTIN_get_group_id);
}

static void add_group_side(Arena *arena, Signature *signature, size_t side) {
    size_t items = side;
    for (unsigned d = 1; d < signature->dimensions && items <= LARGEST_GROUP; d++) items *= side;
    for (size_t i = 0; i < signature->group_sides.count; i++)
        if (signature->group_sides.at[i] == side) return;
    if (side > 1 && items <= LARGEST_GROUP) list_push(arena, &signature->group_sides, side);
}

/* A __local array is usually as long as the group, or a little longer for a halo or for padding. */
static void add_tile_sides(Arena *arena, Signature *signature, const Type *tile) {
    size_t length = tile->length, side = 1;
    bool flattened = tile->target->kind != TYPE_ARRAY && signature->dimensions > 1;
    while (side < LARGEST_GROUP && (flattened ? 4 * side * side : 2 * side) <= length) side *= 2;
    add_group_side(arena, signature, side);
    add_group_side(arena, signature, length);
}

Signature signature_read(Arena *arena, const Program *program, const Function *kernel) {
    static const size_t usual_sides[] = {16, 4, 8, 32, 64, 128, 256, 2};
    Signature signature = {.kernel = kernel, .dimensions = 1};
    signature.is_task = !kernel->required_group[0] && !node_find_reachable(kernel->body, asks_for_id, NULL);
    for (uint64_t d = 1; d < 3; d++)
        if (kernel->required_group[d] > 1 || node_find_reachable(kernel->body, asks_about_dimension, &d))
            signature.dimensions = (unsigned)d + 1;
    for (size_t i = 0; i < program->vars.count; i++) {
        const Var *var = program->vars.at[i];
        if (var->function == kernel && var->space == SPACE_LOCAL && var->type->kind == TYPE_ARRAY)
            add_tile_sides(arena, &signature, var->type);
    }
    if (signature.dimensions > 1) add_group_side(arena, &signature, 4);
    for (size_t i = 0; i < COUNT_OF(usual_sides); i++) add_group_side(arena, &signature, usual_sides[i]);
    return signature;
}

size_t signature_questions(const Signature *signature) {
    return QUESTION_PARAMETERS + signature->kernel->parameters.count;
}

unsigned signature_choices(const Signature *signature, size_t question) {
    if (question < QUESTION_PARAMETERS && signature->is_task) return 1;
    if (question == QUESTION_GROUP_SIZE)
        return signature->kernel->required_group[0] ? 1 : (unsigned)signature->group_sides.count;
    if (question == QUESTION_GROUP_COUNT) return COUNT_OF(group_counts);
    if (question == QUESTION_OFFSET) return COUNT_OF(offsets);
    const Type *type = signature->kernel->parameters.at[question - QUESTION_PARAMETERS]->type;
    if (type->kind == TYPE_POINTER) return type->space == SPACE_LOCAL ? 1 : FILL_COUNT;
    if (type->kind == TYPE_IMAGE) return type->writable ? 1 : FILL_COUNT;
    if (type->kind == TYPE_SAMPLER) return 1;
    return type_is_floating(type) ? COUNT_OF(reals) : INTEGER_COUNT;
}

/* The launch so far, and the parameter whose turn it is. */
typedef struct {
    Arena *arena;
    Case *c;
    const Function *kernel;
    const Launch *launch;
    const Var *parameter;
    unsigned choice;
    size_t least_bytes;
} Turn;

static IntegerChoice choice_by_name(Arena *arena, const char *name) {
    static const struct {
        const char *part;
        IntegerChoice choice;
    } hints[] = {
        {"offset", INTEGER_ZERO}, {"start", INTEGER_ZERO},  {"begin", INTEGER_ZERO},    {"base", INTEGER_ZERO},
        {"first", INTEGER_ZERO},  {"stage", INTEGER_ONE},   {"pass", INTEGER_ONE},      {"shift", INTEGER_ONE},
        {"radius", INTEGER_ONE},  {"level", INTEGER_ONE},   {"log", INTEGER_TWO},       {"bit", INTEGER_TWO},
        {"iter", INTEGER_THREE},  {"round", INTEGER_THREE}, {"channel", INTEGER_THREE}, {"filter", INTEGER_THREE},
        {"mask", INTEGER_THREE},  {"steps", INTEGER_THREE},
    };
    const char *lower = string_lower(arena, name);
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        if (strstr(lower, hints[i].part)) return hints[i].choice;
    return INTEGER_SIDE;
}

static size_t integer_value(const Turn *turn, const char *name) {
    const Launch *launch = turn->launch;
    size_t side = launch->global[string_equal(string_lower(turn->arena, name), "height") && launch->dimensions > 1];
    const size_t values[INTEGER_COUNT] = {
        side, 1, 0, 3, 2, launch->local[0], 2 * launch->local[0], launch_work_items(launch), 2 * side};
    return values[(choice_by_name(turn->arena, name) + turn->choice) % INTEGER_COUNT];
}

/* Calls `store` for each scalar in an object of the type. */
typedef void StoreScalar(void *context, const char *name, Scalar scalar, uint8_t *at);

static void store_scalars(const Type *type, const char *name, uint8_t *at, StoreScalar *store, void *context) {
    for (unsigned i = 0; type_is_numeric(type) && i < type->lanes; i++)
        store(context, name, type->scalar, at + i * scalar_size(type->scalar));
    for (size_t i = 0; type->kind == TYPE_ARRAY && i < type->length; i++)
        store_scalars(type->target, name, at + i * type_size(type->target), store, context);
    for (size_t i = 0; type->kind == TYPE_RECORD && i < (type->record->is_union ? 1 : type->record->fields.count);
         i++) {
        const Field *field = type->record->fields.at[i];
        store_scalars(field->type, field->name, at + field->offset, store, context);
    }
}

static void store_value(void *context, const char *name, Scalar scalar, uint8_t *at) {
    const Turn *turn = context;
    if (scalar >= SCALAR_FLOAT)
        scalar_store(scalar, at, scalar_from_real(scalar, reals[turn->choice % COUNT_OF(reals)]));
    else
        scalar_store(scalar, at, scalar_wrap(scalar, integer_value(turn, name)));
}

static Argument guess_value(Turn *turn) {
    const Type *type = turn->parameter->type;
    Argument argument = {.kind = ARGUMENT_BYTES, .size = type_size(type)};
    argument.bytes = arena_alloc(turn->arena, argument.size, 1);
    store_scalars(type, turn->parameter->name, argument.bytes, store_value, turn);
    if (type_is_numeric(type)) {
        argument.kind = ARGUMENT_VALUE;
        argument.type = type_vector(type->scalar, type->lanes);
    }
    return argument;
}

static void fill_buffer(Buffer *buffer, Fill fill, uint64_t seed, size_t side) {
    Scalar scalar = buffer->scalar;
    uint64_t one = number_from_integer(scalar, 1),
             most = scalar_size(scalar) == 1 && side > INT8_MAX ? INT8_MAX : side - 1;
    RandomFill random = {seed, 0, fill == FILL_SMALL || most == 0 ? 3 : most};
    if (scalar >= SCALAR_HALF)
        random =
            fill == FILL_SMALL ? (RandomFill){seed, one, number_from_integer(scalar, 5)} : (RandomFill){seed, 0, one};
    if (fill == FILL_RANDOM || fill == FILL_SMALL) buffer_fill_random(buffer, random);
    if (fill == FILL_IOTA) buffer_fill_iota(buffer);
    for (size_t i = 0; fill == FILL_ONES && i < buffer->count; i++)
        scalar_store(scalar, buffer->data + i * scalar_size(scalar), one);
}

/* The one type of all scalars in the type; SCALAR_COUNT if they differ. */
static Scalar uniform_scalar(const Type *type) {
    type = type_element(type);
    if (type->kind == TYPE_VOID) return SCALAR_UCHAR;
    if (type->kind != TYPE_RECORD)
        return type_is_numeric(type) && type->scalar != SCALAR_BOOL ? type->scalar : SCALAR_COUNT;
    Scalar first = uniform_scalar(type->record->fields.at[0]->type);
    for (size_t i = 1; i < type->record->fields.count && !type->record->is_union; i++)
        if (uniform_scalar(type->record->fields.at[i]->type) != first) return SCALAR_COUNT;
    return first;
}

typedef struct {
    Fill fill;
    size_t side;
    Rng rng;
} MixedFill;

static void store_element(void *context, const char *name, Scalar scalar, uint8_t *at) {
    (void)name;
    MixedFill *mixed = context;
    if (scalar == SCALAR_BOOL)
        *at = mixed->fill != FILL_ZEROS && rng_one_in(&mixed->rng, 2);
    else
        fill_buffer(&(Buffer){.scalar = scalar, .count = 1, .data = at}, mixed->fill, rng_next(&mixed->rng),
                    mixed->side);
}

/* A few structs are made up and repeated, which keeps the line short. */
static void fill_mixed(Buffer *buffer, const Type *type, MixedFill mixed) {
    enum { DISTINCT_STRUCTS = 3 };
    size_t size = type_size(type), period = DISTINCT_STRUCTS * size;
    for (size_t at = 0; at < buffer_size(buffer); at += size) {
        if (at < period)
            store_scalars(type, "", buffer->data + at, store_element, &mixed);
        else
            memcpy(buffer->data + at, buffer->data + at - period, size);
    }
}

static bool reads_through(const Node *node, const void *var) {
    if (node->kind != NODE_VAR || node->var != var) return false;
    const Node *target = node;
    while (node_is_lvalue(target->parent) && target->parent->operand == target) target = target->parent;
    const Node *parent = target->parent;
    return target == node || parent->kind != NODE_ASSIGN || parent->op != OP_NONE || parent->left != target;
}

static size_t elements_wanted(const Turn *turn, size_t size, size_t items) {
    size_t asked = (turn->least_bytes + size - 1) / size;
    return asked > items ? asked : items;
}

static Argument guess_pointer(const Turn *turn) {
    enum { LARGE_ELEMENT = 256 };
    const Type *pointer = turn->parameter->type;
    size_t size = pointer->target->kind == TYPE_VOID ? 1 : type_size(pointer->target);
    size_t items = pointer->space == SPACE_LOCAL ? launch_group_size(turn->launch) : launch_work_items(turn->launch);
    /* Constant memory is scarce, and mostly holds a table or one struct of settings. */
    size_t bytes =
        size * elements_wanted(turn, size, pointer->space == SPACE_CONSTANT || size > LARGE_ELEMENT ? 1 : items);
    if (pointer->space == SPACE_LOCAL) return (Argument){.kind = ARGUMENT_LOCAL, .size = bytes};

    Scalar uniform = uniform_scalar(pointer->target);
    Scalar scalar = uniform != SCALAR_COUNT && size % scalar_size(uniform) == 0 ? uniform
                    : size % 4                                                  ? SCALAR_UCHAR
                                                                                : SCALAR_UINT;
    size_t index = case_add_buffer(turn->arena, turn->c, turn->parameter->name, scalar, bytes / scalar_size(scalar));
    Buffer *buffer = &turn->c->buffers.at[index];
    buffer->readonly = pointer->space == SPACE_CONSTANT;
    Fill fill = node_find(turn->kernel->body, reads_through, turn->parameter) ? (Fill)turn->choice : FILL_ZEROS;
    uint64_t seed = turn->launch->arguments.count + 1;
    if (scalar == uniform)
        fill_buffer(buffer, fill, seed, turn->launch->global[0]);
    else
        fill_mixed(buffer, pointer->target, (MixedFill){fill, turn->launch->global[0], {seed}});
    return (Argument){.kind = ARGUMENT_BUFFER, .buffer = index};
}

static bool accesses_texels(const Node *node, const void *parameter) {
    const Var *image = parameter;
    if (node->kind != NODE_BUILTIN || node->builtin < BUILTIN_read_imagef || node->builtin > BUILTIN_write_imageui)
        return false;
    const Node *accessed = node->items.at[0];
    if (node->function == image->function) return accessed->kind == NODE_VAR && accessed->var == image;
    return accessed->type->writable == image->type->writable;
}

static Argument guess_image(const Turn *turn) {
    enum { CHANNELS = 4, MOST_ROWS_IN_1D = 64 };
    const Node *access = node_find_reachable(turn->kernel->body, accesses_texels, turn->parameter);
    bool writable = turn->parameter->type->writable;
    Scalar scalar = !access ? SCALAR_FLOAT : writable ? access->items.at[2]->used_as->scalar : access->type->scalar;
    size_t width = turn->launch->global[0], height = turn->launch->global[turn->launch->dimensions > 1];
    if (turn->launch->dimensions == 1 && height > MOST_ROWS_IN_1D) height = MOST_ROWS_IN_1D;
    size_t index = case_add_buffer(turn->arena, turn->c, turn->parameter->name, scalar, width * height * CHANNELS);
    Buffer *image = &turn->c->buffers.at[index];
    image->width = width;
    image->height = height;
    image->channels = CHANNELS;
    image->readonly = !writable;
    if (!writable) fill_buffer(image, (Fill)turn->choice, turn->launch->arguments.count + 1, width);
    return (Argument){.kind = ARGUMENT_BUFFER, .buffer = index};
}

static Argument guess_argument(Turn *turn) {
    switch (turn->parameter->type->kind) {
    case TYPE_POINTER: return guess_pointer(turn);
    case TYPE_IMAGE: return guess_image(turn);
    case TYPE_SAMPLER: return (Argument){.kind = ARGUMENT_SAMPLER, .sampler = SAMPLER_CLAMP_TO_EDGE | SAMPLER_NEAREST};
    default: return guess_value(turn);
    }
}

void guess_apply(Arena *arena, const Signature *signature, Guess guess, Case *c) {
    const Function *kernel = signature->kernel;
    Launch launch = {
        .kernel = kernel->name, .dimensions = signature->dimensions, .global = {1, 1, 1}, .local = {1, 1, 1}};
    for (unsigned d = 0; d < launch.dimensions; d++) {
        size_t required = kernel->required_group[d];
        launch.local[d] = required ? required : signature->group_sides.at[guess.choices[QUESTION_GROUP_SIZE]];
        launch.global[d] = launch.local[d] * group_counts[guess.choices[QUESTION_GROUP_COUNT]];
        launch.offset[d] = offsets[guess.choices[QUESTION_OFFSET]];
    }
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        Turn turn = {arena,
                     c,
                     kernel,
                     &launch,
                     kernel->parameters.at[i],
                     guess.choices[QUESTION_PARAMETERS + i],
                     guess.least_bytes[i]};
        list_push(arena, &launch.arguments, guess_argument(&turn));
    }
    /* A task keeps the data of the usual launch, since it probably loops over it. */
    for (unsigned d = 0; d < 3 && signature->is_task; d++) launch.global[d] = launch.local[d] = 1;
    list_push(arena, &c->launches, launch);
}
