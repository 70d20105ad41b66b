/* Judges each kernel of a bare file by itself, and gathers those that are defined into the case. */
#include "core/check/infer.h"

#include "core/check/infer/hazard.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_REQUIRED_GROUP = 1024 };

typedef struct {
    Arena *arena;
    const CheckOptions *options;
    Case bare; /* as it was read */
    Case *c;
    Inference *out;
    uint64_t steps; /* of the launches in `c` */
    /* The kernel to show if none is defined: */
    const Case *stand_in;
    size_t stand_in_index; /* in `left_out` */
} Inferring;

/* What the signature alone asks for may be more than anyone should allocate. */
static Status validate_signature(const Case *c, const Function *kernel, const Limits *limits, Error *error) {
    const size_t *group = kernel->required_group;
    const char *path = c->path ? c->path : kernel->name;
    if ((double)group[0] * (double)group[1] * (double)group[2] > LARGEST_REQUIRED_GROUP)
        return fail(error, STATUS_LIMIT,
                    "%s:%u: no launch is guessed for groups of more than %d work-items; write a //@ run line", path,
                    kernel->line, LARGEST_REQUIRED_GROUP);
    double bytes = 0;
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const Type *type = kernel->parameters.at[i]->type, *object = type->kind == TYPE_POINTER ? type->target : type;
        if (object->kind == TYPE_RECORD || object->kind == TYPE_ARRAY) bytes += (double)type_size(object);
    }
    if (bytes > (double)limits->buffer_bytes)
        return fail(error, STATUS_LIMIT,
                    "%s:%u: the arguments of %s take more than %" PRIu64 " bytes; see --max-buffer-bytes", path,
                    kernel->line, kernel->name, limits->buffer_bytes);
    return STATUS_OK;
}

static void add_launch(Arena *arena, const Search *search, const Function *kernel, const Guess *guess, Case *c) {
    guess_apply(arena, &search->signature, guess, c);
    c->launches.at[c->launches.count - 1].kernel = kernel->name;
    c->launch_guessed = true;
}

/* A case with that launch alone, and its check. */
static Hazard try_alone(const Inferring *inferring, const Search *search, const Function *kernel, const Guess *guess) {
    Case *c = NEW(inferring->arena, Case);
    *c = inferring->bare;
    add_launch(inferring->arena, search, kernel, guess, c);
    Hazard hazard = {.c = c};
    CheckOptions options = *inferring->options;
    options.limits = search->options.limits;
    check_case(inferring->arena, c, &options, &hazard.check);
    return hazard;
}

static void leave_out(Inferring *inferring, const Function *kernel, const Problem *problem) {
    list_push(inferring->arena, &inferring->out->left_out,
              (LeftOut){kernel->name, problem->kind, problem->message, problem->line});
}

static void add_defined(Inferring *inferring, const Search *search, const Function *kernel) {
    const Limits *limits = &inferring->options->limits;
    Case with = *inferring->c;
    add_launch(inferring->arena, search, kernel, &search->best.guess, &with);
    if (inferring->steps + search->best.steps > limits->steps || case_buffer_bytes(&with) > limits->buffer_bytes) {
        leave_out(inferring, kernel,
                  &(Problem){.kind = "case-limit",
                             .message = "the case has no room for it beside the other kernels; pick it with --kernel",
                             .line = kernel->line});
        return;
    }
    *inferring->c = with;
    inferring->steps += search->best.steps;
}

/* Returns whether the fault is certain. */
static bool add_not_defined(Inferring *inferring, const Search *search, const Function *kernel) {
    Hazard alone = try_alone(inferring, search, kernel, &search->best.guess);
    alone.is_certain = search_fault_is_certain(search);
    alone.circumstance = "whatever its arguments";
    if (!inferring->stand_in || (alone.is_certain && !inference_certain_hazard(inferring->out))) {
        inferring->stand_in = alone.c;
        inferring->stand_in_index = inferring->out->left_out.count;
    }
    Problem why = alone.check.problem;
    if (string_equal(why.kind, "step-limit"))
        why = (Problem){.kind = why.kind, .message = "its guessed launch takes too long", .line = kernel->line};
    leave_out(inferring, kernel, &why);
    if (alone.is_certain) list_push(inferring->arena, &inferring->out->hazards, alone);
    return alone.is_certain;
}

