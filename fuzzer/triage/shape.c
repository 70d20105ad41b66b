/* Finds the traits of a case. Code that did not run counts too, since the compiler saw it. */
#include "core/lang/query.h"
#include "fuzzer/triage/trigger.h"

enum { LONG_LOOP_TRIPS = 65535, MANY_TRIPS = 1000, CHAIN_LENGTH = 4 };

typedef struct {
    Arena *arena;
    const Case *c;
    const Check *check;
    bool *from_id; /* by variable id: it may hold something that depends on a work-item's or group's id */
    NodeList barriers;
    Trigger trigger;
} Shape;

static void note(Shape *shape, TraitKind kind, Node *site) {
    trigger_add(shape->arena, &shape->trigger, kind, "", site);
}

static bool is_id_source(const Node *node, const void *context) {
    const Shape *shape = context;
    if (node->kind == NODE_VAR) return shape->from_id[node->var->id];
    return node_is_builtin(node, BUILTIN_get_global_id) || node_is_builtin(node, BUILTIN_get_local_id) ||
           node_is_builtin(node, BUILTIN_get_group_id);
}

static bool depends_on_id(const Shape *shape, const Node *expression) {
    return node_find_reachable(expression, is_id_source, shape);
}

static bool taint(Shape *shape, const Var *var, const Node *value) {
    if (!var || shape->from_id[var->id] || !depends_on_id(shape, value)) return false;
    return shape->from_id[var->id] = true;
}

static void trace_ids(Shape *shape) {
    const NodeList *nodes = &shape->c->program->nodes;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t id = 1; id < nodes->count; id++) {
            const Node *node = nodes->at[id];
            if (node->kind == NODE_DECLARE) changed |= taint(shape, node->var, node->init);
            if (node->kind == NODE_ASSIGN) changed |= taint(shape, node_changed_var(node), node->right);
            for (size_t i = 0; node->kind == NODE_CALL && i < node->items.count; i++)
                changed |= taint(shape, node->callee->parameters.at[i], node->items.at[i]);
        }
    }
}

/* One bug seldom respects signedness, or tells char from short. */
static const char *type_class(const Type *type) {
    if (type_is_floating(type)) return scalar_name(type->scalar);
    size_t size = scalar_size(type->scalar);
    return size < 4 ? "8- or 16-bit integers" : size == 4 ? "32-bit integers" : "64-bit integers";
}

static bool is_branch(const Node *node) {
    return node->kind == NODE_IF || node->kind == NODE_SWITCH;
}

static bool barrier_follows(const Shape *shape, const Node *node) {
    const Node *outermost = node;
    for (const Node *loop = node_enclosing_loop(node); loop; loop = node_enclosing_loop(loop)) outermost = loop;
    for (size_t i = 0; i < shape->barriers.count; i++)
        if (shape->barriers.at[i]->function == node->function && shape->barriers.at[i]->id > outermost->id) return true;
    return false;
}

static void note_barriers(Shape *shape) {
    NodeList conditional = {0};
    for (size_t i = 0; i < shape->barriers.count; i++) {
        Node *barrier = shape->barriers.at[i];
        const Node *above = barrier->parent;
        while (above && !is_branch(above)) above = above->parent;
        note(shape, TRAIT_barrier, barrier);
        if (node_enclosing_loop(barrier)) note(shape, TRAIT_barrier_in_loop, barrier);
        if (above) note(shape, TRAIT_barrier_in_branch, barrier);
        if (above) list_push(shape->arena, &conditional, barrier);
    }
    for (size_t i = 0; conditional.count >= CHAIN_LENGTH && i < conditional.count; i++)
        note(shape, TRAIT_barrier_chain, conditional.at[i]);
}

/* `repeated` runs once a trip of the loop at `site`. */
static void note_trips(Shape *shape, Node *site, const Node *repeated) {
    uint64_t longest = shape->check->longest_work_item, trips = shape->check->trace[repeated->id].runs;
    note(shape, TRAIT_loop, site);
    if (longest >= MANY_TRIPS && trips >= MANY_TRIPS) note(shape, TRAIT_many_trips, site);
    if (longest >= LONG_LOOP_TRIPS && trips >= MANY_TRIPS) note(shape, TRAIT_long_loop, site);
}

