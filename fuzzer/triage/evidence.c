/* Evidence as JSON and in words. */
#include "fuzzer/triage/evidence.h"

#include "core/base/printable.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *const class_names[CLASS_COUNT] = {"miscompile", "crash", "hang", "refusal", "library", "runtime"};

const char *class_name(FindingClass class) {
    return class_names[class];
}

bool class_named(const char *name, FindingClass *out) {
    for (FindingClass i = 0; i < CLASS_COUNT; i++) {
        if (!string_equal(name, class_names[i])) continue;
        *out = i;
        return true;
    }
    return false;
}

/* Writing JSON */

static json_t *text_json(Arena *arena, const char *text) {
    return text ? json_string(printable(arena, text)) : json_null();
}

static json_t *strings_json(Arena *arena, StringList strings) {
    json_t *array = json_array();
    for (size_t i = 0; i < strings.count; i++) json_array_append_new(array, text_json(arena, strings.at[i]));
    return array;
}

static json_t *dependence_json(Dependence dependence) {
    return dependence == DEPENDS_UNKNOWN ? json_null() : json_boolean(dependence == DEPENDS_YES);
}

static json_t *versions_json(Arena *arena, const Evidence *evidence) {
    json_t *array = json_array();
    for (size_t i = 0; i < evidence->versions.count; i++) {
        const VersionResult *result = &evidence->versions.at[i];
        json_array_append_new(array,
                              json_pack("{s:o, s:o, s:b, s:b, s:o}", "device", text_json(arena, result->target),
                                        "version", text_json(arena, result->version), "fails", result->fails, "newer",
                                        result->newer, "signature", text_json(arena, result->signature)));
    }
    return array;
}

void evidence_add_fields(Arena *arena, const Evidence *evidence, json_t *object) {
    json_object_set_new(object, "class", json_string(class_name(evidence->class)));
    json_object_set_new(object, "cured_by", strings_json(arena, evidence->cured_by));
    json_object_set_new(object, "not_cured_by", strings_json(arena, evidence->not_cured_by));
    json_object_set_new(object, "needs_optimisations", strings_json(arena, evidence->optimisations));
    json_object_set_new(object, "blame", text_json(arena, evidence->blame));
    json_object_set_new(object, "blames_spirv_compiler", json_boolean(evidence->of_translator));
    json_object_set_new(object, "first_pass", text_json(arena, evidence->first_pass));
    json_object_set_new(object, "doubt", text_json(arena, evidence->doubt));
    json_object_set_new(object, "waiver", text_json(arena, evidence->waiver));
    json_object_set_new(object, "versions", versions_json(arena, evidence));
    json_object_set_new(object, "shape", strings_json(arena, evidence->shape));
    json_object_set_new(object, "settings", text_json(arena, evidence->settings));
    json_object_set_new(object, "host_cpu", text_json(arena, evidence->host_cpu));
    json_object_set_new(object, "depends_on_group_size", dependence_json(evidence->on_group_size));
    json_object_set_new(object, "depends_on_host_cpu", dependence_json(evidence->on_host_cpu));
    json_object_set_new(object, "depends_on_global_id", dependence_json(evidence->on_global_id));
    json_object_set_new(object, "explained", json_boolean(evidence->explained));
}

json_t *evidence_to_json(Arena *arena, const Evidence *evidence) {
    json_t *object = json_object();
    evidence_add_fields(arena, evidence, object);
    json_object_set_new(object, "program", json_sprintf("%016" PRIx64, evidence->program));
    json_object_set_new(object, "device_hash", json_sprintf("%016" PRIx64, evidence->device));
    json_object_set_new(object, "first_pass_number", json_integer(evidence->first_pass_number));
    return object;
}

/* Reading JSON */

static const char *text_at(Arena *arena, const json_t *object, const char *key, const char *absent) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? string_copy(arena, text) : absent;
}

static StringList strings_at(Arena *arena, const json_t *object, const char *key) {
    const json_t *array = json_object_get(object, key);
    StringList strings = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = json_string_value(json_array_get(array, i));
        if (text) list_push(arena, &strings, string_copy(arena, text));
    }
    return strings;
}

static Dependence dependence_at(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_true(value) ? DEPENDS_YES : json_is_false(value) ? DEPENDS_NO : DEPENDS_UNKNOWN;
}

