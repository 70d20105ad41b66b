/* Looks up each request in a survey, gives it its settings, and adds the oracle, variants and unnamed devices. */
#include "fuzzer/target/choose.h"

#include "fuzzer/target/compiler.h"
#include "fuzzer/target/flags.h"
#include "fuzzer/target/preflight.h"
#include "fuzzer/target/probe.h"
#include "fuzzer/target/request.h"
#include "fuzzer/target/survey.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const TargetChoice *choice;
    Error *error;
    Survey survey;
    TargetRequestList requests;
    TargetRequest oracle_request; /* zeroed without --oracle */
    Target *translator;           /* once a target has needed it */
    TargetList chosen;
    TargetList wanted; /* those of `chosen` that a request names, in order */
} Chooser;

/* Requests */

static SurveyEntry *entry_of(const Chooser *chooser, const TargetRequest *request) {
    for (size_t i = 0; i < chooser->survey.entries.count; i++) {
        SurveyEntry *entry = chooser->survey.entries.at[i];
        const Target *place = entry->place;
        if (place == request->place) return entry;
        if (place->spec && string_equal(place->spec, request->spec) && settings_are_plain(&place->settings) &&
            settings_are_plain(&request->settings))
            return entry;
    }
    return NULL;
}

/* "pocl7" of "pocl7+cbs". */
static const char *without_variant(Arena *arena, const char *name) {
    return string_slice(arena, name, strcspn(name, "+"));
}

static void announce(Chooser *chooser, const TargetRequest *request) {
    if (request->device)
        survey_suggest(&chooser->survey, without_variant(chooser->arena, request->device));
    else if (!entry_of(chooser, request))
        survey_add(&chooser->survey, request->place);
}

static Target *base_of(const Chooser *chooser, const TargetRequest *request) {
    Target *whole = targets_named(chooser->survey.targets, request->device);
    return whole ? whole : targets_named(chooser->survey.targets, without_variant(chooser->arena, request->device));
}

static Status fail_unknown(const Chooser *chooser, const char *name, const char *what, TargetList known) {
    Arena *arena = chooser->arena;
    StringList names = {0};
    for (size_t i = 0; i < known.count; i++)
        if (!known.at[i]->unusable) list_push(arena, &names, known.at[i]->name);
    const char *nearest = strings_nearest(names, name), *hint = "";
    if (nearest) hint = string_format(arena, " (did you mean %s?)", nearest);
    if (!nearest && string_ends_with(name, "-sid")) hint = " (`make drivers DRIVERS=sid` installs those of sid)";
    return fail(chooser->error, STATUS_INVALID, "no %s is called '%s'%s; the usable ones are: %s", what, name, hint,
                names.count ? strings_join(arena, names, ", ") : "none");
}

/* Variants */

static Target *make_variant(Arena *arena, const Target *base, const Switch *with) {
    Target *variant = target_with(arena, base, with->text);
    variant->name = string_format(arena, "%s+%s", base->name, with->variant);
    variant->is_variant = true;
    variant->is_oracle = false;
    if (string_equal(base->spec, base->name)) {
        variant->spec = variant->name;
        variant->settings = base->settings;
        variant->implied = environment_with(arena, base->implied, with->text);
    } else {
        size_t own_name = strcspn(base->spec, "=/@ ");
        const char *device = base->spec[own_name] == '=' ? base->spec + own_name + 1 : base->spec;
        variant->spec = string_format(arena, "%s=%s", variant->name, device);
    }
    return variant;
}

/* They are yet to be probed. None changes a variable that the target's own settings name. */
static TargetList variants_of(Arena *arena, const Target *base) {
    TargetList variants = {0};
    if (base->unusable || base->is_variant || base->compile_only || base->is_gpu) return variants;
    SwitchList switches = target_switches(arena, base);
    for (size_t i = 0; i < switches.count; i++)
        if (switches.at[i].variant && !environment_find(base->settings.environment, switches.at[i].text))
            list_push(arena, &variants, make_variant(arena, base, &switches.at[i]));
    return variants;
}

/* Choosing */

