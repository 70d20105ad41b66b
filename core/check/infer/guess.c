/* Turns a guess into a launch. Launches are square unless the guess says otherwise, so that one number, the side,
 * serves as any width, height or count. Integer data stays below the side, so that it may serve as an index. */
#include "core/check/infer/guess.h"

#include "core/base/random.h"
#include "core/case/number.h"
#include "core/lang/query.h"

#include <string.h>

static const size_t group_counts[] = {2, 1, 4};
static const size_t group_heights[] = {0, 4, 8}; /* 0 for as high as wide */
static const size_t offsets[] = {0, 1, 4};
static const double reals[] = {0.5, 1, 0.125, 4, 100, 0};

typedef enum { FILL_RANDOM, FILL_IOTA, FILL_SMALL, FILL_ONES, FILL_ZEROS, FILL_BITS, FILL_COUNT } Fill;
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
/* A bound on the ids is never small: with n = 1 almost any kernel is defined. */
typedef enum { BOUND_IDS, BOUND_TWICE, BOUND_FOUR_TIMES, BOUND_ITEMS, BOUND_COUNT } BoundChoice;

enum { RAGGED_EDGE = 3 }; /* work-items of the last group that have nothing to do */

size_t guess_questions(const Signature *signature) {
    return QUESTION_PARAMETERS + signature->kernel->parameters.count;
}

unsigned guess_choices(const Signature *signature, size_t question) {
    if (question < QUESTION_PARAMETERS && signature->is_task) return 1;
    if (question == QUESTION_GROUP_SIZE)
        return signature->kernel->required_group[0] ? 1 : (unsigned)signature->group_sides.count;
    if (question == QUESTION_GROUP_HEIGHT) {
        bool has_height = signature->asked & SOURCE_LOCAL_ID << 1;
        return has_height && signature->fixed_group && !signature->kernel->required_group[0] ? COUNT_OF(group_heights)
                                                                                             : 1;
    }
    if (question == QUESTION_GROUP_COUNT) return COUNT_OF(group_counts);
    if (question == QUESTION_OFFSET) return COUNT_OF(offsets);
    const Type *type = signature->kernel->parameters.at[question - QUESTION_PARAMETERS]->type;
    if (type->kind == TYPE_POINTER) return type->space == SPACE_LOCAL ? 1 : FILL_COUNT;
    if (type->kind == TYPE_IMAGE) return type->writable && !type->read_write ? 1 : FILL_COUNT;
    if (type->kind == TYPE_SAMPLER) return 1;
    if (type_is_floating(type)) return COUNT_OF(reals);
    return guess_is_bound(signature, question - QUESTION_PARAMETERS) ? BOUND_COUNT : INTEGER_COUNT;
}

/* The launch so far, and the parameter whose turn it is. */
typedef struct {
    Arena *arena;
    Case *c;
    const Signature *signature;
    const Guess *guess;
    const Launch *launch;
    size_t side;
    const Var *parameter;
    unsigned choice;
    size_t least_bytes;
} Turn;

static IntegerChoice choice_by_name(const char *name) {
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
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        if (strcasestr(name, hints[i].part)) return hints[i].choice;
    return INTEGER_SIDE;
}

bool guess_is_bound(const Signature *signature, size_t index) {
    const Var *parameter = signature->kernel->parameters.at[index];
    return signature->roles[index].bounds && type_is_scalar_integer(parameter->type) &&
           choice_by_name(parameter->name) == INTEGER_SIDE;
}

static size_t bound_value(const Turn *turn, const Role *role) {
    const Launch *launch = turn->launch;
    size_t ids = 1;
    for (unsigned d = 0; d < 3; d++) {
        if (!(role->bounds >> d & 1)) continue;
        ids = role->bounds_all ? ids * launch->global[d] : launch->global[d] > ids ? launch->global[d] : ids;
    }
    const size_t values[BOUND_COUNT] = {ids, 2 * ids, 4 * ids, launch_work_items(launch)};
    return values[turn->choice] - (turn->guess->ragged && ids > RAGGED_EDGE ? RAGGED_EDGE : 0);
}

/* How many values an index takes. */
static size_t index_extent(const Turn *turn, Sources index) {
    for (unsigned d = 0; d < 3; d++)
        if (index == (Sources)SOURCE_GROUP_ID << d) return turn->launch->global[d] / turn->launch->local[d];
    return turn->side;
}

/* The strides of one address nest, so that no two elements meet: a row, then a plane of such rows, and so on. */
static size_t stride_value(const Turn *turn, size_t index) {
    enum { LONGEST_STRIDE = 1 << 18 };
    const Signature *signature = turn->signature;
    size_t stride = turn->side * signature->stride_unit;
    for (size_t i = 0; i < index && stride < LONGEST_STRIDE; i++) {
        const Role *inner = &signature->roles[i];
        if (role_is_stride(inner) && (signature->roles[index].beside & flow_parameter(i)))
            stride *= index_extent(turn, inner->scales);
    }
    return stride;
}

