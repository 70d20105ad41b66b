#include "fuzzer/cli/conclusion.h"

#include "core/base/file.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const Invocation *invocation;
    const Comparison *comparison;
    Text text;
} Ending;

#define WORDS(...) ((StringList){(const char *[]){__VA_ARGS__}, .count = COUNT_OF(((const char *[]){__VA_ARGS__}))})

static void say(Ending *ending, const char *sentence) {
    text_format(&ending->text, "%s\n", sentence);
}

static void suggest(Ending *ending, const char *purpose, const char *command, StringList words) {
    text_format(&ending->text, "  %s: %s\n", purpose,
                cli_command_line(ending->invocation, ending->text.arena, command, ending->comparison->c->path, words));
}

static void suggest_check(Ending *ending, const char *purpose) {
    suggest(ending, purpose, "check", (StringList){0});
}

static void suggest_capture(Ending *ending) {
    say(ending, "  To check the real launches: cldiverge capture -o cases -- YOUR-PROGRAM");
}

static void suggest_reduce(Ending *ending, const Target *target) {
    Arena *arena = ending->text.arena;
    StringList words = cli_target_words(ending->invocation, arena, target);
    const char *name = path_name(ending->comparison->c->path);
    int stem = (int)strlen(name) - (string_ends_with(name, ".cl") ? 3 : 0);
    list_push(arena, &words, "-o");
    list_push(arena, &words, string_format(arena, "%.*s-%s.cl", stem, name, target->name));
    suggest(ending, "To reduce it", "reduce", words);
}

/* A campaign has lower limits, follows one path, and lets no race pass. */
static bool suits_campaign(const Comparison *comparison) {
    const Check *check = &comparison->check;
    const char *source = comparison->c->source;
    return !check->warning.kind && !check->has_paths && check->steps <= DEFAULT_LIMITS.steps &&
           (!source || strlen(source) <= DEFAULT_LIMITS.source_bytes);
}

static bool some_target(const Comparison *comparison, bool (*holds)(const TargetResult *result)) {
    for (size_t i = 0; i < comparison->results.count; i++)
        if (holds(&comparison->results.at[i])) return true;
    return false;
}

static bool failed(const TargetResult *result) {
    return verdict_is_failure(result->outcome.verdict);
}

static bool was_compared(const TargetResult *result) {
    return result->compared > 0;
}

static bool may_be_the_translator(const TargetResult *result) {
    return result->blame.culprit != CULPRIT_DRIVER;
}

static void end_failures(Ending *ending) {
    const Comparison *comparison = ending->comparison;
    if (comparison->disputed)
        say(ending, "This is disputed: no device agrees with the checker, so suspect the checker first, or try another "
                    "device.");
    else
        text_format(&ending->text, "The %s is at fault, %s.\n",
                    some_target(comparison, may_be_the_translator) ? "SPIR-V compiler or the driver" : "driver",
                    comparison->inference.hazards.count ? "and so is the kernel under its hazards" : "not the kernel");
    for (size_t i = 0; i < comparison->results.count; i++)
        if (failed(&comparison->results.at[i])) suggest_reduce(ending, comparison->results.at[i].target);
}

static void end_not_admitted(Ending *ending) {
    const Comparison *comparison = ending->comparison;
    const Case *c = comparison->c;
    say(ending, check_conclusion(c, &comparison->check));
    if (check_user_verdict(c, &comparison->check) == CHECK_UNDEFINED)
        suggest_check(ending, "Once it is mended");
    else if (c->launch_guessed || !case_has_work(c))
        suggest_capture(ending);
    else if (comparison->unverified)
        suggest_check(ending, "Once that line is changed");
    else
        suggest(ending, "To compare the drivers with each other, if you trust the file", "run", WORDS("--force"));
}

