/* Names by role, so that two findings of one bug read alike. */
#include "reducer/names.h"

#include "core/case/command.h"
#include "core/lang/query.h"

typedef enum {
    ROLE_KERNEL,
    ROLE_HELPER,
    ROLE_RECORD,
    ROLE_FIELD,
    ROLE_OUTPUT,
    ROLE_INPUT,
    ROLE_SHARED,
    ROLE_TABLE,
    ROLE_SAMPLER,
    ROLE_POINTER,
    ROLE_COUNTER,
    ROLE_VALUE,
    ROLE_COUNT
} Role;

/* The names of each role; when they run out, the first is numbered. */
static const char *const role_names[ROLE_COUNT] = {
    [ROLE_KERNEL] = "k",    [ROLE_HELPER] = "f g h",  [ROLE_RECORD] = "S T U",  [ROLE_FIELD] = "m",
    [ROLE_OUTPUT] = "out",  [ROLE_INPUT] = "in",      [ROLE_SHARED] = "tile",   [ROLE_TABLE] = "table",
    [ROLE_SAMPLER] = "smp", [ROLE_POINTER] = "p q r", [ROLE_COUNTER] = "i j l", [ROLE_VALUE] = "a b c d e",
};

typedef struct {
    Arena *arena;
    size_t used[ROLE_COUNT];
    bool changed;
} Namer;

void names_make_distinct(Arena *arena, Case *c) {
    for (size_t f = 0; f < c->program->functions.count; f++) {
        VarList parameters = c->program->functions.at[f]->parameters;
        StringList taken = {0};
        for (size_t i = 0; i < parameters.count; i++) {
            Var *var = parameters.at[i];
            const char *stem = var->name;
            for (unsigned n = 2; strings_contain(taken, var->name); n++)
                var->name = string_format(arena, "%s%u", stem, n);
            list_push(arena, &taken, var->name);
        }
    }
}

static void set_name(Namer *namer, const char **name, const char *to) {
    if (!*name || !string_equal(*name, to)) namer->changed = true;
    *name = to;
}

static void rename_as(Namer *namer, const char **name, Role role) {
    StringList names = string_split(namer->arena, role_names[role], " ");
    size_t n = namer->used[role]++;
    set_name(namer, name,
             n < names.count ? names.at[n] : string_format(namer->arena, "%s%zu", names.at[0], n - names.count + 2));
}

static Role variable_role(const Var *var) {
    const Node *holder = var->declaration ? var->declaration->parent : NULL;
    if (var->type->kind == TYPE_SAMPLER) return ROLE_SAMPLER;
    if (var->space == SPACE_LOCAL) return ROLE_SHARED;
    if (var->space == SPACE_CONSTANT) return ROLE_TABLE;
    if (var->type->kind == TYPE_POINTER)
        return !var->declaration && var->type->space == SPACE_LOCAL ? ROLE_SHARED : ROLE_POINTER;
    return holder && holder->kind == NODE_FOR ? ROLE_COUNTER : ROLE_VALUE;
}

/* The buffer that a kernel's parameter gets in its first launch, unless an earlier parameter gets it too. */
static const Buffer *bound_buffer(const Case *c, const Function *function, size_t index) {
    for (size_t i = 0; function->is_kernel && i < c->launches.count; i++) {
        const Launch *launch = &c->launches.at[i];
        if (!string_equal(launch->kernel, function->name)) continue;
        const Argument *arguments = launch->arguments.at;
        if (arguments[index].kind != ARGUMENT_BUFFER) return NULL;
        for (size_t a = 0; a < index; a++)
            if (arguments[a].kind == ARGUMENT_BUFFER && arguments[a].buffer == arguments[index].buffer) return NULL;
        return &c->buffers.at[arguments[index].buffer];
    }
    return NULL;
}

static void name_locals(Namer *namer, const Case *c, const Function *function) {
    namer->used[ROLE_SHARED] = namer->used[ROLE_POINTER] = namer->used[ROLE_COUNTER] = namer->used[ROLE_VALUE] = 0;
    for (size_t i = 0; i < function->parameters.count; i++) {
        Var *var = function->parameters.at[i];
        const Buffer *buffer = bound_buffer(c, function, i);
        if (buffer) {
            set_name(namer, &var->name, buffer->name);
        } else {
            rename_as(namer, &var->name, variable_role(var));
        }
    }
    NodeList nodes = node_list_all(namer->arena, function->body);
    for (size_t i = 0; i < nodes.count; i++)
        if (nodes.at[i]->kind == NODE_DECLARE)
            rename_as(namer, &nodes.at[i]->var->name, variable_role(nodes.at[i]->var));
}

static void name_functions(Namer *namer, Case *c) {
    const Program *program = c->program;
    Function **launched = NEW_ARRAY(namer->arena, Function *, c->launches.count);
    for (size_t i = 0; i < c->launches.count; i++) launched[i] = program_function(program, c->launches.at[i].kernel);
    for (size_t i = 0; i < program->functions.count; i++) {
        Function *function = program->functions.at[i];
        rename_as(namer, &function->name, function->is_kernel ? ROLE_KERNEL : ROLE_HELPER);
    }
    for (size_t i = 0; i < c->launches.count; i++) c->launches.at[i].kernel = launched[i]->name;
}

/* No name of these is one of a role. */
static void name_handles(Namer *namer, Case *c) {
    static const char *const stems[COMMAND_KIND_COUNT] = {
        [COMMAND_MAP] = "m", [COMMAND_SUB_BUFFER] = "part", [COMMAND_QUEUE] = "q", [COMMAND_USER_EVENT] = "go"};
    unsigned made[COMMAND_KIND_COUNT] = {0}, events = 0;
    for (const HostCommand *command = c->commands.at; command < c->commands.at + c->commands.count; command++) {
        if (command->event)
            set_name(namer, &c->handles.at[command->event - 1], string_format(namer->arena, "e%u", ++events));
        if (stems[command->kind])
            set_name(namer, &c->handles.at[command->handle - 1],
                     string_format(namer->arena, "%s%u", stems[command->kind], ++made[command->kind]));
    }
}

bool names_tidy(Arena *arena, Case *c, const Check *check) {
    Namer namer = {.arena = arena};
    const Program *program = c->program;
    for (size_t i = 0; i < c->buffers.count; i++) {
        bool is_output = c->buffers.count == 1 ? !c->buffers.at[i].readonly : allowed_is_written(&check->allowed[i]);
        rename_as(&namer, &c->buffers.at[i].name, is_output ? ROLE_OUTPUT : ROLE_INPUT);
    }
    for (size_t i = 0; i < program->records.count; i++) {
        Record *record = program->records.at[i];
        rename_as(&namer, &record->name, ROLE_RECORD);
        namer.used[ROLE_FIELD] = 0;
        for (size_t f = 0; f < record->fields.count; f++) rename_as(&namer, &record->fields.at[f]->name, ROLE_FIELD);
    }
    for (size_t i = 0; i < program->globals.count; i++) {
        Var *var = program->globals.at[i]->var;
        rename_as(&namer, &var->name, var->type->kind == TYPE_SAMPLER ? ROLE_SAMPLER : ROLE_TABLE);
    }
    name_handles(&namer, c);
    name_functions(&namer, c);
    for (size_t i = 0; i < program->functions.count; i++) name_locals(&namer, c, program->functions.at[i]);
    return namer.changed;
}
