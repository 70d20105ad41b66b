/* Reads the signatures in builtins.def. */
#include "core/lang/builtin.h"

#include <stdlib.h>
#include <string.h>

#define BIT(scalar) (1U << SCALAR_##scalar)
enum {
    TYPES_NONE = 0,
    TYPES_FLOAT = BIT(FLOAT),
    TYPES_FLOAT_OR_DOUBLE = BIT(FLOAT) | BIT(DOUBLE),
    TYPES_FLOATING = BIT(HALF) | TYPES_FLOAT_OR_DOUBLE,
    TYPES_INT32 = BIT(INT) | BIT(UINT),
    TYPES_WORD = TYPES_INT32 | BIT(FLOAT),
    TYPES_WIDE = TYPES_INT32 | BIT(LONG) | BIT(ULONG),
    TYPES_WIDE_OR_FLOATING = TYPES_WIDE | TYPES_FLOATING,
    TYPES_NARROW = BIT(CHAR) | BIT(UCHAR) | BIT(SHORT) | BIT(USHORT) | TYPES_INT32,
    TYPES_SIGNED = BIT(CHAR) | BIT(SHORT) | BIT(INT) | BIT(LONG),
    TYPES_INTEGER = TYPES_NARROW | TYPES_WIDE,
    TYPES_NUMERIC = TYPES_INTEGER | TYPES_FLOATING,
};

