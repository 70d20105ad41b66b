#include "fuzzer/triage/name.h"

#include "core/base/random.h"
#include "fuzzer/target/demangle.h"
#include "fuzzer/triage/doubt.h"
#include "fuzzer/triage/shape.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

static const char *verdict_words(Verdict verdict) {
    switch (verdict) {
    case VERDICT_OK: return "right result";
    case VERDICT_WRONG_RESULT: return "wrong result";
    case VERDICT_BUILD_ERROR: return "build refused";
    case VERDICT_API_ERROR: return "API error";
    default: return verdict_name(verdict);
    }
}

/* A signature has placeholders for what varies. The detail ends with the line as the driver wrote it. */
static const char *drivers_line(const Outcome *outcome) {
    const char *signature = outcome->signature, *line = strstr(outcome->detail, ": ");
    bool has_placeholder = strstr(signature, "NAME") || strstr(signature, "TYPE") || strstr(signature, " N ") ||
                           strstr(signature, " N:") || strstr(signature, "`N ") || string_ends_with(signature, " N");
    return has_placeholder && line ? line + strlen(": ") : signature;
}

/* The driver's own words without their preamble of severity and place, or NULL if it said nothing to quote. */
static const char *quotation(Arena *arena, const Outcome *outcome) {
    enum { LONGEST = 100 };
    if (!signature_tells_cause(outcome->verdict, outcome->signature) || strstr(outcome->signature, "+0x")) return NULL;
    g_autoptr(GRegex) preamble =
        g_regex_new("^.*(?:>: |error: |line [0-9]+: |\\.cpp[:0-9]*\\) |: (?=Assertion ))", G_REGEX_RAW, 0, NULL);
    g_autofree char *rest = g_regex_replace_literal(preamble, drivers_line(outcome), -1, 0, "", 0, NULL);
    const char *words = demangle_words(arena, rest ? rest : outcome->signature);
    return string_format(arena, "%.*s%s", LONGEST, words, strlen(words) > LONGEST ? "..." : "");
}

const char *name_suspects(Arena *arena, const Target *target, const Outcome *outcome) {
    if (outcome->in_translator) return target->translator->label;
    if (!target->translator || !verdict_is_failure(outcome->verdict)) return target->label;
    return string_format(arena, "%s or %s", target->translator->label, target->label);
}

static const char *title_of(Arena *arena, const Target *target, const Case *c, TraitList shape,
                            const Outcome *outcome) {
    const char *words = quotation(arena, outcome);
    /* In a large case most traits are bystanders, and naming three of them would mislead. */
    if (!words && c->launches.count && !shape_is_telling(shape_keys(arena, shape)))
        words = string_format(arena, "somewhere in kernel %s", c->launches.at[c->launches.count - 1].kernel);
    if (!words) words = shape_words(arena, shape);
    return string_format(arena, "%s: %s: %s", name_suspects(arena, target, outcome), verdict_words(outcome->verdict),
                         words);
}

/* The case is a call and little else. An operator or a loop beside it may be what an optimiser needs to go wrong,
 * unless no switch makes a difference. */
static bool is_library_fault(const Evidence *evidence) {
    StringList shape = evidence->shape;
    if (evidence->waiver && shape_has_kind(shape, TRAIT_BUILTIN) && !shape_has_kind(shape, TRAIT_LENGTH)) return true;
    if (!shape_has_kind(shape, TRAIT_BUILTIN) || !shape_is_simple(shape) || shape_has_kind(shape, TRAIT_RARE))
        return false;
    bool is_bare = !shape_has_kind(shape, TRAIT_OPERATOR) && !shape_has_kind(shape, TRAIT_CONSTRUCT);
    return is_bare || (evidence->not_cured_by.count && !evidence->cured_by.count);
}

