#include "core/case/flags.h"

#define IN(field) offsetof(ReadOptions, field)

const Flag case_flags[] = {
    {"include", 'I', FLAG_STRINGS, IN(include_folders), "DIR", "look for #include files here", false},
    {"define", 'D', FLAG_STRINGS, IN(defines), "NAME[=VALUE]", "define a macro", false},
    {"max-source-bytes", 0, FLAG_NUMBER, IN(limits.source_bytes), "N", "largest file", false},
    {"max-nesting", 0, FLAG_NUMBER, IN(limits.nesting), "N", "deepest syntax tree", false},
    {"max-expansion", 0, FLAG_NUMBER, IN(limits.expansion), "N", "most tokens after macro expansion", false},
    {"max-buffer-bytes", 0, FLAG_NUMBER, IN(limits.buffer_bytes), "N", "most memory of one case", false},
    {"max-work-items", 0, FLAG_NUMBER, IN(limits.work_items), "N", "most work-items of one launch", false},
    {"max-steps", 0, FLAG_NUMBER, IN(limits.steps), "N", "most checker steps for one case", false},
    {0},
};

const Flag own_case_flags[] = {
    {"max-paths", 0, FLAG_NUMBER, IN(limits.paths), "N", "most paths that inexact floats give one work-item", false},
    {0},
};
