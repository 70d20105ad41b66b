/* The traits of a case's arithmetic: each operator and built-in with the type that it works on, and each pair of
 * operations of which one takes the other's result, directly or through a variable. */
#include "core/lang/query.h"
#include "fuzzer/triage/shape/search.h"

#include <string.h>

typedef struct {
    TraitKind kind;
    const char *name;  /* without types, as in a flow; NULL for a node that computes nothing of note */
    const char *key;   /* NULL if it is `words` */
    const char *words; /* with types */
} Operation;

/* A library has one routine behind each of these rows, for all types, so one fault shows in the whole row. */
static const struct {
    const char *name;
    const char *members[8];
} families[] = {
    {"sin, cos or tan", {"sin", "cos", "tan", "sincos", "half_sin", "half_cos", "half_tan"}},
    {"sinpi, cospi or tanpi", {"sinpi", "cospi", "tanpi"}},
    {"min, max or clamp", {"min", "max", "clamp"}},
    {"abs or abs_diff", {"abs", "abs_diff"}},
    {"mul_hi or mad_hi", {"mul_hi", "mad_hi"}},
    {"any or all", {"any", "all"}},
    {"fmin or fmax", {"fmin", "fmax"}},
    {"length, distance or normalize", {"length", "distance", "normalize"}},
    {"lgamma", {"lgamma", "lgamma_r"}},
    {"an image's format", {"get_image_channel_order", "get_image_channel_data_type"}},
    {"an integer image read", {"read_imagei", "read_imageui"}},
    {"an integer image write", {"write_imagei", "write_imageui"}},
};

static const char *family_of(const char *builtin) {
    for (size_t f = 0; f < COUNT_OF(families); f++)
        for (const char *const *member = families[f].members; *member; member++)
            if (string_equal(*member, builtin)) return families[f].name;
    return NULL;
}

static const char *type_words(Arena *arena, const Type *type) {
    if (type_is_floating(type)) return scalar_name(type->scalar);
    return string_format(arena, "%zu-bit integers", 8 * scalar_size(type->scalar));
}

/* It is worked out by the front end, before any code is made. */
static bool is_folded(const Node *node) {
    if (node->kind == NODE_LITERAL) return true;
    if (node->kind != NODE_UNARY && node->kind != NODE_BINARY && node->kind != NODE_CAST && node->kind != NODE_VECTOR)
        return false;
    for (size_t i = 0; i < node_child_count(node); i++)
        if (!is_folded(node_child(node, i))) return false;
    return true;
}

static bool is_work_item_query(const Node *node) {
    return node->kind == NODE_BUILTIN && builtin_info(node->builtin)->group == GROUP_WORK_ITEM;
}

/* Every kernel asks for its ids. Only a dimension that needs code of its own in a driver is of note. */
static const char *query_words(const TraitSearch *search, const Node *call) {
    if (call->items.count == 0) return NULL;
    uint64_t dimension = 0;
    if (!node_constant(call->items.at[0], &dimension)) {
        const NodeTrace *seen = &search->check->trace[call->items.at[0]->id];
        if (!seen->has_value || (seen->low < 3 && seen->high < 3))
            return "a work-item function of a computed dimension";
    } else if (dimension < 3) {
        bool is_unused = search->c->launches.count && dimension >= search->c->launches.at[0].dimensions;
        return is_unused ? "a work-item function of an unused dimension" : NULL;
    }
    return "a work-item function beyond the third dimension";
}

/* An image's format chooses the code that reads and writes it. */
static size_t image_channels(const TraitSearch *search, const Node *image) {
    const Case *c = search->c;
    for (size_t i = 0; image->kind == NODE_VAR && !image->var->declaration && i < c->launches.count; i++) {
        const Launch *launch = &c->launches.at[i];
        if (string_equal(launch->kernel, image->function->name))
            return c->buffers.at[launch->arguments.at[parameter_index(image->var)].buffer].channels;
    }
    return 4;
}