static FindingClass class_of(const Finding *finding) {
    /* A reduced case keeps its commands only if the failure needs them. */
    if (finding->c && finding->c->commands.count > 0 && finding->verdict != VERDICT_BUILD_ERROR) return CLASS_RUNTIME;
    switch (finding->verdict) {
    case VERDICT_CRASH: return CLASS_CRASH;
    case VERDICT_HANG: return CLASS_HANG;
    case VERDICT_BUILD_ERROR: return CLASS_REFUSAL;
    /* Some drivers finish compiling at the launch, and a compiler's switch shows that. */
    case VERDICT_API_ERROR: return finding->evidence.cured_by.count ? CLASS_REFUSAL : CLASS_RUNTIME;
    default: return is_library_fault(&finding->evidence) ? CLASS_LIBRARY : CLASS_MISCOMPILE;
    }
}

/* Of all that finding_same() may tell two findings apart by, so that they never share an id. */
static const char *identity_text(Arena *arena, const Finding *finding) {
    const Evidence *evidence = &finding->evidence;
    if (signature_tells_cause(finding->verdict, finding->signature))
        return string_format(arena, "signature:%s", finding->signature);
    if (evidence->shape.count == 0) return string_format(arena, "program:%016" PRIx64, evidence->program);
    StringList parts = {0};
    list_copy(arena, &parts, &evidence->shape);
    for (size_t i = 0; i < evidence->cured_by.count; i++) list_push(arena, &parts, evidence->cured_by.at[i]);
    if (evidence->on_global_id == DEPENDS_YES) list_push(arena, &parts, "get_global_id");
    if (evidence->first_pass) list_push(arena, &parts, evidence->first_pass);
    if (evidence->waiver) list_push(arena, &parts, evidence->waiver);
    strings_sort(parts);
    return strings_join(arena, parts, "\n");
}

void name_refresh(Arena *arena, Finding *finding) {
    finding->evidence.class = class_of(finding);
    const char *identity = identity_text(arena, finding);
    uint32_t hash = (uint32_t)hash_mix(hash_string(identity), hash_string(finding->signature));
    finding->id = string_format(arena, "%s-%s-%08" PRIx32, finding->target, verdict_name(finding->verdict), hash);
}

static const char *settings_text(Arena *arena, const Target *target) {
    StringList words = {0};
    list_copy(arena, &words, &target->environment);
    if (target->settings.options) list_push(arena, &words, target->settings.options);
    if (target->settings.route != ROUTE_SOURCE)
        list_push(arena, &words, string_format(arena, "--route %s", route_name(target->settings.route)));
    return strings_join(arena, words, " ");
}

void name_finding(Arena *arena, const Target *target, const Check *check, const Outcome *outcome, Finding *finding) {
    TraitList shape = shape_of(arena, finding->c, check);
    finding->target = target->name;
    finding->verdict = outcome->verdict;
    finding->signature = outcome->signature;
    finding->title = title_of(arena, target, finding->c, shape, outcome);
    finding->evidence = (Evidence){.shape = shape_keys(arena, shape),
                                   .program = case_identity_hash(finding->c),
                                   .settings = settings_text(arena, target),
                                   .host_cpu = target->cpu,
                                   .device = target_device_hash(target),
                                   .of_translator = outcome->in_translator};
    doubt_waive(arena, &(DoubtQuestion){target, finding->c, check, outcome, shape}, &finding->evidence);
    name_refresh(arena, finding);
}

void finding_rebuild_evidence(Arena *arena, Limits limits, Finding *finding) {
    finding->evidence = (Evidence){.program = case_identity_hash(finding->c), .settings = "", .host_cpu = ""};
    Check check;
    check_case(arena, finding->c, &(CheckOptions){.limits = limits, .trace = true}, &check);
    if (finding->reduced && check.verdict == CHECK_DEFINED)
        finding->evidence.shape = shape_keys(arena, shape_of(arena, finding->c, &check));
    finding->evidence.class = class_of(finding);
}