/* A name stands for one device, and a file for all the devices of its driver. */
static Status resolve(Chooser *chooser, const TargetRequest *request, TargetList *out) {
    Arena *arena = chooser->arena;
    *out = request->place ? entry_of(chooser, request)->devices : (TargetList){0};
    if (request->place) return STATUS_OK;

    Target *target = base_of(chooser, request);
    if (!target) return fail_unknown(chooser, request->device, "device", chooser->survey.targets);
    bool wants_variant = !string_equal(target->name, request->device) && !target->unusable;
    if (wants_variant) {
        TargetList variants = variants_of(arena, target);
        target = targets_named(variants, request->device);
        if (!target) return fail_unknown(chooser, request->device, "variant", variants);
    }
    if (request->name || !settings_are_plain(&request->settings)) {
        target = arena_copy(arena, target, sizeof *target);
        target->name = request->name ? request->name : target->name;
        target->spec = request->spec;
        target->settings = request->settings;
        target->is_oracle = false;
    }
    list_push(arena, out, target);
    if (wants_variant || request->settings.environment.count) probe_targets(arena, *out);
    return STATUS_OK;
}

static Status open_translator(Chooser *chooser) {
    Arena *arena = chooser->arena;
    const char *command = chooser->choice->spirv_compiler;
    if (command && !strstr(command, "{out}"))
        return fail(chooser->error, STATUS_INVALID, "--spirv-compiler: the command needs {out} where the module goes");
    Target **out = &chooser->translator;
    TRY(command ? compiler_from_command(arena, "--spirv-compiler", "spirv-compiler", command, out, chooser->error)
                : compiler_default_translator(arena, out, chooser->error));
    Target *translator = *out;
    translator->spec = string_format(arena, "%s=%s", translator->name, translator->command);
    probe_targets(arena, (TargetList){.at = out, .count = 1});
    return translator->unusable ? preflight_check(arena, translator, chooser->error) : STATUS_OK;
}

static bool has_chosen(const Chooser *chooser, const Target *target) {
    for (size_t i = 0; i < chooser->chosen.count; i++) {
        const Target *other = chooser->chosen.at[i];
        bool same_variant = target->is_variant && other->is_variant && string_equal(target->spec, other->spec) &&
                            settings_are_plain(&target->settings) && settings_are_plain(&other->settings);
        if (other == target || same_variant) return true;
    }
    return false;
}

static Status choose(Chooser *chooser, Target *target) {
    if (has_chosen(chooser, target)) return STATUS_OK;
    if (target->settings.route == ROUTE_SPIRV && strstr(target->il_versions, "SPIR-V")) {
        if (!chooser->translator) TRY(open_translator(chooser));
        target->translator = chooser->translator;
    }
    TRY(preflight_check(chooser->arena, target, chooser->error));
    target->name = targets_free_name(chooser->arena, chooser->chosen, target->name);
    list_push(chooser->arena, &chooser->chosen, target);
    return STATUS_OK;
}

static Status choose_wanted(Chooser *chooser) {
    for (size_t i = 0; i < chooser->requests.count; i++) {
        TargetList meant;
        TRY(resolve(chooser, &chooser->requests.at[i], &meant));
        for (size_t d = 0; d < meant.count; d++) {
            if (d > 0 && meant.at[d]->unusable) continue;
            TRY(choose(chooser, meant.at[d]));
            meant.at[d]->is_wanted = true;
            list_push(chooser->arena, &chooser->wanted, meant.at[d]);
        }
    }
    if (chooser->choice->spirv_compiler && !chooser->translator)
        return fail(chooser->error, STATUS_INVALID, "--spirv-compiler is for --route spirv, which no -d has");
    return STATUS_OK;
}

static Status choose_variants(Chooser *chooser, TargetList bases) {
    TargetList variants = {0};
    for (size_t i = 0; chooser->choice->variants && i < bases.count; i++) {
        TargetList own = variants_of(chooser->arena, bases.at[i]);
        for (size_t v = 0; v < own.count; v++) {
            own.at[v]->base = bases.at[i]->name;
            if (!targets_named(chooser->chosen, own.at[v]->name)) list_push(chooser->arena, &variants, own.at[v]);
        }
    }
    probe_targets(chooser->arena, variants);
    for (size_t i = 0; i < variants.count; i++) TRY(choose(chooser, variants.at[i]));
    return STATUS_OK;
}

