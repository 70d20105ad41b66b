/* Opening and closing a kit, its blocks, and the parameters that it adds. */
#include "generators/kit/kit.h"

#include "core/base/map.h"
#include "generators/kit/scope.h"
#include "generators/kit/sink.h"

/* Beyond these, new code makes a case slow to check or to compile, or gives it too many arguments. */
enum { MOST_RUNS = 1024, MOST_NODES = 1300, MOST_PARAMETERS = 40, MOST_ITEMS = 1024 };

static bool has_small_launches(const Case *c) {
    for (size_t i = 0; i < c->launches.count; i++)
        if (launch_work_items(&c->launches.at[i]) > MOST_ITEMS) return false;
    return true;
}

bool kit_site(const Edit *edit, const Node *site) {
    if (!site->function || !node_is_statement(site)) return false;
    if (site->kind == NODE_CASE || site->kind == NODE_DEFAULT) return false;
    return edit_trace(edit, site)->runs <= MOST_RUNS && edit->c->program->nodes.count <= MOST_NODES &&
           site->function->parameters.count <= MOST_PARAMETERS && has_small_launches(edit->c);
}

bool kit_convergent_site(const Edit *edit, const Node *site) {
    return kit_site(edit, site) && edit_trace(edit, site)->convergent;
}

bool kit_value_site(const Edit *edit, const Node *site) {
    if (!node_is_expression(site) || site->type->kind != TYPE_SCALAR || site->type->scalar == SCALAR_BOOL) return false;
    if (!site->function || !node_is_read(site)) return false;
    /* Fences and samplers are spelled as constants, and so is a null pointer. */
    if (!type_is_numeric(site->used_as)) return false;
    if (site->parent->kind == NODE_BUILTIN) {
        BuiltinGroup group = builtin_info(site->parent->builtin)->group;
        if (group == GROUP_SYNC || group == GROUP_WORK_ITEM) return false;
        if (node_is_c11_atomic(site->parent) && site->kind == NODE_LITERAL) return false;
    }
    return kit_site(edit, node_statement(site));
}

static bool is_floating_double(const Node *node, const void *context) {
    (void)context;
    return type_is_floating(node->type) && node->type->scalar == SCALAR_DOUBLE;
}

static unsigned count_barriers(Arena *arena, const Node *root) {
    NodeList all = node_list_all(arena, root);
    unsigned count = 0;
    for (size_t i = 0; i < all.count; i++) count += node_is_builtin(all.at[i], BUILTIN_barrier);
    return count;
}

Kit kit_open(Edit *edit, Node *site) {
    site = node_statement(site);
    const NodeTrace *trace = edit_trace(edit, site);
    Kit kit = {.edit = edit, .arena = edit->arena, .rng = edit->rng, .function = site->function, .site = site};
    const Node *body = kit.function->body;
    kit.control.convergent = trace->convergent;
    kit.control.repeats = node_enclosing_loop(site) || kit.function->calls || node_has_kind(body, NODE_GOTO);
    kit.control.runs = trace->runs ? trace->runs : 1;
    kit.rich = rng_one_in(kit.rng, 4);
    kit.doubles = rng_one_in(kit.rng, node_find(body, is_floating_double, NULL) ? 2 : 16);
    kit.barriers = count_barriers(kit.arena, body);
    kit_scan_scope(&kit);
    return kit;
}

static void insert_code(Kit *kit, bool after) {
    kit_sink_observed(kit, 0);
    kit_lay_out_slots(kit);
    Node *block = kit->site->parent;
    size_t index = node_index_in_parent(kit->site);
    for (size_t i = 0; i < kit->preamble.count; i++) block_insert(kit->arena, block, index++, kit->preamble.at[i]);
    index += after;
    for (size_t i = 0; i < kit->code.count; i++) block_insert(kit->arena, block, index++, kit->code.at[i]);
}

bool kit_close(Kit *kit) {
    insert_code(kit, false);
    return true;
}

bool kit_close_beside(Kit *kit) {
    insert_code(kit, !node_has_outside_jump(kit->site) && rng_one_in(kit->rng, 2));
    return true;
}

void kit_emit(Kit *kit, Node *statement) {
    list_push(kit->arena, &kit->code, statement);
}

KitScope kit_enter(Kit *kit) {
    KitScope scope = {.code = kit->code, .values = kit->values.count, .control = kit->control};
    kit->code = (NodeList){0};
    return scope;
}

Node *kit_leave(Kit *kit, KitScope scope) {
    kit_sink_observed(kit, scope.values);
    Node *block = node_block(kit->arena, kit->code);
    kit->code = scope.code;
    kit->values.count = scope.values;
    kit->control = scope.control;
    return block;
}

Var *kit_let(Kit *kit, const char *name, Node *init, Uniformity uniformity) {
    Var *var = var_new(kit->arena, name, init->type, SPACE_PRIVATE);
    kit_emit(kit, node_declare(kit->arena, var, init));
    list_push(kit->arena, &kit->values, (KitValue){.var = var, .uniform = uniformity == UNIFORM});
    return var;
}