Evidence evidence_from_json(Arena *arena, const json_t *object) {
    Evidence evidence = {
        .shape = strings_at(arena, object, "shape"),
        .program = strtoull(text_at(arena, object, "program", ""), NULL, 16),
        .settings = text_at(arena, object, "settings", ""),
        .host_cpu = text_at(arena, object, "host_cpu", ""),
        .device = strtoull(text_at(arena, object, "device_hash", ""), NULL, 16),
        .optimisations = strings_at(arena, object, "needs_optimisations"),
        .on_global_id = dependence_at(object, "depends_on_global_id"),
        .of_translator = json_is_true(json_object_get(object, "blames_spirv_compiler")),
        .explained = json_is_true(json_object_get(object, "explained")),
        .cured_by = strings_at(arena, object, "cured_by"),
        .not_cured_by = strings_at(arena, object, "not_cured_by"),
        .blame = text_at(arena, object, "blame", NULL),
        .waiver = text_at(arena, object, "waiver", NULL),
        .first_pass = text_at(arena, object, "first_pass", NULL),
        .first_pass_number = (unsigned)json_integer_value(json_object_get(object, "first_pass_number")),
        .on_group_size = dependence_at(object, "depends_on_group_size"),
        .on_host_cpu = dependence_at(object, "depends_on_host_cpu"),
        .doubt = text_at(arena, object, "doubt", NULL),
    };
    class_named(text_at(arena, object, "class", ""), &evidence.class);
    const json_t *versions = json_object_get(object, "versions");
    for (size_t i = 0; i < json_array_size(versions); i++) {
        const json_t *result = json_array_get(versions, i);
        list_push(arena, &evidence.versions,
                  (VersionResult){.target = text_at(arena, result, "device", ""),
                                  .version = text_at(arena, result, "version", ""),
                                  .fails = json_is_true(json_object_get(result, "fails")),
                                  .newer = json_is_true(json_object_get(result, "newer")),
                                  .signature = text_at(arena, result, "signature", "")});
    }
    return evidence;
}

Evidence evidence_copy(Arena *arena, const Evidence *evidence) {
    Arena scratch = {0};
    json_t *object = evidence_to_json(&scratch, evidence);
    Evidence copy = evidence_from_json(arena, object);
    json_decref(object);
    arena_free(&scratch);
    return copy;
}

/* Words */

static const char *versions_sentence(Arena *arena, const Evidence *evidence, bool fails) {
    StringList names = {0};
    for (size_t i = 0; i < evidence->versions.count; i++)
        if (evidence->versions.at[i].fails == fails) list_push(arena, &names, evidence->versions.at[i].target);
    if (names.count == 0) return NULL;
    return string_format(arena, "It %s on %s.", fails ? "also fails" : "passes", strings_join(arena, names, ", "));
}

static const char *switches_sentence(Arena *arena, const char *start, const char *of_several, StringList switches) {
    if (switches.count == 0) return NULL;
    return string_format(arena, "%s %s%s.", start, switches.count > 1 ? of_several : "",
                         strings_join(arena, switches, ", "));
}

StringList evidence_sentences(Arena *arena, const Evidence *evidence) {
    static const char *const group_size[] = {
        [DEPENDS_NO] = "It fails with the other work-group sizes that were tried.",
        [DEPENDS_YES] = "It depends on the work-group size.",
    };
    const char *all[] = {
        evidence->blame,
        switches_sentence(arena, "It passes with", "any one of ", evidence->cured_by),
        evidence->optimisations.count
            ? string_format(arena, "It needs the driver's %s.", strings_join(arena, evidence->optimisations, " and "))
            : NULL,
        evidence->on_global_id == DEPENDS_YES
            ? "It passes if the kernel computes get_global_id from the group's id and the local id."
            : NULL,
        evidence->first_pass ? string_format(arena, "The first optimiser pass that it needs is %s, number %u.",
                                             evidence->first_pass, evidence->first_pass_number)
                             : NULL,
        switches_sentence(arena, "It still fails with", "each of ", evidence->not_cured_by),
        versions_sentence(arena, evidence, true),
        versions_sentence(arena, evidence, false),
        group_size[evidence->on_group_size],
        evidence->on_host_cpu == DEPENDS_YES ? "It depends on the CPU that the driver compiles for." : NULL,
    };
    StringList sentences = {0};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i]) list_push(arena, &sentences, all[i]);
    return sentences;
}
