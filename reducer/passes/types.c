/* Passes that move types toward scalar int and uint, and pointers toward plain global ones. Types in one expression
 * must agree, so each reduction changes one type wherever it stands, in the buffers and arguments too. */
#include "reducer/passes/toolkit.h"

static const Type *innermost(const Type *type) {
    while (type->target) type = type->target;
    return type;
}

/* Every type that the program spells, other than a literal's. */
typedef LIST(const Type *) TypeList;

static TypeList spelled_types(Arena *arena, const Program *program) {
    TypeList types = {0};
    for (size_t i = 0; i < program->vars.count; i++) list_push(arena, &types, program->vars.at[i]->type);
    for (size_t i = 0; i < program->functions.count; i++) list_push(arena, &types, program->functions.at[i]->result);
    for (size_t i = 0; i < program->records.count; i++)
        for (size_t f = 0; f < program->records.at[i]->fields.count; f++)
            list_push(arena, &types, program->records.at[i]->fields.at[f]->type);
    for (size_t id = 1; id < program->nodes.count; id++) {
        const Node *node = program->nodes.at[id];
        if (node->kind == NODE_BUILTIN && node->type->kind == TYPE_VECTOR) list_push(arena, &types, node->type);
        if (node->named_type && node->kind != NODE_LITERAL) list_push(arena, &types, node->named_type);
    }
    return types;
}

/* The argument as a value of `type`, from its lanes starting at `first`. */
static void convert_argument(Arena *arena, Argument *argument, const Type *type, unsigned first) {
    uint64_t lanes[MAX_LANES] = {0};
    Scalar from = argument->type->scalar;
    for (unsigned i = 0; i < type->lanes && first + i < argument->type->lanes; i++)
        lanes[i] = number_converted(from, type->scalar,
                                    scalar_load(from, argument->bytes + ((first + i) * scalar_size(from))));
    *argument = argument_value(arena, type, lanes);
}

static void convert_buffer(Arena *arena, Buffer *buffer, Scalar to) {
    uint8_t *data = arena_alloc(arena, buffer->count, scalar_size(to));
    for (size_t i = 0; i < buffer->count; i++) {
        uint64_t bits = scalar_load(buffer->scalar, buffer->data + (i * scalar_size(buffer->scalar)));
        scalar_store(to, data + (i * scalar_size(to)), number_converted(buffer->scalar, to, bits));
    }
    buffer->data = data;
    buffer->scalar = to;
}

/* Makes the arguments fit a parameter whose type was `was`. */
static void refit_arguments(const Site *site, const Var *parameter, const Type *was, unsigned first_lane) {
    const Type *from = innermost(was), *to = innermost(parameter->type);
    if (!type_is_numeric(from) || type_equal(from, to)) return;
    for (size_t i = 0; i < site->c->launches.count; i++) {
        Argument *argument = parameter_argument(&site->c->launches.at[i], parameter);
        if (!argument) continue;
        if (argument->kind == ARGUMENT_VALUE) convert_argument(site->arena, argument, to, first_lane);
        if (argument->kind == ARGUMENT_LOCAL)
            argument->size = (argument->size + type_size(from) - 1) / type_size(from) * type_size(to);
        if (argument->kind == ARGUMENT_BUFFER && site->c->buffers.at[argument->buffer].scalar == from->scalar)
            convert_buffer(site->arena, &site->c->buffers.at[argument->buffer], to->scalar);
    }
}

static void change_case_types(const Site *site, TypeChange *change, const void *context, unsigned first_lane) {
    VarList vars = site->c->program->vars;
    const Type **was = NEW_ARRAY(site->arena, const Type *, vars.count);
    for (size_t i = 0; i < vars.count; i++) was[i] = vars.at[i]->type;
    change_types(site->arena, site->c->program, change, context);
    for (size_t i = 0; i < vars.count; i++) refit_arguments(site, vars.at[i], was[i], first_lane);
}

/* plain-scalar: double or half  =>  float;  any other  =>  int or uint. Everywhere, or for one variable. */

static const Type *plainer_scalar(Arena *arena, const Type *type, const void *scalar) {
    (void)arena;
    if (!type_is_numeric(type) || type->scalar != *(const Scalar *)scalar) return type;
    if (type->scalar == SCALAR_DOUBLE || type->scalar == SCALAR_HALF) return type_vector(SCALAR_FLOAT, type->lanes);
    bool is_signed = scalar_is_signed(type->scalar) || scalar_is_floating(type->scalar) || type->address_sized;
    return type_vector(is_signed ? SCALAR_INT : SCALAR_UINT, type->lanes);
}