KitValue *kit_newest(Kit *kit) {
    return &kit->values.at[kit->values.count - 1];
}

/* Gives `function` a parameter like `model`, once, and makes each of its callers pass its own. */
static Var *thread_parameter(Kit *kit, Map *done, Function *function, const Var *model, Argument argument) {
    Arena *arena = kit->arena;
    MapEntry *entry = map_entry(arena, done, (uintptr_t)function);
    if (entry->pointer) return entry->pointer;
    Var *parameter = var_new(arena, model->name, model->type, SPACE_PRIVATE);
    entry->pointer = parameter;
    if (function->is_kernel)
        case_add_parameter(arena, kit->edit->c, function, parameter, argument);
    else
        list_push(arena, &function->parameters, parameter);

    const Program *program = kit->edit->c->program;
    for (size_t f = 0; f < program->functions.count; f++) {
        Function *caller = program->functions.at[f];
        NodeList all = node_list_all(arena, caller->body);
        for (size_t i = 0; i < all.count; i++) {
            Node *call = all.at[i];
            if (call->kind != NODE_CALL || call->callee != function) continue;
            list_push(arena, &call->items, node_var(arena, thread_parameter(kit, done, caller, model, argument)));
        }
    }
    return parameter;
}

Var *kit_parameter(Kit *kit, const char *name, const Type *type, Argument argument) {
    Map done = {0};
    return thread_parameter(kit, &done, kit->function, &(Var){.name = name, .type = type}, argument);
}

KitBuffer kit_buffer(Kit *kit, const char *name, const Type *type, size_t count, Space space, Qualifiers qualifiers) {
    Case *c = kit->edit->c;
    size_t scalars = count * type_size(type) / scalar_size(type->scalar);
    size_t buffer = case_add_buffer(kit->arena, c, name, type->scalar, scalars);
    Var *pointer = kit_parameter(kit, c->buffers.at[buffer].name, type_pointer(kit->arena, type, space, qualifiers),
                                 (Argument){.kind = ARGUMENT_BUFFER, .buffer = buffer});
    return (KitBuffer){.type = type, .pointer = pointer, .buffer = buffer};
}

Var *kit_local_memory(Kit *kit, const char *name, const Type *type, size_t count) {
    /* OpenCL C 1.2, 6.5.2: only a kernel's outermost block may declare __local variables, and what happens to those
     * of a kernel that another one calls is up to the implementation. */
    if (!kit->function->is_kernel || kit->function->calls || rng_one_in(kit->rng, 4))
        return kit_parameter(kit, name, type_pointer(kit->arena, type, SPACE_LOCAL, 0),
                             (Argument){.kind = ARGUMENT_LOCAL, .size = count * type_size(type)});
    Var *array = var_new(kit->arena, name, type_array(kit->arena, type, count), SPACE_LOCAL);
    block_insert(kit->arena, kit->function->body, 0, node_declare(kit->arena, array, NULL));
    return array;
}

static bool is_label_named(const Node *node, const void *name) {
    return node->kind == NODE_LABEL && string_equal(node->label, name);
}

const char *kit_label(Kit *kit) {
    const char *label;
    do label = string_format(kit->arena, "label%u", ++kit->labels);
    while (node_find(kit->function->body, is_label_named, label));
    return label;
}

static bool is_jump_target(const Node *statement) {
    return statement->kind == NODE_LABEL || statement->kind == NODE_CASE || statement->kind == NODE_DEFAULT;
}

static bool is_movable(const Node *statement) {
    return statement->kind != NODE_DECLARE && !is_jump_target(statement);
}

bool kit_movable_site(const Edit *edit, const Node *site) {
    return kit_site(edit, site) && is_movable(site);
}

bool kit_enclosable_site(const Edit *edit, const Node *site) {
    return kit_movable_site(edit, site) && !node_has_outside_jump(site);
}

/* Declarations can move too, if all that could use them moves with them. */
static bool rest_is_movable(const Node *block, size_t first) {
    for (size_t i = first; i < block->items.count; i++) {
        const Node *item = block->items.at[i];
        if (is_jump_target(item) || item->kind == NODE_RETURN) return false;
        if (item->kind == NODE_DECLARE && (item->var->space != SPACE_PRIVATE || item->var->type->kind == TYPE_SAMPLER))
            return false;
    }
    return true;
}

Node *kit_gather(Edit *edit, Node *statement, size_t most) {
    Node *outer = statement->parent, *block = node_block(edit->arena, (NodeList){0});
    size_t first = node_index_in_parent(statement), count = 1;
    size_t wanted = 1 + rng_below(edit->rng, most);
    if (most > 1 && rng_one_in(edit->rng, 4) && rest_is_movable(outer, first)) count = outer->items.count - first;
    while (count < wanted && first + count < outer->items.count && is_movable(outer->items.at[first + count])) count++;
    block->function = statement->function;
    for (size_t i = 0; i < count; i++) {
        Node *item = outer->items.at[first];
        list_remove(&outer->items, first);
        block_insert(edit->arena, block, i, item);
    }
    block_insert(edit->arena, outer, first, block);
    return block;
}