static void note_jump(Shape *shape, Node *jump) {
    const Node *loop = node_enclosing_loop(jump);
    if (jump->kind == NODE_BREAK && jump->target->kind == NODE_SWITCH) return;
    if (jump->kind == NODE_GOTO && jump->target->id < jump->id) note_trips(shape, jump, jump);
    if (jump->kind != NODE_RETURN) {
        note(shape, TRAIT_jump, jump);
        if (loop && node_synchronises(loop)) note(shape, TRAIT_jump_in_barrier_loop, jump);
        return;
    }
    if (!barrier_follows(shape, jump)) return;
    note(shape, TRAIT_early_return, jump);
    for (const Node *above = jump->parent; above; above = above->parent) {
        if (!above->cond || !depends_on_id(shape, above->cond)) continue;
        note(shape, TRAIT_guarded_return, jump);
        return;
    }
}

static bool is_outer_counter(const Node *node, const void *inner_loop) {
    if (node->kind != NODE_VAR) return false;
    for (const Node *outer = node_enclosing_loop(inner_loop); outer; outer = node_enclosing_loop(outer))
        if (node_uses(outer->cond, node->var) && node_may_change(outer, node->var) &&
            !node_may_change(inner_loop, node->var))
            return true;
    return false;
}

static void note_loop(Shape *shape, Node *loop) {
    note_trips(shape, loop, loop->body);
    if (depends_on_id(shape, loop->cond)) note(shape, TRAIT_id_bounded_loop, loop);
    if (node_enclosing_loop(loop)) note(shape, TRAIT_nested_loops, loop);
    if (node_find(loop->cond, is_outer_counter, loop) || node_find(loop->init, is_outer_counter, loop))
        note(shape, TRAIT_triangular_loops, loop);
}

static void note_work_item_function(Shape *shape, Node *call) {
    if (call->builtin == BUILTIN_get_group_id) note(shape, TRAIT_group_id, call);
    if (call->items.count == 0) return;
    const NodeTrace *seen = &shape->check->trace[call->items.at[0]->id];
    uint64_t dimension = 0;
    bool is_constant = node_constant(call->items.at[0], &dimension);
    if (!is_constant && seen->has_value) dimension = seen->low > seen->high ? seen->low : seen->high;
    if (!is_constant) note(shape, TRAIT_computed_dimension, call);
    if (dimension >= 3) note(shape, TRAIT_fourth_dimension, call);
    if (dimension < 3 && shape->c->launches.count && dimension >= shape->c->launches.at[0].dimensions)
        note(shape, TRAIT_unused_dimension, call);
}

static void note_builtin(Shape *shape, Node *call) {
    const BuiltinInfo *info = builtin_info(call->builtin);
    if (call->builtin == BUILTIN_barrier || call->builtin == BUILTIN_wait_group_events) return;
    if (info->group == GROUP_WORK_ITEM) {
        note_work_item_function(shape, call);
        return;
    }
    const char *detail = info->name;
    bool computes = info->group <= GROUP_RELATIONAL && type_is_numeric(call->items.at[0]->used_as);
    if (computes) detail = string_format(shape->arena, "%s on %s", info->name, type_class(call->items.at[0]->used_as));
    trigger_add(shape->arena, &shape->trigger, TRAIT_builtin, detail, call);
}

static void note_conversion(Shape *shape, Node *node) {
    const Type *from = node->operand->type, *to = node->type;
    if (!type_is_numeric(from) || !type_is_numeric(to)) return;
    if (node->kind == NODE_CAST && node->operand->kind == NODE_LITERAL) return;
    bool rounds = node->rounding != ROUND_DEFAULT && (type_is_floating(from) || type_is_floating(to));
    if (!node->saturate && !rounds && type_is_floating(from) == type_is_floating(to)) return;
    /* Integer sizes are left out: a faulty conversion is mostly written once for all of them. */
    const char *detail = string_format(shape->arena, "%s conversion from %s to %s",
                                       node->saturate ? "saturating"
                                       : rounds       ? "rounded"
                                                      : "plain",
                                       type_is_floating(from) ? "floating point" : "integer",
                                       type_is_floating(to) ? "floating point" : "integer");
    trigger_add(shape->arena, &shape->trigger, TRAIT_conversion, detail, node);
}

