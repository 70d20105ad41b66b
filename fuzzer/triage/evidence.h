/* What is known about a failure's cause: what its reduced case is made of, and what experiments showed. */
#pragma once

#include "core/base/text.h"

#include <jansson.h>

/* In the order in which a maintainer would take them. */
typedef enum {
    CLASS_MISCOMPILE,
    CLASS_CRASH,
    CLASS_HANG,
    CLASS_REFUSAL, /* a valid program is not built, or not launched */
    CLASS_LIBRARY, /* a built-in function's value is wrong */
    CLASS_RUNTIME, /* a host command fails */
    CLASS_COUNT
} FindingClass;

typedef enum { DEPENDS_UNKNOWN, DEPENDS_NO, DEPENDS_YES } Dependence;

/* The case on another target of the same driver: another version, or other settings. */
typedef struct {
    const char *target, *version;
    bool fails;            /* in the same way; else it passes */
    bool newer;            /* than the finding's own version */
    const char *signature; /* of its failure there, or "" */
} VersionResult;

typedef struct {
    FindingClass class;
    StringList shape; /* see shape.h; empty if the case was not reduced */
    uint64_t program; /* a hash of the case's program */

    /* Where it was seen; "" if that is not known: */
    const char *settings; /* variables, build options and route, as flags */
    const char *host_cpu;
    uint64_t device; /* target_device_hash(), or 0 */

    bool explained;           /* every experiment has run; otherwise what follows is as far as they got */
    StringList cured_by;      /* the switches that make it pass */
    StringList not_cured_by;  /* those under which it fails as before */
    StringList optimisations; /* that it needs, as the driver's switches name them */
    const char *first_pass;   /* the first optimiser pass that it needs, or NULL */
    unsigned first_pass_number;
    LIST(VersionResult) versions;
    Dependence on_group_size, on_host_cpu, on_global_id;
    const char *blame;  /* on the SPIR-V route, which compiler is at fault and why; else NULL */
    bool of_translator; /* that is the SPIR-V compiler */
    const char *waiver; /* the name of the rule in doubt.c that excuses the result, or NULL */
    const char *doubt;  /* why a maintainer may decline it, with the source; or NULL */
} Evidence;

const char *class_name(FindingClass class); /* "miscompile" */
bool class_named(const char *name, FindingClass *out);

/* For the store. What is absent reads as unknown, and NULL is fine. */
json_t *evidence_to_json(Arena *arena, const Evidence *evidence);
Evidence evidence_from_json(Arena *arena, const json_t *object);
Evidence evidence_copy(Arena *arena, const Evidence *evidence);
/* Adds the fields that `findings --json` and `explain --json` share. docs/findings.md lists them. */
void evidence_add_fields(Arena *arena, const Evidence *evidence, json_t *object);
/* What the experiments showed, a sentence each, as plain text. The doubt is not among them. */
StringList evidence_sentences(Arena *arena, const Evidence *evidence);
