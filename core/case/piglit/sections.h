/* The sections of a piglit test's comment, as lists of keys and values. */
#pragma once

#include "core/base/text.h"

typedef struct {
    const char *key, *value;
    uint32_t line;
} Setting;

typedef struct {
    LIST(Setting) settings;
    uint32_t line;
} Section;

typedef struct {
    Section config;
    LIST(Section) tests;
} Sections;

/* Errors start with "path:line: ". */
Status piglit_sections(Arena *arena, const char *path, const char *text, Sections *out, Error *error);
/* The test's value for a key, else that of [config], else NULL. */
const char *piglit_setting(const Sections *sections, const Section *test, const char *key);