static void note_operator(Shape *shape, Node *node) {
    const Type *type = node->computed                   ? node->computed
                       : node->kind == NODE_CONDITIONAL ? node->cond->type
                                                        : node->operand->used_as;
    if (!type_is_numeric(type) || node->op == OP_COMMA || (node->kind == NODE_ASSIGN && node->op == OP_NONE)) return;
    if (type_is_floating(type)) trigger_add(shape->arena, &shape->trigger, TRAIT_floating, type_class(type), node);
    if ((node->op == OP_DIV || node->op == OP_REM) && (type->lanes > 1 || type_is_floating(type)))
        trigger_add(shape->arena, &shape->trigger, TRAIT_division, type_class(type), node);
    if (type->kind != TYPE_VECTOR) return;
    const char *what = node->kind == NODE_CONDITIONAL                                                  ? "selection"
                       : node->op == OP_SHL || node->op == OP_SHR                                      ? "shift"
                       : op_is_comparison(node->op)                                                    ? "comparison"
                       : node->op == OP_NOT || node->op == OP_LOGICAL_AND || node->op == OP_LOGICAL_OR ? "logic"
                                                                                                       : NULL;
    if (what) trigger_add(shape->arena, &shape->trigger, TRAIT_vector_operator, what, node);
}

static bool is_local_load(const Node *node, const void *unused) {
    (void)unused;
    return node_is_read(node) && node_is_lvalue(node) && node_space(node) == SPACE_LOCAL;
}

/* In the order of the text: a load into a variable, then a barrier, then a use of that variable. */
static void note_local_load(Shape *shape, const Node *store, const Var *var, const Node *value) {
    Node *load = node_find(value, is_local_load, NULL);
    if (!load || !var || var->space != SPACE_PRIVATE) return;
    const NodeList *nodes = &shape->c->program->nodes;
    bool crossed = false;
    for (size_t id = store->id; id < nodes->count && nodes->at[id]->function == store->function; id++) {
        crossed |= node_is_builtin(nodes->at[id], BUILTIN_barrier);
        if (!crossed || nodes->at[id]->kind != NODE_VAR || nodes->at[id]->var != var) continue;
        note(shape, TRAIT_local_load_across_barrier, load);
        return;
    }
}

static void note_record(Shape *shape, const Record *record, Node *site) {
    note(shape, record->is_union ? TRAIT_union : TRAIT_struct, site);
    if (record->packed || record->aligned) note(shape, TRAIT_packed_struct, site);
    for (size_t i = 0; i < record->fields.count; i++)
        if (type_element(record->fields.at[i]->type)->kind == TYPE_POINTER) note(shape, TRAIT_pointer_in_struct, site);
}

static void note_access(Shape *shape, Node *node) {
    const Var *base = node_base_var(node);
    Space space = node_space(node);
    if (node->kind == NODE_MEMBER) note_record(shape, node->operand->type->record, node);
    if (node->type->kind == TYPE_ARRAY || node->type->kind == TYPE_SAMPLER) return;
    if (node_qualifiers(node) & QUAL_VOLATILE) note(shape, TRAIT_volatile, node);
    if (space == SPACE_LOCAL) note(shape, TRAIT_local_memory, node);
    if (space == SPACE_CONSTANT)
        note(shape, base && base->space == SPACE_CONSTANT ? TRAIT_constant_table : TRAIT_constant_argument, node);
    if (space == SPACE_PRIVATE && node->kind == NODE_INDEX && node->left->type->kind == TYPE_ARRAY)
        note(shape, TRAIT_private_array, node);
    if (node->kind == NODE_VAR && node->type->kind == TYPE_RECORD && !node->var->declaration)
        note(shape, TRAIT_struct_argument, node);
}