static void infer_kernel(Inferring *inferring, const Function *kernel) {
    Arena scratch = {0};
    Search search = search_launch(&scratch, &inferring->bare, kernel, inferring->options);
    bool is_certain = false;
    if (search.best.is_idle)
        leave_out(inferring, kernel,
                  &(Problem){.kind = "idle-launch",
                             .message = "no guessed launch is defined and gets as far as a store",
                             .line = kernel->line});
    else if (search.best.verdict == CHECK_DEFINED)
        add_defined(inferring, &search, kernel);
    else
        is_certain = add_not_defined(inferring, &search, kernel);
    FaultyLaunches faulty = is_certain ? (FaultyLaunches){0} : search_hazards(&search);
    for (size_t i = 0; i < faulty.count; i++) {
        Hazard hazard = try_alone(inferring, &search, kernel, &faulty.at[i].attempt.guess);
        hazard.circumstance = faulty.at[i].circumstance;
        list_push(inferring->arena, &inferring->out->hazards, hazard);
    }
    arena_free(&scratch);
}

static Status validate_names(Arena *arena, const Case *c, StringList kernels, Error *error) {
    const char *path = c->path ? c->path : "case";
    StringList names = {0};
    for (size_t i = 0; i < c->program->functions.count; i++)
        if (c->program->functions.at[i]->is_kernel) list_push(arena, &names, c->program->functions.at[i]->name);
    for (size_t i = 0; i < c->left_out.count; i++) list_push(arena, &names, c->left_out.at[i].name);
    if (names.count == 0) return fail(error, STATUS_INVALID, "%s: the file has no kernel", path);
    for (size_t i = 0; i < kernels.count; i++)
        if (!strings_contain(names, kernels.at[i]))
            return fail(error, STATUS_INVALID, "%s: there is no kernel '%s'; the file has %s", path, kernels.at[i],
                        strings_join(arena, names, ", "));
    return STATUS_OK;
}

/* With no defined kernel, the case stands for one of those that were left out. */
static void show_stand_in(Inferring *inferring) {
    Case *c = inferring->c;
    Inference *out = inferring->out;
    if (inferring->stand_in) {
        *c = *inferring->stand_in;
        c->launch_guessed = !inference_certain_hazard(out);
        for (size_t i = 0; i < out->hazards.count; i++)
            out->hazards.at[i].is_the_case = out->hazards.at[i].c->launches.at[0].kernel == c->launches.at[0].kernel;
    } else {
        c->program = NULL;
        c->unsupported = out->left_out.at[0].reason;
        c->unsupported_line = out->left_out.at[0].line;
    }
    list_remove(&out->left_out, inferring->stand_in_index);
}

Status infer_launches(Arena *arena, Case *c, StringList kernels, const CheckOptions *options, Inference *out,
                      Error *error) {
    *out = (Inference){0};
    if (!c->program || case_has_work(c)) return STATUS_OK;
    TRY(validate_names(arena, c, kernels, error));
    for (size_t i = 0; i < c->left_out.count; i++) {
        const UnsupportedKernel *kernel = &c->left_out.at[i];
        if (!kernels.count || strings_contain(kernels, kernel->name))
            list_push(arena, &out->left_out, (LeftOut){kernel->name, "unsupported", kernel->construct, kernel->line});
    }
    Inferring inferring = {.arena = arena, .options = options, .bare = *c, .c = c, .out = out};
    Status too_large = STATUS_OK;
    for (size_t i = 0; i < c->program->functions.count; i++) {
        const Function *kernel = c->program->functions.at[i];
        if (!kernel->is_kernel || (kernels.count && !strings_contain(kernels, kernel->name))) continue;
        if (options->progress)
            options->progress("guessing a launch for", kernel->name, (double)i / (double)c->program->functions.count);
        Status status = validate_signature(c, kernel, &options->limits, error);
        if (status == STATUS_OK) {
            infer_kernel(&inferring, kernel);
            continue;
        }
        too_large = status;
        leave_out(
            &inferring, kernel,
            &(Problem){.kind = "case-limit", .message = "its launch is too large to guess", .line = kernel->line});
    }
    if (!c->launches.count && !inferring.stand_in) TRY(too_large);
    if (!c->launches.count) show_stand_in(&inferring);
    out->guessed = c->launches.count > 0;
    return STATUS_OK;
}

const Hazard *inference_certain_hazard(const Inference *inference) {
    for (size_t i = 0; i < inference->hazards.count; i++)
        if (inference->hazards.at[i].is_certain) return &inference->hazards.at[i];
    return NULL;
}
