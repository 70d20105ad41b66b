#include "generators/static/static.h"

Var *static_declare(Kit *kit, const char *name, const Type *type, Node *init, bool at_program_scope) {
    Var *var = var_new(kit->arena, name, type, SPACE_GLOBAL);
    Node *declaration = node_declare(kit->arena, var, init);
    if (at_program_scope || !kit->function->is_kernel)
        list_push(kit->arena, &kit->edit->c->program->globals, declaration);
    else
        block_insert(kit->arena, kit->function->body, 0, declaration);
    return var;
}

void static_launch_again(Kit *kit) {
    Case *c = kit->edit->c;
    if (c->launches.count > 2 || rng_one_in(kit->rng, 3)) return;
    Launch again = c->launches.at[c->launches.count - 1];
    list_copy(kit->arena, &again.arguments, &c->launches.at[c->launches.count - 1].arguments);
    list_push(kit->arena, &c->launches, again);
}