static size_t integer_value(const Turn *turn, const char *name) {
    const Launch *launch = turn->launch;
    size_t index = parameter_index(turn->parameter), side = turn->side, group = launch->local[0];
    const Role *role = &turn->signature->roles[index];
    if (guess_is_bound(turn->signature, index)) return bound_value(turn, role);
    bool is_stride = role_is_stride(role) && type_is_scalar_integer(turn->parameter->type);
    if (is_stride) side = stride_value(turn, index);
    const size_t values[INTEGER_COUNT] = {side, 1, 0, 3, 2, group, 2 * group, launch_work_items(launch), 2 * side};
    size_t value = values[((is_stride ? INTEGER_SIDE : choice_by_name(name)) + turn->choice) % INTEGER_COUNT];
    return turn->guess->longer && role->bounds_phases ? 2 * value : value;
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

/* A reciprocal is most often that of a size, as for normalised coordinates. */
static double real_value(const Turn *turn, const char *name) {
    bool is_reciprocal = strncasecmp(name, "inv", strlen("inv")) == 0 || strcasestr(name, "_inv") ||
                         strcasestr(name, "rcp") || strcasestr(name, "recip");
    return is_reciprocal && !turn->choice ? 1 / (double)turn->side : reals[turn->choice % COUNT_OF(reals)];
}

static void store_value(void *context, const char *name, Scalar scalar, uint8_t *at) {
    const Turn *turn = context;
    if (scalar_is_floating(scalar))
        scalar_store(scalar, at, scalar_from_real(scalar, real_value(turn, name)));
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
    if (fill == FILL_BITS) random = (RandomFill){seed, 0, one};
    if (fill == FILL_RANDOM || fill == FILL_SMALL || fill == FILL_BITS) buffer_fill_random(buffer, random);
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
    if (pointer->space != SPACE_LOCAL && items < turn->side) items = turn->side;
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
    Fill fill =
        node_find(turn->signature->kernel->body, reads_through, turn->parameter) ? (Fill)turn->choice : FILL_ZEROS;
    uint64_t seed = turn->launch->arguments.count + 1;
    if (scalar == uniform)
        fill_buffer(buffer, fill, seed, turn->side);
    else
        fill_mixed(buffer, pointer->target, (MixedFill){fill, turn->side, {seed}});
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
    const Node *access = node_find_reachable(turn->signature->kernel->body, accesses_texels, turn->parameter);
    bool writable = turn->parameter->type->writable;
    const Type *colour = !access                           ? type_float
                         : access->type->kind == TYPE_VOID ? access->items.at[2]->used_as
                                                           : access->type;
    Scalar scalar = colour->scalar;
    size_t width = turn->side, height = turn->side;
    if (turn->launch->dimensions == 1 && height > MOST_ROWS_IN_1D) height = MOST_ROWS_IN_1D;
    size_t index = case_add_buffer(turn->arena, turn->c, turn->parameter->name, scalar, width * height * CHANNELS);
    Buffer *image = &turn->c->buffers.at[index];
    image->width = width;
    image->height = height;
    image->channels = CHANNELS;
    image->readonly = !writable;
    if (!writable || turn->parameter->type->read_write)
        fill_buffer(image, (Fill)turn->choice, turn->launch->arguments.count + 1, width);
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

/* A dimension gets several groups, and groups of several work-items, only if the kernel can tell them apart. */
static void guess_extent(const Signature *signature, const Guess *guess, unsigned d, Launch *launch) {
    Sources asked = signature->asked;
    bool global_id = asked & SOURCE_GLOBAL_ID << d, local_id = asked & SOURCE_LOCAL_ID << d;
    size_t required = signature->kernel->required_group[d];
    size_t side = required ? required : signature->group_sides.at[guess->choices[QUESTION_GROUP_SIZE]];
    size_t height = group_heights[guess->choices[QUESTION_GROUP_HEIGHT]];
    if (d == 1 && height) side = height;
    size_t groups = group_counts[guess->choices[QUESTION_GROUP_COUNT]] * (guess->stretched >> d & 1 ? 2 : 1);
    launch->local[d] = required || local_id || (global_id && !(asked & SOURCE_LOCAL_IDS)) ? side : 1;
    launch->global[d] = global_id ? groups * side : launch->local[d] * (asked & SOURCE_GROUP_ID << d ? groups : 1);
    launch->offset[d] = global_id ? offsets[guess->choices[QUESTION_OFFSET]] : 0;
}

void guess_apply(Arena *arena, const Signature *signature, const Guess *guess, Case *c) {
    const Function *kernel = signature->kernel;
    Launch launch = {
        .kernel = kernel->name, .dimensions = signature->dimensions, .global = {1, 1, 1}, .local = {1, 1, 1}};
    /* A kernel of few work-items probably loops over its data, and gets as much as any other. */
    size_t side = kernel->required_group[0] ? 1
                                            : signature->group_sides.at[guess->choices[QUESTION_GROUP_SIZE]] *
                                                  group_counts[guess->choices[QUESTION_GROUP_COUNT]];
    for (unsigned d = 0; d < launch.dimensions; d++) {
        guess_extent(signature, guess, d, &launch);
        if (launch.global[d] > side) side = launch.global[d];
    }
    Turn turn = {.arena = arena, .c = c, .signature = signature, .guess = guess, .launch = &launch, .side = side};
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        turn.parameter = kernel->parameters.at[i];
        turn.choice = guess->choices[QUESTION_PARAMETERS + i];
        turn.least_bytes = guess->least_bytes[i];
        list_push(arena, &launch.arguments, guess_argument(&turn));
    }
    list_push(arena, &c->launches, launch);
}