/* Adds the usable devices that no request names. If `gpus_left_out` is given, it gets the GPUs' names instead. */
static void choose_others(Chooser *chooser, StringList *gpus_left_out) {
    for (size_t i = 0; i < chooser->survey.targets.count; i++) {
        Target *target = chooser->survey.targets.at[i];
        bool is_new = !target->unusable && !target->compile_only && !targets_named(chooser->chosen, target->name);
        for (size_t c = 0; is_new && c < chooser->chosen.count; c++)
            is_new = target_has_settings(chooser->chosen.at[c]) || !target_same_device(chooser->chosen.at[c], target);
        if (is_new && target->is_gpu && gpus_left_out)
            list_push(chooser->arena, gpus_left_out, target->name);
        else if (is_new)
            list_push(chooser->arena, &chooser->chosen, target);
    }
}

/* The oracle */

static Target *default_oracle(const Chooser *chooser) {
    for (size_t i = 0; i < chooser->survey.targets.count; i++) {
        Target *target = chooser->survey.targets.at[i];
        if (target->driver->can_be_oracle && !target->unusable && !target->is_gpu && !target->remote &&
            !target_has_settings(target))
            return target;
    }
    return NULL;
}

static Status find_oracle(Chooser *chooser, Target **out) {
    if (!chooser->choice->oracle) {
        if ((*out = default_oracle(chooser))) return STATUS_OK;
        const Target *broken = targets_named(chooser->survey.targets, "pocl");
        if (broken && broken->unusable) return preflight_check(chooser->arena, broken, chooser->error);
        return fail(chooser->error, STATUS_SYSTEM, "POCL, the oracle, is missing: %s", DEVICES_INSTALL_ORACLE);
    }
    TargetList meant;
    TRY(resolve(chooser, &chooser->oracle_request, &meant));
    for (size_t i = 0; i < meant.count; i++) {
        *out = meant.at[i];
        if ((*out)->driver->can_be_oracle && !(*out)->unusable) return STATUS_OK;
    }
    if (meant.at[0]->unusable) return preflight_check(chooser->arena, meant.at[0], chooser->error);
    return fail(chooser->error, STATUS_INVALID, "the oracle must be a POCL device, and %s is not", meant.at[0]->name);
}

static Status choose_oracle(Chooser *chooser) {
    Target *oracle = NULL;
    TRY(find_oracle(chooser, &oracle));
    oracle->is_oracle = true;
    return choose(chooser, oracle);
}

/* Reads the flags, and asks as few drivers as it takes to find all that they name. */
static Status start(Chooser *chooser, SurveyScope scope, bool needs_oracle) {
    const TargetChoice *choice = chooser->choice;
    TRY(requests_parse(chooser->arena, choice, &chooser->requests, chooser->error));
    if (choice->oracle)
        TRY(request_parse_device(chooser->arena, choice->oracle, &chooser->oracle_request, chooser->error));
    chooser->survey = survey_start(chooser->arena);
    if (needs_oracle) announce(chooser, choice->oracle ? &chooser->oracle_request : &(TargetRequest){.device = "pocl"});
    for (size_t i = 0; i < chooser->requests.count; i++) announce(chooser, &chooser->requests.at[i]);
    survey_probe(&chooser->survey, scope);

    bool has_all = !needs_oracle || choice->oracle || default_oracle(chooser);
    if (chooser->oracle_request.device) has_all = base_of(chooser, &chooser->oracle_request);
    for (size_t i = 0; i < chooser->requests.count; i++)
        has_all &= chooser->requests.at[i].place || base_of(chooser, &chooser->requests.at[i]);
    if (!has_all) survey_probe(&chooser->survey, SURVEY_ALL);
    return STATUS_OK;
}

static Status choose_all(Chooser *chooser, bool others, StringList *gpus_left_out) {
    TRY(start(chooser, others ? SURVEY_RUNNABLE : SURVEY_DUE, true));
    TRY(choose_oracle(chooser));
    TRY(choose_wanted(chooser));
    if (others) choose_others(chooser, gpus_left_out);
    for (size_t i = 0; others && !chooser->requests.count && i < chooser->chosen.count; i++)
        chooser->chosen.at[i]->is_wanted = true;
    return choose_variants(chooser, chooser->requests.count ? chooser->wanted : chooser->chosen);
}