static const BuiltinInfo builtins[BUILTIN_COUNT] = {
#define BUILTIN(name, group, types, signature, memory, peers, feature, combiner)                                       \
    {#name,           GROUP_##group, TYPES_##types,     signature,                                                     \
     MEMORY_##memory, PEERS_##peers, FEATURE_##feature, COMBINE_##combiner},
#include "core/lang/builtins.def"
#undef BUILTIN
};

const BuiltinInfo *builtin_info(Builtin builtin) {
    return &builtins[builtin];
}

const FeatureInfo *feature_info(Feature feature) {
    static const FeatureInfo features[] = {
        [FEATURE_CL12] = {120, NULL},
        [FEATURE_ATOM_BASE] = {120, NULL},
        [FEATURE_ATOM_EXTENDED] = {120, NULL},
        [FEATURE_HALF] = {120, "cl_khr_fp16"},
        [FEATURE_CL20] = {200, NULL},
        [FEATURE_READ_WRITE_IMAGES] = {200, "__opencl_c_read_write_images"},
        [FEATURE_GENERIC] = {200, "__opencl_c_generic_address_space"},
        [FEATURE_PROGRAM_VARIABLES] = {200, "__opencl_c_program_scope_global_variables"},
        [FEATURE_COLLECTIVES] = {200, "__opencl_c_work_group_collective_functions"},
        [FEATURE_SUB_GROUPS] = {300, "__opencl_c_subgroups"},
        [FEATURE_VOTE] = {300, "cl_khr_subgroup_non_uniform_vote"},
        [FEATURE_BALLOT] = {300, "cl_khr_subgroup_ballot"},
        [FEATURE_SHUFFLE] = {300, "cl_khr_subgroup_shuffle"},
        [FEATURE_SHUFFLE_RELATIVE] = {300, "cl_khr_subgroup_shuffle_relative"},
        [FEATURE_NON_UNIFORM] = {300, "cl_khr_subgroup_non_uniform_arithmetic"},
        [FEATURE_CLUSTERED] = {300, "cl_khr_subgroup_clustered_reduce"},
        [FEATURE_ROTATE] = {300, "cl_khr_subgroup_rotate"},
        [FEATURE_INTEL_SUB_GROUPS] = {300, "cl_intel_subgroups"},
    };
    return &features[feature];
}

bool builtin_uses_sub_groups(Builtin builtin) {
    Peers peers = builtins[builtin].peers;
    return peers == PEERS_SEES_SUB_GROUP || peers == PEERS_JOINS_SUB_GROUP || peers == PEERS_JOINS_ACTIVE;
}

bool builtin_gives_truth(Builtin builtin) {
    return builtins[builtin].signature[0] == 'n';
}

char builtin_letter(Builtin builtin, size_t parameter) {
    const char *signature = builtins[builtin].signature;
    if (parameter + 2 >= strcspn(signature, "/")) return '*';
    return signature[parameter + 2];
}

const char *builtin_constant_name(char letter, uint64_t value) {
    static const char *const scopes[] = {"memory_scope_sub_group", "memory_scope_work_group", "memory_scope_device",
                                         "memory_scope_all_svm_devices", "memory_scope_work_item"};
    static const char *const orders[] = {"memory_order_relaxed", "memory_order_acquire", "memory_order_release",
                                         "memory_order_acq_rel", "memory_order_seq_cst"};
    if (letter == 'O') return value < COUNT_OF(orders) ? orders[value] : NULL;
    return letter == 'S' && value < SCOPE_COUNT ? scopes[value] : NULL;
}

const char *rounding_suffix(Rounding rounding) {
    static const char *const suffixes[] = {"", "_rte", "_rtz", "_rtp", "_rtn"};
    return suffixes[rounding];
}

/* What may follow "vload" or "vstore_half": a lane count, then a rounding mode. */
static bool read_suffix(const char *suffix, unsigned *lanes, Rounding *rounding) {
    char *end = NULL;
    bool counted = *suffix > '0' && *suffix <= '9';
    *lanes = counted ? (unsigned)strtoul(suffix, &end, 10) : 1;
    for (*rounding = ROUND_DEFAULT; *rounding <= ROUND_DOWN; ++*rounding)
        if (string_equal(counted ? end : suffix, rounding_suffix(*rounding)))
            return !counted || type_vector(SCALAR_INT, *lanes)->kind == TYPE_VECTOR;
    return false;
}

bool builtin_find(const char *name, Builtin *builtin, unsigned *lanes, Rounding *rounding) {
    for (*builtin = 0; *builtin < BUILTIN_COUNT; ++*builtin) {
        const BuiltinInfo *info = &builtins[*builtin];
        if (info->name[0] != name[0] || !string_starts_with(name, info->name)) continue;
        const char *suffix = name + strlen(info->name);
        if ((!*suffix || info->group == GROUP_LOAD_STORE) && read_suffix(suffix, lanes, rounding)) return true;
    }
    return false;
}

static const Type *integers_like(const Type *shape, size_t size, bool is_signed) {
    return type_vector(scalar_integer(size, is_signed), shape->lanes);
}

/* The type that a letter stands for, whatever the argument. NULL for a pointer. */
static const Type *letter_type(char letter, const Type *generic, unsigned lanes) {
    size_t size = scalar_size(generic->scalar);
    switch (letter) {
    case 'g':
    case 's': return generic;
    case 'e': return type_scalar(generic->scalar);
    case 'u': return integers_like(generic, size, false);
    case 'm': return integers_like(generic, size, true);
    case 'w': return integers_like(generic, 2 * size, scalar_is_signed(generic->scalar));
    case 'i':
    case 'j': return type_vector(SCALAR_INT, generic->lanes);
    case 'r': return generic->lanes == 1 ? type_int : integers_like(generic, size, true);
    case 'V': return lanes > 1 ? type_vector(generic->scalar, lanes) : type_invalid;
    case 'F': return type_vector(SCALAR_FLOAT, lanes);
    case 'n': return type_int;
    case 'B': return type_vector(SCALAR_UINT, 4);
    case 'b': return type_bool;
    case 'O':
    case 'S':
    case 'd': return type_uint;
    case 'z': return type_size_t;
    case 'v': return type_void;
    default: return NULL;
    }
}

static bool accepts_generic(Builtin builtin, const Type *generic) {
    const BuiltinInfo *info = &builtins[builtin];
    if (info->scalars == TYPES_NONE) return true;
    if (!type_is_numeric(generic) || !(info->scalars >> generic->scalar & 1)) return false;
    if (builtin == BUILTIN_cross) return generic->lanes == 3 || generic->lanes == 4;
    if (builtin == BUILTIN_vstore) return generic->lanes > 1;
    if (builtin == BUILTIN_sub_group_broadcast || builtin == BUILTIN_sub_group_non_uniform_broadcast) return true;
    if (info->feature == FEATURE_INTEL_SUB_GROUPS && scalar_bits(generic->scalar) == 32) return true;
    if (info->group == GROUP_ATOMIC || info->peers >= PEERS_JOINS_GROUP) return generic->lanes == 1;
    return info->group != GROUP_GEOMETRIC || generic->lanes <= 4;
}

bool builtin_instance(Builtin builtin, const Type *generic, Overload *out) {
    const char *signature = builtins[builtin].signature;
    if (feature_info(builtins[builtin].feature)->language > 120) return false;
    if (signature[0] == '*' || !accepts_generic(builtin, generic)) return false;
    *out = (Overload){.result = letter_type(signature[0], generic, 1)};
    for (const char *letter = signature + 2; *letter; letter++) {
        out->parameters[out->count] = letter_type(*letter, generic, 1);
        if (!out->parameters[out->count++]) return false;
    }
    return true;
}

static bool points_to(const Type *pointer, const Type *target) {
    return pointer->kind == TYPE_POINTER && type_equal(pointer->target, target);
}

static bool can_store(const Type *pointer) {
    return pointer->space != SPACE_CONSTANT && !(pointer->qualifiers & (QUAL_CONST | QUAL_VOLATILE));
}

static bool pointer_fits(char letter, const Type *generic, const Type *pointer) {
    bool can_load = !(pointer->qualifiers & QUAL_VOLATILE);
    switch (letter) {
    case 'G': return points_to(pointer, generic) && can_store(pointer);
    case 'I': return points_to(pointer, type_vector(SCALAR_INT, generic->lanes)) && can_store(pointer);
    case 'T':
        return points_to(pointer, type_atomic(generic->scalar)) && pointer->space != SPACE_CONSTANT &&
               pointer->space != SPACE_PRIVATE && !(pointer->qualifiers & QUAL_CONST);
    case 'p': return points_to(pointer, type_scalar(generic->scalar)) && can_load;
    case 'P': return points_to(pointer, type_scalar(generic->scalar)) && can_store(pointer);
    case 'h': return points_to(pointer, type_scalar(SCALAR_HALF)) && can_load;
    case 'H': return points_to(pointer, type_scalar(SCALAR_HALF)) && can_store(pointer);
    default:
        return points_to(pointer, generic) && !(pointer->qualifiers & QUAL_CONST) &&
               (pointer->space == SPACE_GLOBAL || pointer->space == SPACE_LOCAL);
    }
}

static const Type *infer_generic(const char *letters, const Type *const *arguments, size_t count) {
    const Type *generic = NULL;
    for (size_t i = 0; i < count; i++) {
        const Type *argument = arguments[i];
        if (letters[i] == 'T') return argument->target ? type_scalar(argument->target->scalar) : type_invalid;
        if (strchr("pA", letters[i])) return argument->kind == TYPE_POINTER ? argument->target : type_invalid;
        if (letters[i] == 'g' && (!generic || (generic->lanes == 1 && argument->lanes > 1))) generic = argument;
    }
    if (generic) return type_equal(generic, type_bool) ? type_int : generic;
    if (letters[0] != 'u') return type_int;
    size_t size = type_is_numeric(arguments[0]) ? scalar_size(arguments[0]->scalar) : 0;
    return type_vector(scalar_floating(size), arguments[0]->lanes);
}

static bool select_by_letters(Builtin builtin, unsigned lanes, const Type *const *arguments, Overload *out) {
    const char *letters = builtins[builtin].signature + 2;
    size_t most = strcspn(letters, "/"), optional = letters[most] ? (size_t)(letters[most + 1] - '0') : 0;
    if (out->count > most || out->count + optional < most) return false;
    const Type *generic = infer_generic(letters, arguments, out->count);
    if (!accepts_generic(builtin, generic)) return false;

    bool scalar_form = true;
    for (size_t i = 0; i < out->count; i++)
        if (letters[i] == 's' && arguments[i]->kind != TYPE_SCALAR) scalar_form = false;
    for (size_t i = 0; i < out->count; i++) {
        const Type *given = arguments[i], *wanted = letter_type(letters[i], generic, lanes);
        if (!wanted && !pointer_fits(letters[i], generic, given)) return false;
        if (!wanted || (letters[i] == 'm' && type_equal(given, letter_type('u', generic, lanes)))) wanted = given;
        if (letters[i] == 's' && scalar_form) wanted = type_scalar(generic->scalar);
        if (letters[i] == 'j' && given->kind == TYPE_SCALAR) wanted = type_int;
        out->parameters[i] = wanted;
    }
    out->result = letter_type(builtins[builtin].signature[0], generic, lanes);
    return true;
}

static bool select_shuffle(size_t sources, const Type *const *arguments, Overload *out) {
    if (out->count != sources + 1) return false;
    const Type *source = arguments[0], *mask = arguments[sources];
    if (source->kind != TYPE_VECTOR || mask->kind != TYPE_VECTOR || source->lanes == 3 || mask->lanes == 3)
        return false;
    for (size_t i = 0; i < sources; i++) out->parameters[i] = source;
    out->parameters[sources] = integers_like(mask, scalar_size(source->scalar), false);
    out->result = type_vector(source->scalar, mask->lanes);
    return true;
}

static bool select_async_copy(size_t sizes, const Type *const *arguments, Overload *out) {
    if (out->count != sizes + 3) return false;
    const Type *to = arguments[0], *from = arguments[1];
    if (to->kind != TYPE_POINTER || !points_to(from, to->target) || !can_store(to)) return false;
    bool fetches = to->space == SPACE_LOCAL && from->space == SPACE_GLOBAL;
    bool writes_back = to->space == SPACE_GLOBAL && from->space == SPACE_LOCAL;
    *out = (Overload){type_event, {to, from, type_size_t, type_size_t}, out->count};
    out->parameters[out->count - 1] = type_event;
    return (fetches || writes_back) && !(from->qualifiers & QUAL_VOLATILE) &&
           accepts_generic(BUILTIN_prefetch, to->target);
}

static bool select_async(Builtin builtin, const Type *const *arguments, Overload *out) {
    if (builtin == BUILTIN_async_work_group_copy) return select_async_copy(1, arguments, out);
    if (builtin == BUILTIN_async_work_group_strided_copy) return select_async_copy(2, arguments, out);
    if (out->count != 2) return false;
    if (builtin == BUILTIN_wait_group_events) {
        *out = (Overload){type_void, {type_int, arguments[1]}, 2};
        return points_to(arguments[1], type_event);
    }
    *out = (Overload){type_void, {arguments[0], type_size_t}, 2};
    return arguments[0]->kind == TYPE_POINTER && arguments[0]->space == SPACE_GLOBAL &&
           accepts_generic(builtin, arguments[0]->target);
}

static bool select_read(Scalar channel, const Type *const *arguments, Overload *out) {
    if (out->count < 2) return false;
    const Type *colour = type_vector(channel, 4), *image = type_image_of_slices(arguments[0]->slices);
    const Type *coordinate = type_vector(SCALAR_INT, image->slices ? 4 : 2);
    if (out->count == 2) {
        *out = (Overload){colour, {arguments[0]->read_write ? arguments[0] : image, coordinate}, 2};
        return true;
    }
    if (out->count != 3 || (image->slices && type_is_floating(arguments[2]))) return false;
    if (type_is_floating(arguments[2])) coordinate = type_vector(SCALAR_FLOAT, 2);
    *out = (Overload){colour, {image, type_sampler, coordinate}, 3};
    return true;
}

static bool select_write(Scalar channel, const Type *const *arguments, Overload *out) {
    if (out->count != 3 || !arguments[0]->writable) return false;
    *out = (Overload){type_void, {arguments[0], type_vector(SCALAR_INT, 2), type_vector(channel, 4)}, 3};
    return true;
}

static bool select_image(Builtin builtin, const Type *const *arguments, Overload *out) {
    switch (builtin) {
    case BUILTIN_read_imagef: return select_read(SCALAR_FLOAT, arguments, out);
    case BUILTIN_read_imagei: return select_read(SCALAR_INT, arguments, out);
    case BUILTIN_read_imageui: return select_read(SCALAR_UINT, arguments, out);
    case BUILTIN_write_imagef: return select_write(SCALAR_FLOAT, arguments, out);
    case BUILTIN_write_imagei: return select_write(SCALAR_INT, arguments, out);
    case BUILTIN_write_imageui: return select_write(SCALAR_UINT, arguments, out);
    default:
        if (out->count != 1 || arguments[0]->kind != TYPE_IMAGE) return false;
        if (builtin == BUILTIN_get_image_dim && arguments[0]->slices == SLICES_OF_3D) return false;
        *out = (Overload){type_vector(SCALAR_INT, builtin == BUILTIN_get_image_dim ? 2 : 1), {arguments[0]}, 1};
        return true;
    }
}

bool builtin_select(Builtin builtin, unsigned lanes, const Type *const *arguments, size_t count, Overload *out) {
    if (count > MAX_BUILTIN_ARGUMENTS) return false;
    *out = (Overload){.count = count};
    switch (builtins[builtin].group) {
    case GROUP_SHUFFLE: return select_shuffle(builtin == BUILTIN_shuffle ? 1 : 2, arguments, out);
    case GROUP_ASYNC: return select_async(builtin, arguments, out);
    case GROUP_PRINTF: return false;
    case GROUP_IMAGE: return select_image(builtin, arguments, out);
    case GROUP_SPACE: /* typing.c gives the result its address space */
        if (count != 1 || arguments[0]->kind != TYPE_POINTER) return false;
        *out = (Overload){arguments[0], {arguments[0]}, 1};
        return arguments[0]->space == SPACE_GENERIC;
    default: return select_by_letters(builtin, lanes, arguments, out);
    }
}
