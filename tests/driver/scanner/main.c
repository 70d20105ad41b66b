/* faulty-scanner: tells the faulty driver what its kernels are made of, and counts a loop's trips with the checker. */
#include "core/check/check.h"
#include "core/lang/parse.h"
#include "core/lang/query.h"
#include "tests/driver/scan.h"
#include "tests/driver/scanner/constructs.h"

#include <stdio.h>
#include <unistd.h>

static void *hear(Arena *arena, size_t size) {
    char *bytes = NEW_ARRAY(arena, char, size + 1);
    if (fread(bytes, 1, size, stdin) != size) _exit(0);
    return bytes;
}

static size_t hear_size(Arena *arena) {
    return *(size_t *)hear(arena, sizeof(size_t));
}

static ParameterKind kind_of(const Type *type) {
    if (type->kind == TYPE_POINTER) return type->space == SPACE_LOCAL ? PARAMETER_LOCAL : PARAMETER_BUFFER;
    return type->kind == TYPE_IMAGE || type->kind == TYPE_SAMPLER ? PARAMETER_OPAQUE : PARAMETER_VALUE;
}

/* A program that we cannot parse has no kernels, and so no faults. */
static Program *answer_program(Arena *arena) {
    Source source = {.path = "program.cl", .limits = DEFAULT_LIMITS};
    source.text = hear(arena, hear_size(arena));
    Parsed parsed;
    Error error;
    Program *program = parse_source(arena, &source, &parsed, &error) == STATUS_OK ? parsed.program : NULL;
    LIST(ScannedKernel) kernels = {0};
    for (size_t f = 0; program && f < program->functions.count; f++) {
        const Function *function = program->functions.at[f];
        if (!function->is_kernel) continue;
        ScannedKernel kernel = {.constructs = constructs_of(function)};
        snprintf(kernel.name, sizeof kernel.name, "%s", function->name);
        for (size_t i = 0; i < function->parameters.count && i < MOST_ARGUMENTS; i++)
            kernel.parameters[i] = kind_of(function->parameters.at[i]->type);
        list_push(arena, &kernels, kernel);
    }
    fwrite(&kernels.count, sizeof kernels.count, 1, stdout);
    if (kernels.count) fwrite(kernels.at, sizeof *kernels.at, kernels.count, stdout);
    return program;
}

/* False for an image or a sampler, which the driver does not pass on. */
static bool hear_argument(Arena *arena, Case *c, const Type *type, Argument *out) {
    ParameterKind kind = kind_of(type);
    size_t size = hear_size(arena);
    uint8_t *bytes = kind == PARAMETER_LOCAL ? NULL : hear(arena, size);
    if (kind == PARAMETER_LOCAL) {
        *out = (Argument){.kind = ARGUMENT_LOCAL, .size = size};
    } else if (kind != PARAMETER_BUFFER) {
        ArgumentKind passed = type_is_numeric(type) ? ARGUMENT_VALUE : ARGUMENT_BYTES;
        *out = (Argument){.kind = passed, .type = type, .bytes = bytes, .size = size};
    } else if (size) {
        *out = (Argument){.kind = ARGUMENT_BUFFER, .buffer = case_add_buffer(arena, c, "b", SCALAR_UCHAR, size)};
        c->buffers.at[out->buffer].data = bytes;
    } else {
        *out = (Argument){.kind = ARGUMENT_NULL};
    }
    return kind != PARAMETER_OPAQUE;
}

static uint64_t most_peeled_trips(const Program *program, const NodeTrace *trace) {
    uint64_t most = 0;
    for (size_t id = 1; id < program->nodes.count; id++) {
        const Node *node = program->nodes.at[id];
        if (!trace[id].runs || !construct_is_peeled_loop(node, NULL)) continue;
        uint64_t trips = trace[node->body->id].runs / trace[id].runs;
        if (trips > most) most = trips;
    }
    return most;
}

static void answer_launch(Arena *arena, Program *program) {
    const ScannedLaunch *shape = hear(arena, sizeof *shape);
    Case c = {.options = "", .program = program};
    Launch launch = {.kernel = shape->kernel, .dimensions = shape->dimensions, .driver_picks_local = !shape->local[0]};
    for (int d = 0; d < 3; d++) {
        launch.global[d] = shape->global[d];
        launch.local[d] = shape->local[d] ? shape->local[d] : 1;
        launch.offset[d] = shape->offset[d];
    }
    VarList parameters = program_function(program, shape->kernel)->parameters;
    bool complete = parameters.count <= MOST_ARGUMENTS;
    for (size_t i = 0; i < parameters.count && i < MOST_ARGUMENTS; i++) {
        Argument argument;
        complete &= hear_argument(arena, &c, parameters.at[i]->type, &argument);
        list_push(arena, &launch.arguments, argument);
    }
    list_push(arena, &c.launches, launch);

    Check check = {0};
    if (complete) check_case(arena, &c, &(CheckOptions){.limits = DEFAULT_LIMITS, .trace = true}, &check);
    uint64_t trips = check.verdict == CHECK_DEFINED && check.trace ? most_peeled_trips(program, check.trace) : 0;
    fwrite(&trips, sizeof trips, 1, stdout);
}

static Status answer_all(void *unused) {
    (void)unused;
    Arena tree = {0};
    Program *program = NULL;
    for (int question; (question = getchar()) == 'P' || (question == 'L' && program); fflush(stdout)) {
        Arena scratch = {0};
        if (question == 'P') {
            arena_free(&tree);
            program = answer_program(&tree);
        } else {
            answer_launch(&scratch, program);
        }
        arena_free(&scratch);
    }
    arena_free(&tree);
    return STATUS_OK;
}

int main(void) {
    return arena_try(answer_all, NULL, NULL) != STATUS_OK;
}