static void note_declaration(Shape *shape, Node *node) {
    const Type *type = node->var->type, *element = type_element(type);
    if (type->kind == TYPE_ARRAY && node->var->space == SPACE_PRIVATE) note(shape, TRAIT_private_array, node);
    if (node->var->space == SPACE_CONSTANT && type->kind != TYPE_SAMPLER) note(shape, TRAIT_constant_table, node);
    if (element->kind == TYPE_RECORD) note_record(shape, element->record, node);
    if (node->init && node->init->kind == NODE_INIT_LIST) note(shape, TRAIT_initialiser, node);
    note_local_load(shape, node, node->var, node->init);
}

static void note_parameter(Shape *shape, const Var *parameter) {
    const Type *type = parameter->type;
    if (type->kind == TYPE_RECORD) note(shape, TRAIT_struct_argument, NULL);
    if (type->kind == TYPE_POINTER && type->space == SPACE_CONSTANT && parameter->function->is_kernel)
        note(shape, TRAIT_constant_argument, NULL);
}

static void note_node(Shape *shape, Node *node) {
    if (node->type->kind == TYPE_VECTOR) note(shape, TRAIT_vector, node);
    if (node->type->lanes == 3) note(shape, TRAIT_three_lanes, node);
    if (node_is_lvalue(node)) note_access(shape, node);
    switch (node->kind) {
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO: note_loop(shape, node); break;
    case NODE_SWITCH: note(shape, TRAIT_switch, node); break;
    case NODE_GOTO:
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_RETURN: note_jump(shape, node); break;
    case NODE_CALL: note(shape, TRAIT_helper, node); break;
    case NODE_BUILTIN: note_builtin(shape, node); break;
    case NODE_CAST:
    case NODE_CONVERT: note_conversion(shape, node); break;
    case NODE_DECLARE: note_declaration(shape, node); break;
    case NODE_ASSIGN:
        note_local_load(shape, node, node_changed_var(node), node->right);
        if (node_space(node->left) == SPACE_GLOBAL && type_size(node->type) < 4) note(shape, TRAIT_narrow_store, node);
        note_operator(shape, node);
        break;
    case NODE_UNARY:
    case NODE_BINARY:
    case NODE_CONDITIONAL: note_operator(shape, node); break;
    default: break;
    }
}

static void note_host_side(Shape *shape) {
    const Case *c = shape->c;
    for (size_t i = 0; i < c->program->vars.count; i++)
        if (!c->program->vars.at[i]->declaration) note_parameter(shape, c->program->vars.at[i]);
    size_t kernels = 0;
    for (size_t i = 0; i < c->program->functions.count; i++) kernels += c->program->functions.at[i]->is_kernel;
    if (kernels > 1 || c->launches.count > 1) note(shape, TRAIT_second_kernel, NULL);
    for (size_t i = 0; i < c->launches.count; i++) {
        const size_t *offset = c->launches.at[i].offset;
        if (offset[0] || offset[1] || offset[2]) note(shape, TRAIT_offset, NULL);
    }
    StringList options = string_split(shape->arena, c->options, " ");
    for (size_t i = 0; i < options.count; i++)
        trigger_add(shape->arena, &shape->trigger, TRAIT_option, options.at[i], NULL);
}

Trigger trigger_of(Arena *arena, const Case *c, const Check *check) {
    const Program *program = c->program;
    Shape shape = {.arena = arena, .c = c, .check = check, .from_id = NEW_ARRAY(arena, bool, program->vars.count)};
    trace_ids(&shape);
    for (size_t id = 1; id < program->nodes.count; id++) {
        Node *node = program->nodes.at[id];
        if (node_is_builtin(node, BUILTIN_barrier) ||
            (node->kind == NODE_CALL && node_synchronises(node->callee->body)))
            list_push(arena, &shape.barriers, node);
    }
    note_barriers(&shape);
    for (size_t id = 1; id < program->nodes.count; id++) note_node(&shape, program->nodes.at[id]);
    note_host_side(&shape);
    return shape.trigger;
}