/* A driver has one routine for each kind of collective, whatever it combines its values with. */
static Operation collective_operation(Arena *arena, const Node *call) {
    static const char *const kinds[] = {
        [GROUP_VOTE] = "vote",        [GROUP_BROADCAST] = "broadcast", [GROUP_PERMUTE] = "shuffle",
        [GROUP_REDUCE] = "reduction", [GROUP_INCLUSIVE_SCAN] = "scan", [GROUP_EXCLUSIVE_SCAN] = "scan"};
    const BuiltinInfo *info = builtin_info(call->builtin);
    const char *team = info->peers == PEERS_JOINS_GROUP       ? "work-group"
                       : info->feature == FEATURE_CLUSTERED   ? "clustered"
                       : info->feature == FEATURE_NON_UNIFORM ? "non-uniform"
                                                              : "sub-group";
    const char *name = string_format(arena, "a %s %s", team,
                                     call->builtin == BUILTIN_sub_group_ballot ? "ballot" : kinds[info->group]);
    bool is_plain = info->group == GROUP_VOTE ||
                    (type_is_integer(call->type) && scalar_size(call->type->scalar) == sizeof(int32_t));
    const char *detail = is_plain ? "" : string_format(arena, " on %s", type_words(arena, call->type));
    return (Operation){TRAIT_BUILTIN, name, string_format(arena, "%s%s", name, detail),
                       string_format(arena, "%s%s", info->name, detail)};
}

/* Whether a group is likely to end in a short sub-group, for which a driver has code of its own. */
static bool has_ragged_group(const Case *c) {
    enum { USUAL_SIZE = 8 };
    for (size_t i = 0; i < c->launches.count; i++) {
        unsigned required = program_function(c->program, c->launches.at[i].kernel)->required_sub_group;
        if (launch_group_size(&c->launches.at[i]) % (required ? required : USUAL_SIZE)) return true;
    }
    return false;
}

static Operation builtin_operation(const TraitSearch *search, const Node *call) {
    const BuiltinInfo *info = builtin_info(call->builtin);
    /* formats.c has printf. */
    if (call->builtin == BUILTIN_barrier || call->builtin == BUILTIN_wait_group_events ||
        call->builtin == BUILTIN_printf)
        return (Operation){0};
    if (call->builtin == BUILTIN_get_sub_group_size && has_ragged_group(search->c))
        return (Operation){TRAIT_BUILTIN, "a sub-group query", NULL, "get_sub_group_size in a short sub-group"};
    if (info->group == GROUP_ID && builtin_uses_sub_groups(call->builtin))
        return (Operation){TRAIT_CONSTRUCT, "a sub-group query", "a sub-group query", info->name};
    if (info->group >= GROUP_VOTE) return collective_operation(search->arena, call);
    if (is_work_item_query(call)) {
        const char *words = query_words(search, call);
        return (Operation){TRAIT_BUILTIN, words, NULL, words};
    }
    const char *family = family_of(info->name), *name = family ? family : info->name, *detail = "";
    const Node *first = call->items.count ? call->items.at[0] : NULL;
    if (first && info->group <= GROUP_RELATIONAL && type_is_numeric(first->used_as))
        detail = string_format(search->arena, " on %s", type_words(search->arena, first->used_as));
    bool has_few_channels =
        first && call->items.count > 1 && first->type->kind == TYPE_IMAGE && image_channels(search, first) < 4;
    if (has_few_channels) detail = " on an image of fewer than four channels";
    return (Operation){TRAIT_BUILTIN, name,
                       string_format(search->arena, "%s%s", name, family && !has_few_channels ? "" : detail),
                       string_format(search->arena, "%s%s", info->name, detail)};
}