Status targets_choose_subject(Arena *arena, const TargetChoice *choice, bool all, TargetList *out, Target **first,
                              Error *error) {
    Chooser chooser = {.arena = arena, .choice = choice, .error = error};
    TRY(choose_all(&chooser, all, &(StringList){0}));
    *out = chooser.chosen;
    *first = chooser.wanted.count ? chooser.wanted.at[0] : chooser.chosen.at[0];
    return STATUS_OK;
}

static Status choose_to_run(Chooser *chooser, StringList *gpus_left_out, TargetList *out) {
    bool is_unnamed = !target_choice_count(chooser->choice);
    TRY(choose_all(chooser, is_unnamed, gpus_left_out));
    *out = chooser->chosen;
    if (out->count > 1 || !is_unnamed) return STATUS_OK;
    if (gpus_left_out && gpus_left_out->count)
        return fail(chooser->error, STATUS_SYSTEM,
                    "there is no device beside the oracle but a GPU, which is left out since a faulty kernel can take "
                    "down the display: add it with -d %s, or test POCL alone with -d %s",
                    strings_join(chooser->arena, *gpus_left_out, " -d "), out->at[0]->name);
    return fail(chooser->error, STATUS_SYSTEM,
                "there is no device beside the oracle: %s, or test POCL alone with -d %s", DEVICES_INSTALL_OTHERS,
                out->at[0]->name);
}

Status targets_choose(Arena *arena, const TargetChoice *choice, TargetList *out, Error *error) {
    return choose_to_run(&(Chooser){.arena = arena, .choice = choice, .error = error}, NULL, out);
}

Status targets_choose_for_fuzzing(Arena *arena, const TargetChoice *choice, TargetList *out, const char **notice,
                                  Error *error) {
    StringList gpus = {0};
    *notice = NULL;
    TRY(choose_to_run(&(Chooser){.arena = arena, .choice = choice, .error = error}, &gpus, out));
    if (gpus.count)
        *notice = string_format(
            arena, "leaving out the GPU%s %s, since a faulty kernel can take down the display; add with -d %s",
            gpus.count > 1 ? "s" : "", strings_join(arena, gpus, ", "), strings_join(arena, gpus, " -d "));
    return STATUS_OK;
}

Status targets_list(Arena *arena, const TargetChoice *choice, TargetList *out, Error *error) {
    Chooser chooser = {.arena = arena, .choice = choice, .error = error};
    TRY(start(&chooser, SURVEY_ALL, true));
    Target *oracle = default_oracle(&chooser);
    if (choice->oracle) TRY(find_oracle(&chooser, &oracle));
    if (oracle) oracle->is_oracle = true;
    list_copy(arena, &chooser.chosen, &chooser.survey.targets);
    if (oracle) TRY(choose(&chooser, oracle));
    TRY(choose_wanted(&chooser));
    TRY(choose_variants(&chooser, chooser.chosen));
    *out = chooser.chosen;
    return STATUS_OK;
}

Status target_reopen(Arena *arena, const char *name, StringList words, Target **out, Error *error) {
    TargetChoice choice = {0};
    CommandSyntax syntax = {.program = "cldiverge"};
    list_push(arena, &syntax.groups, (FlagGroup){target_flags, &choice});
    StringList terminated;
    list_copy(arena, &terminated, &words);
    list_push(arena, &terminated, NULL);
    CommandLine line;
    TRY(flags_parse(arena, &syntax, (char **)terminated.at, &line, error));
    if (target_choice_count(&choice) != 1)
        return fail(error, STATUS_INVALID, "the flags of %s name no one target", name);

    Chooser chooser = {.arena = arena, .choice = &choice, .error = error};
    TRY(start(&chooser, SURVEY_DUE, false));
    TRY(choose_wanted(&chooser));
    Target *same_name = targets_named(chooser.wanted, name);
    *out = same_name ? same_name : chooser.wanted.at[0];
    (*out)->name = name;
    return STATUS_OK;
}
