/* Command-line flags as tables: each row names a flag and the field that receives its value. */
#pragma once

#include "core/base/text.h"

typedef enum {
    FLAG_SWITCH,   /* bool */
    FLAG_NUMBER,   /* uint64_t */
    FLAG_DURATION, /* double, in seconds, from "90", "10m" or "8h" */
    FLAG_STRING,   /* const char * */
    FLAG_STRINGS,  /* StringList; may be repeated */
    FLAG_NAMES,    /* StringList; may be repeated, and is split at commas */
    FLAG_ORDERED,  /* FlagUses; flags that share one such field keep their order in it */
} FlagKind;

typedef struct {
    const char *name; /* without the dashes; NULL ends a table */
    char letter;      /* or 0 */
    FlagKind kind;
    size_t offset; /* of its field in the group's values */
    const char *value_name, *help;
    bool required;
} Flag;

typedef struct {
    const Flag *flag;
    const char *value;
} FlagUse;
typedef LIST(FlagUse) FlagUses;

typedef struct {
    const Flag *flags;
    void *values; /* holds the defaults until parsing */
} FlagGroup;

typedef struct {
    const char *program;  /* "cldiverge fuzz" */
    const char *operands; /* "CASE...", or NULL */
    const char *summary;
    size_t least_operands, most_operands;
    bool passes_on; /* the words after "--" are for another program, and are no operands */
    LIST(FlagGroup) groups;
} CommandSyntax;

typedef struct {
    const char *answer; /* to --help or --version: print it, and do nothing else; or NULL */
    StringList operands, passed_on;
} CommandLine;

/* Reads `words`, which end in NULL, into the groups' values. An error includes the usage line. */
Status flags_parse(Arena *arena, const CommandSyntax *syntax, char **words, CommandLine *out, Error *error);
/* Appends the words that would turn `defaults` into `values`. */
void flags_spell(Arena *arena, const Flag *flags, const void *values, const void *defaults, StringList *words);