static Operation conversion_operation(Arena *arena, const Node *node) {
    const Type *from = node->operand->type, *to = node->type;
    if (!type_is_numeric(from) || !type_is_numeric(to)) return (Operation){0};
    bool rounds = node->rounding != ROUND_DEFAULT && (type_is_floating(from) || type_is_floating(to));
    bool changes_kind = type_is_floating(from) != type_is_floating(to);
    bool keeps_size = scalar_size(from->scalar) == scalar_size(to->scalar);
    if (node->kind == NODE_REINTERPRET) {
        const char *words = changes_kind || from->lanes != to->lanes ? "reinterpretation" : NULL;
        return (Operation){TRAIT_CONVERSION, words, NULL, words};
    }
    if (node->kind == NODE_CONVERT && !node->saturate && !changes_kind && keeps_size)
        return (Operation){TRAIT_BUILTIN, "a conversion that changes no bit", NULL, "a conversion that changes no bit"};
    if (node->saturate || rounds || changes_kind) {
        /* Integer sizes are left out: such a conversion is mostly written once for all of them. */
        const char *words = string_format(arena, "%sconversion from %s to %s",
                                          node->saturate ? "saturating "
                                          : rounds       ? "rounded "
                                                         : "",
                                          type_is_floating(from) ? "floating point" : "integer",
                                          type_is_floating(to) ? "floating point" : "integer");
        return (Operation){node->saturate || rounds ? TRAIT_BUILTIN : TRAIT_CONVERSION, words, NULL, words};
    }
    if (keeps_size || is_work_item_query(node->operand)) return (Operation){0};
    const char *name = scalar_size(to->scalar) < scalar_size(from->scalar) ? "narrowing" : "widening";
    return (Operation){TRAIT_CONVERSION, name, NULL, string_format(arena, "%s to %s", name, type_words(arena, to))};
}

/* Operators that compilers turn into one another share a name. */
static const char *operator_name(const Node *node, const Type *type) {
    bool is_unsigned = type_is_integer(type) && !scalar_is_signed(type->scalar);
    switch (node->op) {
    case OP_ADD:
    case OP_PRE_INCREMENT:
    case OP_POST_INCREMENT: return "addition";
    case OP_SUB:
    case OP_PRE_DECREMENT:
    case OP_POST_DECREMENT: return "subtraction";
    case OP_MUL: return "multiplication";
    case OP_DIV: return is_unsigned ? "unsigned division" : "division";
    case OP_REM: return is_unsigned ? "unsigned remainder" : "remainder";
    case OP_AND: return "bitwise and";
    case OP_OR: return "bitwise or";
    case OP_XOR: return "bitwise xor";
    case OP_SHL: return "left shift";
    case OP_SHR: return is_unsigned ? "logical right shift" : "arithmetic right shift";
    case OP_EQ:
    case OP_NE:
    case OP_NOT: return "equality";
    case OP_LT:
    case OP_LE:
    case OP_GT:
    case OP_GE: return is_unsigned ? "unsigned comparison" : "comparison";
    case OP_LOGICAL_AND:
    case OP_LOGICAL_OR: return "logical operation";
    case OP_NEGATE: return "negation";
    case OP_COMPLEMENT: return "complement";
    default: return node->kind == NODE_CONDITIONAL ? "selection" : NULL;
    }
}

/* The widest operand that is no constant, before promotion: an optimiser narrows the operation to that again. */
static const Type *working_type(const Node *node, const Type *computed) {
    const Type *widest = NULL;
    for (size_t i = node->kind == NODE_CONDITIONAL; i < node_child_count(node); i++) {
        const Node *operand = node_child(node, i);
        if (is_folded(operand) || !type_is_integer(operand->type)) continue;
        if (!widest || scalar_size(operand->type->scalar) > scalar_size(widest->scalar)) widest = operand->type;
    }
    return widest && type_is_integer(computed) ? widest : computed;
}

static bool is_linear_id(const Node *node) {
    if (is_folded(node) || is_work_item_query(node)) return true;
    return node->kind == NODE_BINARY && (node->op == OP_ADD || node->op == OP_MUL) && is_linear_id(node->left) &&
           is_linear_id(node->right);
}

/* Most kernels have these: a `for` loop's own counting and testing, sums and products of ids, and a subscript plus or
 * times a constant. */
static bool is_routine(const Node *node) {
    const Node *parent = node->parent;
    if (is_linear_id(node)) return true;
    if (parent && parent->kind == NODE_FOR && (node == parent->cond || node == parent->step)) return true;
    return parent && parent->kind == NODE_INDEX && node->kind == NODE_BINARY &&
           (node->op == OP_ADD || node->op == OP_MUL) && (is_folded(node->left) || is_folded(node->right));
}