static bool is_odd(const Type *type) {
    return type_is_numeric(type) && type->scalar != SCALAR_INT && type->scalar != SCALAR_UINT;
}

static void list_scalars(Listing *listing) {
    const Program *program = listing->c->program;
    TypeList types = spelled_types(listing->arena, program);
    uint64_t spelled[SCALAR_COUNT] = {0};
    for (size_t i = 0; i < types.count; i++)
        if (is_odd(innermost(types.at[i]))) spelled[innermost(types.at[i])->scalar]++;
    for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++)
        if (spelled[scalar])
            listing_add(listing,
                        (Reduction){.name = scalar_name(scalar), .choice = scalar, .chance = 0.65, .gain = 20});
    for (size_t i = 0; i < program->vars.count; i++) {
        const Type *type = innermost(program->vars.at[i]->type);
        if (!is_odd(type) || spelled[type->scalar] == 1) continue;
        Reduction reduction = reduction_of_variable(program->vars.at[i]);
        reduction.choice = type->scalar;
        reduction.chance = 0.38;
        reduction.gain = 2;
        listing_add(listing, reduction);
    }
}

static bool plain_scalar(const Site *site) {
    Scalar scalar = (Scalar)site->choice;
    if (!site->node) {
        change_case_types(site, plainer_scalar, &scalar, 0);
        return true;
    }
    Var *var = site_variable(site);
    if (!var) return false;
    const Type *was = var->type;
    var->type = changed_type(site->arena, was, plainer_scalar, &scalar);
    refit_arguments(site, var, was, 0);
    return true;
}

const Pass pass_plain_scalar = {"plain-scalar", "use a plainer type", TIER_POLISH, .list = list_scalars,
                                .apply = plain_scalar};

/* fewer-lanes: every vector of one width  =>  its first lane, or its lower or upper half. */

typedef struct {
    unsigned from, to, first;
} Narrowing;

static uint64_t narrowing_choice(Narrowing narrowing) {
    return narrowing.from | (narrowing.to << 8) | (narrowing.first << 16);
}

static void list_lanes(Listing *listing) {
    TypeList types = spelled_types(listing->arena, listing->c->program);
    bool spelled[MAX_LANES + 1] = {0};
    for (size_t i = 0; i < types.count; i++) spelled[innermost(types.at[i])->lanes] = true;
    for (unsigned lanes = 2; lanes <= MAX_LANES; lanes++) {
        unsigned half = (lanes + 1) / 2;
        Narrowing narrowings[] = {{lanes, 1, 0}, {lanes, half, lanes - half}, {lanes, half, 0}};
        for (size_t i = 0; spelled[lanes] && i < (lanes == 2 ? 2 : COUNT_OF(narrowings)); i++)
            listing_add(listing, (Reduction){.name = string_format(listing->arena, "%u", lanes),
                                             .choice = narrowing_choice(narrowings[i]),
                                             .chance = i == 0 ? 0.6 : 0.38,
                                             .gain = i == 0 ? 100 : 30});
    }
}

static const Type *narrower(Arena *arena, const Type *type, const void *context) {
    (void)arena;
    const Narrowing *narrowing = context;
    return type->kind == TYPE_VECTOR && type->lanes == narrowing->from ? type_vector(type->scalar, narrowing->to)
                                                                       : type;
}

static void narrow_swizzle(Arena *arena, Node *node, unsigned operand_lanes, const Narrowing *narrowing) {
    if (node->lanes == narrowing->from) {
        node->lanes = narrowing->to;
        for (unsigned i = 0; i < node->lanes; i++) node->lane[i] = node->lane[narrowing->first + i];
    }
    if (operand_lanes != narrowing->from) return;
    for (unsigned i = 0; i < node->lanes; i++) node->lane[i] = (uint8_t)(node->lane[i] % narrowing->to);
    if (narrowing->to > 1) return;
    const Type *type = type_vector(node->type->scalar, node->lanes);
    node_replace(node, node->lanes == 1 ? node->operand : node_vector(arena, type, NODES(arena, node->operand)));
}

