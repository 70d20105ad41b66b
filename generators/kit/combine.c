#include "generators/kit/combine.h"

#include "generators/kit/expression.h"
#include "generators/site.h"

#include <math.h>

Builtin kit_pick_of_feature(Kit *kit, Feature feature, bool (*test)(const BuiltinInfo *info)) {
    Builtin chosen = 0;
    size_t seen = 0;
    for (Builtin builtin = 0; builtin < BUILTIN_COUNT; builtin++) {
        const BuiltinInfo *info = builtin_info(builtin);
        if (info->feature == feature && (!test || test(info)) && rng_one_in(kit->rng, ++seen)) chosen = builtin;
    }
    return chosen;
}

const Type *kit_collective_type(Kit *kit, Builtin builtin) {
    static const Scalar scalars[] = {SCALAR_UINT,  SCALAR_UINT,  SCALAR_UINT,  SCALAR_INT,    SCALAR_INT,
                                     SCALAR_ULONG, SCALAR_LONG,  SCALAR_FLOAT, SCALAR_FLOAT,  SCALAR_DOUBLE,
                                     SCALAR_CHAR,  SCALAR_UCHAR, SCALAR_SHORT, SCALAR_USHORT, SCALAR_HALF};
    const BuiltinInfo *info = builtin_info(builtin);
    for (;;) {
        Scalar scalar = RNG_PICK(kit->rng, scalars);
        if (!(info->scalars >> scalar & 1) || (scalar == SCALAR_DOUBLE && !kit->doubles)) continue;
        bool overflows = info->combiner == COMBINE_MUL
                             ? scalar != SCALAR_UINT && scalar != SCALAR_ULONG
                             : info->combiner == COMBINE_ADD && (scalar == SCALAR_CHAR || scalar == SCALAR_HALF);
        if (!overflows) return type_scalar(scalar);
    }
}

ValueRange kit_operand_range(const Type *type, Combiner combiner) {
    return combiner == COMBINE_ADD && scalar_is_signed(type->scalar) ? RANGE_SMALL : kit_exact_range(type);
}

Node *kit_combine(Kit *kit, Combiner combiner, Node *a, Node *b) {
    static const Op ops[] = {[COMBINE_ADD] = OP_ADD, [COMBINE_SUB] = OP_SUB, [COMBINE_MUL] = OP_MUL,
                             [COMBINE_AND] = OP_AND, [COMBINE_OR] = OP_OR,   [COMBINE_XOR] = OP_XOR};
    Builtin least = type_is_floating(a->type) ? BUILTIN_fmin : BUILTIN_min,
            most = type_is_floating(a->type) ? BUILTIN_fmax : BUILTIN_max;
    if (combiner == COMBINE_MIN || combiner == COMBINE_MAX)
        return node_builtin(kit->arena, combiner == COMBINE_MIN ? least : most, NODES(kit->arena, a, b));
    return kit_operate(kit, ops[combiner], a, b);
}

Node *kit_neutral(Kit *kit, Combiner combiner, const Type *type) {
    bool least = combiner == COMBINE_MAX;
    if (combiner != COMBINE_MIN && !least)
        return node_number(kit->arena, type, combiner == COMBINE_AND ? -1 : combiner == COMBINE_MUL);
    if (type_is_floating(type)) return node_real(kit->arena, type, least ? -INFINITY : INFINITY);
    return node_literal(kit->arena, type, least ? scalar_min(type->scalar) : scalar_max(type->scalar));
}

Node *kit_truth(Kit *kit, Node *value) {
    return node_binary(kit->arena, OP_NE, value, node_int(kit->arena, 0));
}

bool kit_collective_value_site(const Edit *edit, const Node *site) {
    return kit_value_site(edit, site) && type_is_integer(site->type) && type_size(site->type) >= sizeof(uint32_t) &&
           site_is_value(site) && site_can_hoist(site) && edit_trace(edit, site)->convergent;
}

Node *kit_scan_difference(Kit *kit, const Node *site, Builtin inclusive, Builtin exclusive) {
    Arena *arena = kit->arena;
    const Type *wrapping = kit_integer_like(site->type, false);
    Node *sums[2];
    for (int i = 0; i < 2; i++) {
        Node *term = node_coerce(arena, wrapping, node_clone(arena, site));
        Node *scan = node_builtin(arena, i ? exclusive : inclusive, NODES(arena, term));
        sums[i] = node_var(arena, kit_let(kit, i ? "before" : "sum", scan, MAY_VARY));
    }
    return node_coerce(arena, site->type, node_binary(arena, OP_SUB, sums[0], sums[1]));
}