static Operation operator_operation(Arena *arena, const Node *node) {
    const Type *type = node->computed                   ? node->computed
                       : node->kind == NODE_CONDITIONAL ? node->type
                                                        : node->operand->used_as;
    const char *name = type_is_numeric(type) && !is_routine(node) ? operator_name(node, type) : NULL;
    if (!name) return (Operation){0};
    return (Operation){TRAIT_OPERATOR, name, NULL,
                       string_format(arena, "%s of %s%s", name, type->lanes > 1 ? "vectors of " : "",
                                     type_words(arena, working_type(node, type)))};
}

static Operation operation_of(const TraitSearch *search, const Node *node) {
    if (is_folded(node)) return (Operation){0};
    switch (node->kind) {
    case NODE_BUILTIN: return builtin_operation(search, node);
    case NODE_CAST:
    case NODE_CONVERT:
    case NODE_REINTERPRET: return conversion_operation(search->arena, node);
    case NODE_UNARY:
    case NODE_INCREMENT:
    case NODE_BINARY:
    case NODE_ASSIGN:
    case NODE_CONDITIONAL: return operator_operation(search->arena, node);
    default: return (Operation){0};
    }
}

typedef struct {
    TraitSearch *search;
    Operation *operations; /* by node id */
    NodeList *stores;      /* by variable id: its declaration and the assignments to it, in the order of the text */
} Flows;

static bool dominates(const Node *store, const Node *use) {
    const Node *statement = node_statement(store);
    return statement && statement->parent && node_is_within(use, statement->parent);
}

/* The operations whose result `value` may be. Of a variable's stores, those count that come before the use in the
 * text, back to the first that always runs. */
static void add_producers(const Flows *flows, Node *value, NodeList *out) {
    enum { MOST_PRODUCERS = 8 };
    if (!value || out->count >= MOST_PRODUCERS) return;
    if (flows->operations[value->id].name) {
        list_push(flows->search->arena, out, value);
    } else if (value->kind == NODE_CAST || value->kind == NODE_CONVERT || value->kind == NODE_REINTERPRET ||
               value->kind == NODE_SWIZZLE || value->kind == NODE_DECLARE) {
        add_producers(flows, value->operand, out);
    } else if (value->kind == NODE_ASSIGN) {
        add_producers(flows, value->right, out);
    } else if (value->kind == NODE_VAR) {
        NodeList stores = flows->stores[value->var->id];
        for (size_t i = stores.count, looked_at = 0; i-- > 0 && looked_at < 2;) {
            if (stores.at[i]->id > value->id || node_is_within(value, stores.at[i])) continue;
            add_producers(flows, stores.at[i], out);
            if (dominates(stores.at[i], value)) break;
            looked_at++;
        }
    }
}

static void note_flows_into(const Flows *flows, const Node *consumer) {
    Arena *arena = flows->search->arena;
    const Operation *to = &flows->operations[consumer->id];
    NodeList producers = {0};
    for (size_t i = 0; i < node_child_count(consumer); i++) add_producers(flows, node_child(consumer, i), &producers);
    for (size_t i = 0; i < producers.count; i++) {
        const Operation *from = &flows->operations[producers.at[i]->id];
        trait_add_as(flows->search, TRAIT_FLOW, string_format(arena, "%s feeding %s", from->name, to->name),
                     string_format(arena, "%s feeding %s", from->words, to->name), producers.at[i]);
    }
}

void find_operation_traits(TraitSearch *search) {
    const Program *program = search->c->program;
    Flows flows = {search, NEW_ARRAY(search->arena, Operation, program->nodes.count),
                   NEW_ARRAY(search->arena, NodeList, program->vars.count)};
    for (size_t id = 1; id < program->nodes.count; id++) {
        Node *node = program->nodes.at[id];
        Operation operation = flows.operations[id] = operation_of(search, node);
        if (operation.name)
            trait_add_as(search, operation.kind, operation.key ? operation.key : operation.words, operation.words,
                         node);
        const Var *stored = node->kind == NODE_DECLARE ? node->var : node_changed_var(node);
        if (stored) list_push(search->arena, &flows.stores[stored->id], node);
    }
    for (size_t id = 1; id < program->nodes.count; id++)
        if (flows.operations[id].name) note_flows_into(&flows, program->nodes.at[id]);
}