static void narrow_vector(Arena *arena, Node *node, const Narrowing *narrowing) {
    if (node->items.count == narrowing->from) {
        node->items = nodes_from(arena, node->items.at + narrowing->first, narrowing->to);
    } else if (node->items.count > 1) {
        Node *item = node->items.at[narrowing->first ? node->items.count - 1 : 0];
        bool fits = item->type->lanes == 1 || item->type->lanes == narrowing->to;
        node->items = NODES(arena, fits ? item : node_lane(arena, item, 0));
    }
    if (narrowing->to == 1) node_replace(node, node_coerce(arena, type_scalar(node->type->scalar), node->items.at[0]));
}

static void narrow_access(Arena *arena, Node *call, const Narrowing *narrowing) {
    Node **items = call->items.at;
    call->lanes = narrowing->to;
    if (narrowing->to > 1) return;
    if (call->builtin == BUILTIN_vload) node_replace(call, node_index(arena, items[1], items[0]));
    if (call->builtin == BUILTIN_vstore)
        node_replace(call, node_assign(arena, OP_NONE, node_index(arena, items[2], items[1]), items[0]));
}

static bool fewer_lanes(const Site *site) {
    Narrowing narrowing = {site->choice & 0xff, (site->choice >> 8) & 0xff, (site->choice >> 16) & 0xff};
    NodeList nodes = site->c->program->nodes;
    /* Parents first, so that each sees the types that its operands had. */
    for (size_t id = 1; id < nodes.count; id++) {
        Node *node = nodes.at[id];
        if (node->kind == NODE_SWIZZLE) narrow_swizzle(site->arena, node, node->operand->type->lanes, &narrowing);
        if (node->kind == NODE_VECTOR && node->type->lanes == narrowing.from)
            narrow_vector(site->arena, node, &narrowing);
        if (node->kind == NODE_BUILTIN && node->lanes == narrowing.from) narrow_access(site->arena, node, &narrowing);
    }
    change_case_types(site, narrower, &narrowing, narrowing.first);
    return true;
}

const Pass pass_fewer_lanes = {"fewer-lanes", "use fewer lanes", TIER_EXPRESSION, .list = list_lanes,
                               .apply = fewer_lanes};

/* plain-pointer: no const, volatile or restrict on what is pointed at;  __constant pointers  =>  __global ones. */

enum { POINTER_UNQUALIFIED, POINTER_GLOBAL };

static const Type *plainer_pointer(Arena *arena, const Type *type, const void *choice) {
    if (type->kind != TYPE_POINTER) return type;
    if (*(const uint64_t *)choice == POINTER_UNQUALIFIED) return type_pointer(arena, type->target, type->space, 0);
    return type->space == SPACE_CONSTANT ? type_pointer(arena, type->target, SPACE_GLOBAL, 0) : type;
}

static void list_pointers(Listing *listing) {
    const Program *program = listing->c->program;
    TypeList types = spelled_types(listing->arena, program);
    for (uint64_t choice = POINTER_UNQUALIFIED; choice <= POINTER_GLOBAL; choice++) {
        size_t odd = 0;
        for (size_t i = 0; i < types.count; i++)
            odd += !type_equal(types.at[i], plainer_pointer(listing->arena, types.at[i], &choice));
        if (odd > 0)
            listing_add(
                listing,
                (Reduction){.name = choice ? "space" : "qualifiers", .choice = choice, .chance = 0.8, .gain = 9});
        for (size_t i = 0; odd > 1 && i < program->vars.count; i++) {
            const Var *var = program->vars.at[i];
            if (type_equal(var->type, plainer_pointer(listing->arena, var->type, &choice))) continue;
            Reduction reduction = reduction_of_variable(var);
            reduction.choice = choice;
            reduction.chance = 0.38;
            reduction.gain = 1;
            listing_add(listing, reduction);
        }
    }
}

static bool plain_pointer(const Site *site) {
    Var *var = site->node ? site_variable(site) : NULL;
    if (var) var->type = plainer_pointer(site->arena, var->type, &site->choice);
    if (!site->node) change_types(site->arena, site->c->program, plainer_pointer, &site->choice);
    return true;
}

const Pass pass_plain_pointer = {"plain-pointer", "use a plain global pointer", TIER_POLISH, .list = list_pointers,
                                 .apply = plain_pointer};
