/* Adds a function that takes and returns numbers, vectors and structs, by value and by address. Its body may branch,
 * loop, return early and, where the call is uniform, synchronise. */
#include "generators/kit/record.h"
#include "generators/kit/statement.h"

static const Type *passed_type(Kit *kit) {
    return rng_one_in(kit->rng, 3) ? kit_record_type(kit, false) : kit_type(kit);
}

/* Gives the helper its parameters, and emits the calls and the sinks of all that comes back from them. */
static void emit_calls(Kit *kit, Function *helper) {
    Arena *arena = kit->arena;
    Node *call = node_new(arena, NODE_CALL);
    NodeList objects = {0};
    for (size_t count = 1 + rng_below(kit->rng, 4); count > 0; count--) {
        const Type *type = passed_type(kit);
        bool by_address = rng_one_in(kit->rng, 4), is_object = by_address || type->kind == TYPE_RECORD;
        Node *argument = is_object ? kit_object(kit, "x", type) : kit_operand(kit, type, MAY_VARY);
        if (is_object) list_push(arena, &objects, node_clone(arena, argument));
        if (by_address) argument = node_address(arena, argument);
        Var *parameter = var_new(arena, "a", by_address ? argument->type : type, SPACE_PRIVATE);
        parameter->function = helper;
        list_push(arena, &helper->parameters, parameter);
        list_push(arena, &call->items, argument);
    }
    call->callee = helper;
    node_retype(arena, call);
    for (helper->calls = 0; helper->calls == 0 || (helper->calls < 3 && rng_one_in(kit->rng, 3)); helper->calls++)
        kit_sink(kit, node_var(arena, kit_let(kit, "result", node_clone(arena, call), MAY_VARY)));
    for (size_t i = 0; i < objects.count; i++) kit_sink(kit, kit_leaf(kit, objects.at[i]));
}

static void write_body(Edit *edit, Function *helper, KitControl control) {
    Arena *arena = edit->arena;
    Node *exit = node_return(arena, NULL);
    block_insert(arena, helper->body, 0, exit);
    helper->body->function = exit->function = helper;
    size_t given = helper->parameters.count;
    Kit kit = kit_open(edit, exit);
    kit.control = (KitControl){.convergent = control.convergent, .repeats = true, .runs = 2 * control.runs};
    Node *result = kit_object(&kit, "r", helper->result);
    for (size_t i = 0; i < given; i++) {
        Node *object = node_var(arena, helper->parameters.at[i]);
        if (object->type->kind == TYPE_POINTER) object = node_deref(arena, object);
        if (rng_one_in(kit.rng, 2)) kit_update(&kit, object);
        kit_let(&kit, "t", kit_leaf(&kit, object), MAY_VARY);
        kit_newest(&kit)->observed = rng_one_in(kit.rng, 2);
    }
    kit_filler(&kit);
    kit_update(&kit, result);
    if (rng_one_in(kit.rng, 3)) {
        Node *early = node_return(arena, node_clone(arena, result));
        kit_emit(&kit, node_if(arena, kit_condition(&kit, TRUTH_DIVERGENT), early, NULL));
        kit_update(&kit, result);
    }
    exit->operand = result;
    kit_close(&kit);
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    const unsigned attributes[] = {0, FUNCTION_STATIC, FUNCTION_NOINLINE, FUNCTION_STATIC | FUNCTION_NOINLINE};
    Function *helper = function_add(kit.arena, edit->c->program, "helper", passed_type(&kit));
    helper->attributes = RNG_PICK(kit.rng, attributes);
    emit_calls(&kit, helper);
    kit_close(&kit);
    write_body(edit, helper, kit.control);
    return true;
}

const Mutation mutation_call_helper = {
    .name = "call-helper",
    .summary = "Adds a helper with a random signature and body, and calls it",
    .weight = 16,
    .applies = kit_site,
    .apply = apply,
};
