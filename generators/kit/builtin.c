/* Calls of the pure built-ins, within the domain that the specification gives each a result on. */
#include "core/base/map.h"
#include "generators/kit/expression.h"
#include "generators/kit/sink.h"

#include <string.h>

bool kit_pick_builtin(Kit *kit, unsigned groups, const Type *generic, Builtin *builtin, Overload *overload) {
    size_t found = 0;
    for (Builtin candidate = 0; candidate < BUILTIN_COUNT; candidate++) {
        Overload instance;
        if (!(groups >> builtin_info(candidate)->group & 1) || !builtin_instance(candidate, generic, &instance))
            continue;
        if (!rng_one_in(kit->rng, ++found)) continue;
        *builtin = candidate;
        *overload = instance;
    }
    return found > 0;
}

/* OpenCL C 1.2, 6.12.3: the factors of mul24 must fit in 24 bits. */
static Node *within_24_bits(Arena *arena, Node *value) {
    return node_binary(arena, OP_SHR, value, node_number(arena, value->type, 8));
}

static Node *call_two(Arena *arena, Builtin builtin, Node *a, Node *b) {
    return node_builtin(arena, builtin, NODES(arena, a, b));
}

Node *kit_call(Kit *kit, Builtin builtin, NodeList arguments) {
    Arena *arena = kit->arena;
    Node **at = arguments.at;
    switch (builtin) {
    case BUILTIN_mul24:
    case BUILTIN_mad24:
        at[0] = within_24_bits(arena, at[0]);
        at[1] = within_24_bits(arena, at[1]);
        if (scalar_is_signed(at[0]->type->scalar)) { /* and a signed result must not overflow */
            at[1] = node_binary(arena, OP_SHR, at[1], node_number(arena, at[1]->type, 9));
            at[0] = within_24_bits(arena, at[0]);
            if (builtin == BUILTIN_mad24) at[2] = within_24_bits(arena, at[2]);
        }
        break;
    case BUILTIN_mad_hi:
        if (scalar_is_signed(at[2]->type->scalar))
            at[2] =
                node_coerce(arena, at[2]->type, node_binary(arena, OP_SHR, at[2], node_number(arena, at[2]->type, 1)));
        break;
    case BUILTIN_clamp: at[2] = call_two(arena, BUILTIN_max, node_clone(arena, at[1]), at[2]); break;
    case BUILTIN_smoothstep: {
        Node *gap = node_binary(arena, OP_ADD, node_builtin(arena, BUILTIN_fabs, NODES(arena, at[1])),
                                node_real(arena, at[1]->type, 1));
        at[1] = node_binary(arena, OP_ADD, node_clone(arena, at[0]), gap);
        break;
    }
    case BUILTIN_mix:
        at[2] = call_two(arena, BUILTIN_fmin, node_builtin(arena, BUILTIN_fabs, NODES(arena, at[2])),
                         node_real(arena, at[2]->type, 8));
        at[2] = node_binary(arena, OP_MUL, at[2], node_real(arena, at[2]->type, 0.125));
        break;
    case BUILTIN_ilogb: /* FP_ILOGB0 and FP_ILOGBNAN differ between devices */
        at[0] = call_two(arena, BUILTIN_fmax, node_builtin(arena, BUILTIN_fabs, NODES(arena, at[0])),
                         node_real(arena, at[0]->type, 0x1p-100));
        break;
    case BUILTIN_powr:
    case BUILTIN_half_powr: at[0] = node_builtin(arena, BUILTIN_fabs, NODES(arena, at[0])); break;
    default: break;
    }
    return node_builtin(arena, builtin, arguments);
}

/* Several groups promise nothing for infinities, or lose all accuracy to cancellation. */
static Range range_for(Kit *kit, Builtin builtin, const Type *parameter, const Type *generic) {
    const BuiltinInfo *info = builtin_info(builtin);
    if (!type_is_floating(generic) || info->group == GROUP_RELATIONAL) return RANGE_WILD;
    if (info->group != GROUP_MATH || builtin == BUILTIN_mad || string_starts_with(info->name, "half_"))
        return RANGE_MODEST;
    return type_is_integer(parameter) && rng_one_in(kit->rng, 2) ? RANGE_MODEST : RANGE_WILD;
}

/* Some overloads take a scalar where others take a vector: the signature marks those places s or j. */
static bool may_be_scalar(Builtin builtin, size_t parameter) {
    char letter = strchr(builtin_info(builtin)->signature, ':')[1 + parameter];
    return letter == 's' || letter == 'j';
}

static Node *sweep_call(Kit *kit, Builtin builtin, const Overload *overload, const Type *generic) {
    bool scalar_form = rng_one_in(kit->rng, 3);
    bool folds = rng_one_in(kit->rng, 12); /* all constants, for the compiler's own arithmetic */
    NodeList arguments = {0};
    for (size_t i = 0; i < overload->count; i++) {
        const Type *type = overload->parameters[i];
        if (scalar_form && may_be_scalar(builtin, i)) type = type_scalar(type->scalar);
        Range range = range_for(kit, builtin, type, generic);
        bool constant = folds || (i > 0 && rng_one_in(kit->rng, 8));
        list_push(kit->arena, &arguments,
                  constant ? kit_constant(kit, type, range) : kit_input(kit, type, SPREAD_ANY, range));
    }
    return kit_call(kit, builtin, arguments);
}

void kit_sweep_builtins(Kit *kit, unsigned groups, const Type *generic, size_t count) {
    Map used = {0};
    for (size_t i = 0; i < count; i++) {
        Builtin builtin;
        Overload overload;
        if (kit_pick_builtin(kit, groups, generic, &builtin, &overload) && map_add(kit->arena, &used, builtin))
            kit_sink(kit, sweep_call(kit, builtin, &overload, generic));
    }
}
