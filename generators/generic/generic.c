#include "generators/generic/generic.h"

const Type *generic_type(Arena *arena, const Type *pointer) {
    return type_pointer(arena, pointer->target, SPACE_GENERIC, pointer->qualifiers);
}

Node *generic_to(Arena *arena, Space space, Node *pointer) {
    static const Builtin builtins[] = {
        [SPACE_PRIVATE] = BUILTIN_to_private, [SPACE_GLOBAL] = BUILTIN_to_global, [SPACE_LOCAL] = BUILTIN_to_local};
    return node_builtin(arena, builtins[space], NODES(arena, pointer));
}

Node *generic_hide(Edit *edit, Node *pointer) {
    Arena *arena = edit->arena;
    Function *helper = function_add_identity(arena, edit->c->program, pointer->type);
    helper->attributes = FUNCTION_NOINLINE;
    return node_call(arena, helper, NODES(arena, pointer));
}
