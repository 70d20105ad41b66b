#include "fuzzer/target/spirv.h"

#include <string.h>

enum { HEADER_WORDS = 5, OP_EXTENSION = 10, OP_DECORATE = 71, DECORATION_LINKAGE = 41, LINKAGE_IMPORT = 1 };

/* From the OpenCL SPIR-V Environment Specification. A driver may take others, but need not. */
static const struct {
    const char *spirv, *opencl;
} extensions[] = {
    {"SPV_KHR_no_integer_wrap_decoration", "cl_khr_spirv_no_integer_wrap_decoration"},
    {"SPV_KHR_linkonce_odr", "cl_khr_spirv_linkonce_odr"},
    {"SPV_KHR_expect_assume", "cl_khr_expect_assume"},
    {"SPV_KHR_bit_instructions", "cl_khr_extended_bit_ops"},
    {"SPV_KHR_integer_dot_product", "cl_khr_integer_dot_product"},
};

static uint32_t word_at(Bytes module, size_t index) {
    uint32_t word = 0;
    if (index < module.size / sizeof word) memcpy(&word, module.at + index * sizeof word, sizeof word);
    return word;
}

/* The words in the instruction at `index`; 0 past the last whole one. */
static size_t size_at(Bytes module, size_t index) {
    size_t size = word_at(module, index) >> 16;
    return index + size <= module.size / 4 ? size : 0;
}

static bool offers_extension(const Target *target, const char *name) {
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (string_equal(extensions[i].spirv, name))
            return strings_contain(target->offers.extensions, extensions[i].opencl);
    return false;
}

const char *spirv_lacks(Arena *arena, const Target *target, Bytes module) {
    uint32_t version = word_at(module, 1);
    const char *wanted = string_format(arena, "SPIR-V_%u.%u", version >> 16 & 0xff, version >> 8 & 0xff);
    /* Some drivers list only the newest version that they take. */
    StringList offered = string_split(arena, target->il_versions, " ");
    bool is_offered = false;
    for (size_t i = 0; i < offered.count; i++)
        is_offered |= string_starts_with(offered.at[i], "SPIR-V_") && strcmp(offered.at[i], wanted) >= 0;
    if (!is_offered)
        return string_format(arena, "the module is %s, and the device takes %s", wanted, target->il_versions);

    for (size_t at = HEADER_WORDS, size; (size = size_at(module, at)); at += size) {
        if ((word_at(module, at) & 0xffff) != OP_EXTENSION) continue;
        const char *name = string_slice(arena, (const char *)module.at + 4 * (at + 1), 4 * (size - 1));
        if (!offers_extension(target, name)) return string_format(arena, "the device lacks %s", name);
    }
    return NULL;
}

StringList spirv_imported_functions(Arena *arena, Bytes module) {
    StringList names = {0};
    for (size_t at = HEADER_WORDS, size; (size = size_at(module, at)); at += size) {
        if ((word_at(module, at) & 0xffff) != OP_DECORATE || size < 5 ||
            word_at(module, at + 2) != DECORATION_LINKAGE || word_at(module, at + size - 1) != LINKAGE_IMPORT)
            continue;
        const char *name = string_slice(arena, (const char *)module.at + 4 * (at + 3), 4 * (size - 4));
        if (*name && !string_starts_with(name, "__spirv_BuiltIn")) list_push(arena, &names, name);
    }
    return names;
}