static void end_defined(Ending *ending) {
    const Comparison *comparison = ending->comparison;
    const Inference *inference = &comparison->inference;
    bool ran = comparison->results.count > 0;
    if (comparison->unmet.total) {
        say(ending, "The kernel or its `expect` lines are at fault, not the driver.");
        suggest_check(ending, "Once they agree");
    } else if (inference->hazards.count) {
        say(ending, "The kernel is at fault if your program launches it as in a hazard above.");
        suggest_capture(ending);
    } else if (inference->left_out.count) {
        say(ending, "No fault showed, but nothing is known of the kernels that are left out.");
        suggest_capture(ending);
    } else if (check_compares_nothing(&comparison->check)) {
        say(ending, "The kernel is not at fault, but no result of it can put a driver at fault either.");
        suggest_check(ending, "Once it has a result with an error limit");
    } else if (ran && !some_target(comparison, was_compared)) {
        say(ending, "The kernel is not at fault, but no driver gave a result to compare.");
        say(ending, "  To see the other drivers: cldiverge devices");
    } else {
        text_format(&ending->text, "%s at fault %s.\n",
                    ran ? "Neither the kernel nor a driver is" : "The kernel is not",
                    inference->guessed ? "under the guessed launch" : "with this launch and data");
        if (ran && suits_campaign(comparison))
            suggest(ending, "To test the drivers on variations of it", "fuzz", WORDS("-o", "campaign"));
        else if (ran)
            say(ending, "  To check other launches: cldiverge capture -o cases -- YOUR-PROGRAM");
        else
            suggest(ending, "To try the drivers", "run", (StringList){0});
    }
}

static const char *ending_of(const Invocation *invocation, Arena *arena, const Comparison *comparison) {
    Ending ending = {invocation, comparison, {.arena = arena}};
    if (!comparison->unverified && some_target(comparison, failed)) {
        end_failures(&ending);
    } else if (inference_certain_hazard(&comparison->inference)) {
        say(&ending, "The kernel is at fault, not the driver: it is undefined whatever its arguments.");
        suggest_check(&ending, "Once it is mended");
    } else if (comparison->check.verdict != CHECK_DEFINED) {
        end_not_admitted(&ending);
    } else {
        end_defined(&ending);
    }
    return printable(arena, text_string(&ending.text));
}

void conclude_case(const Invocation *invocation, Arena *arena, const Comparison *comparison, ExitStatus status,
                   Conclusions *conclusions) {
    const char *ending = comparison ? ending_of(invocation, arena, comparison) : NULL;
    if (ending && !invocation->json && (conclusions->cases == 1 || status != EXIT_CLEAN)) (void)fputs(ending, stdout);
    (void)fflush(stdout);
    if (exit_graver(status, conclusions->gravest) != conclusions->gravest) {
        conclusions->gravest = status;
        conclusions->path = ending ? printable(invocation->arena, comparison->c->path) : NULL;
        conclusions->ending = ending ? string_copy(invocation->arena, ending) : NULL;
    }
    conclusions->with_status[status]++;
}

static void print_counts(Arena *arena, const Conclusions *conclusions) {
    static const char *const outcomes[] = {[EXIT_CLEAN] = "showed no fault",
                                           [EXIT_FINDING] = "failed",
                                           [EXIT_USAGE] = "could not be read or run",
                                           [EXIT_UNDEFINED] = "had undefined behaviour",
                                           [EXIT_NOT_COMPARABLE] = "could not be judged in full"};
    StringList counts = {0};
    for (size_t status = 0; status < COUNT_OF(outcomes); status++)
        if (conclusions->with_status[status])
            list_push(arena, &counts,
                      string_format(arena, "%zu %s", conclusions->with_status[status], outcomes[status]));
    printf("\nOf %zu cases, %s.\n", conclusions->cases, strings_join(arena, counts, ", "));
}

ExitStatus conclude_cases(const Invocation *invocation, const Conclusions *conclusions, bool ran_drivers) {
    if (invocation->json || conclusions->cases < 2) return conclusions->gravest;
    Arena *arena = invocation->arena;
    print_counts(arena, conclusions);
    if (conclusions->gravest != EXIT_CLEAN) {
        if (conclusions->ending) printf("The gravest is %s. %s", conclusions->path, conclusions->ending);
        return conclusions->gravest;
    }
    StringList words = {0};
    for (size_t i = 1; i < invocation->operands.count; i++) list_push(arena, &words, invocation->operands.at[i]);
    if (ran_drivers) list_push(arena, &words, "--output=campaign");
    printf(ran_drivers ? "Neither a kernel nor a driver is at fault.\n  To test the drivers on variations of them: %s\n"
                       : "No kernel is at fault.\n  To try the drivers: %s\n",
           cli_command_line(invocation, arena, ran_drivers ? "fuzz" : "run", invocation->operands.at[0], words));
    return EXIT_CLEAN;
}
