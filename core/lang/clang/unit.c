/* Sets up Clang as an OpenCL C compiler for a 64-bit device, and turns its diagnostics into ours. */
#include "core/lang/clang/unit.h"

#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PRELUDE_PATH "/cldiverge/prelude.h"

/* Clang's own NAN is a reinterpreted integer, which would promise its bits. */
#define PRELUDE "#undef NAN\n#define NAN __builtin_nanf(\"\")\n"
#define VERSION(number)                                                                                                \
    "#undef __OPENCL_C_VERSION__\n#define __OPENCL_C_VERSION__ " number "\n#define __OPENCL_VERSION__ " number "\n"

#define EXTENSIONS                                                                                                     \
    "-cl-ext=-all,+cl_khr_fp64,+cl_khr_fp16,+cl_khr_byte_addressable_store,"                                           \
    "+cl_khr_global_int32_base_atomics,+cl_khr_global_int32_extended_atomics,+cl_khr_local_int32_base_atomics,"        \
    "+cl_khr_local_int32_extended_atomics,+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics"

#define FEATURES                                                                                                       \
    ",+__opencl_c_fp64,+__opencl_c_images,+__opencl_c_read_write_images"                                               \
    ",+__opencl_c_atomic_order_acq_rel,+__opencl_c_atomic_order_seq_cst"

/* Clang does not declare the functions of cl_intel_subgroups unless it reads all of opencl-c.h, which is slow. */
static const char intel_sub_groups[] =
    "#define __F __attribute__((overloadable, convergent))\n"
    "#define __SHUFFLES(T) T __F intel_sub_group_shuffle(T, uint); T __F intel_sub_group_shuffle_xor(T, uint); \\\n"
    "    T __F intel_sub_group_shuffle_up(T, T, uint); T __F intel_sub_group_shuffle_down(T, T, uint);\n"
    "#define __SHAPES(T) __SHUFFLES(T) __SHUFFLES(T##2) __SHUFFLES(T##3) __SHUFFLES(T##4) __SHUFFLES(T##8) \\\n"
    "    __SHUFFLES(T##16)\n"
    "#define __BLOCKS(N) uint##N __F intel_sub_group_block_read##N(const __global uint *); \\\n"
    "    void __F intel_sub_group_block_write##N(__global uint *, uint##N);\n"
    "__SHAPES(int) __SHAPES(uint) __SHAPES(float) __SHUFFLES(long) __SHUFFLES(ulong) __SHUFFLES(double)\n"
    "__BLOCKS() __BLOCKS(2) __BLOCKS(4) __BLOCKS(8)\n"
    "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
    "__SHUFFLES(half)\n"
    "#pragma OPENCL EXTENSION cl_khr_fp16 : disable\n"
    "#undef __F\n#undef __SHUFFLES\n#undef __SHAPES\n#undef __BLOCKS\n";

typedef struct {
    const char *standard, *extensions, *prelude;
} Dialect;

static const Dialect opencl_1_2 = {"-cl-std=CL1.2", EXTENSIONS ",+cl_khr_3d_image_writes", PRELUDE VERSION("120")};
/* The later versions whole. */
static const Dialect opencl_2_0 = {"-cl-std=CL2.0", "-cl-ext=+all", PRELUDE VERSION("200")};
static const Dialect opencl_3_0 = {"-cl-std=CL3.0", "-cl-ext=+all", PRELUDE VERSION("300")};
/* A source that does without generic pointers is read without them, and so runs on the devices that lack them too. */
static const Dialect base_of_2_0 = {"-cl-std=CL3.0", EXTENSIONS FEATURES, PRELUDE VERSION("200")};
static const Dialect base_of_3_0 = {"-cl-std=CL3.0", EXTENSIONS FEATURES ",+__opencl_c_subgroups",
                                    PRELUDE VERSION("300")};

/* Warnings of Clang's about values that it folds, by the start of their text. */
static const struct {
    const char *start;
    SourceFault fault;
    const char *meaning;
} faults[] = {
    {"multi-character character constant", FAULT_IMPLEMENTATION_DEFINED,
     "the value of a constant of several characters is up to the compiler"},
    {"use of non-standard escape", FAULT_IMPLEMENTATION_DEFINED, "this escape sequence is up to the compiler"},
    {"unknown escape sequence", FAULT_IMPLEMENTATION_DEFINED, "this escape sequence is up to the compiler"},
};

static const char *const fixed_arguments[] = {
    "-xcl",
    "--target=spir64",
    "-nostdinc",
    "-isystem",
    CLANG_HEADERS,
    "-include",
    PRELUDE_PATH,
    "-fno-spell-checking",
    "-ferror-limit=5",
    "-Xclang",
    "-disable-pragma-debug-crash",
    /* The only warnings are for what another compiler may refuse, and for `faults`. */
    "-Wno-everything",
    "-Wpedantic",
    "-Wgnu",
    "-Wc11-extensions",
    "-Wc23-extensions",
    "-Wopencl-unsupported-rgba",
    "-Wincompatible-pointer-types",
    "-Wpointer-sign",
    "-Wcompare-distinct-pointer-types",
    "-Wexcess-initializers",
    "-Wpointer-integer-compare",
    "-Wimplicit-int",
    "-Wint-conversion",
    "-Wduplicate-decl-specifier",
    "-Winteger-overflow",
    "-Wmultichar",
    "-Wfour-char-constants",
    "-Wunknown-escape-sequence",
    "-Wno-strict-prototypes",
    "-Wno-newline-eof",
    "-Wno-language-extension-token",
    "-Wno-extra-semi",
    "-Werror=max-tokens",
};

/* Open units share it, and unit_fork() takes it alone. */
static pthread_rwlock_t fork_lock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
/* clang_createIndex() registers LLVM's targets without a lock. */
static pthread_mutex_t index_lock = PTHREAD_MUTEX_INITIALIZER;

int unit_fork(void) {
    pthread_rwlock_wrlock(&fork_lock);
    int pid = fork();
    if (pid == 0)
        fork_lock = (pthread_rwlock_t)PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
    else
        pthread_rwlock_unlock(&fork_lock);
    return pid;
}

const char *take_string(Arena *arena, CXString string) {
    const char *text = clang_getCString(string), *copy = string_copy(arena, text ? text : "");
    clang_disposeString(string);
    return copy;
}

static uint64_t at_most(uint64_t value, uint64_t most) {
    return value < most ? value : most;
}

/* Each value is joined to its option, so that none can be taken for another option or a response file. */
static StringList command_line(Arena *arena, const Source *source, const Dialect *dialect) {
    enum { HEADER_TOKENS = 1000 }; /* Clang counts those of its own header too */
    StringList words = {0};
    for (size_t i = 0; i < COUNT_OF(fixed_arguments); i++) list_push(arena, &words, fixed_arguments[i]);
    list_push(arena, &words, dialect->standard);
    list_push(arena, &words, "-Xclang");
    list_push(arena, &words, dialect->extensions);
    if (source->single_precision_constants) list_push(arena, &words, "-cl-single-precision-constant");
    list_push(arena, &words,
              string_format(arena, "-fbracket-depth=%" PRIu64, at_most(source->limits.nesting, SHRT_MAX)));
    list_push(
        arena, &words,
        string_format(arena, "-fmax-tokens=%" PRIu64, at_most(source->limits.expansion, INT_MAX) + HEADER_TOKENS));
    for (size_t i = 0; i < source->include_folders.count; i++) {
        const char *folder = source->include_folders.at[i];
        list_push(arena, &words, string_format(arena, "-I%s%s", *folder == '/' ? "" : "./", folder));
    }
    for (size_t i = 0; i < source->defines.count; i++)
        list_push(arena, &words, string_format(arena, "-D%s", source->defines.at[i]));
    return words;
}

static Status validate_defines(const Source *source, Error *error) {
    static const char name_characters[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_";
    for (size_t i = 0; i < source->defines.count; i++) {
        const char *define = source->defines.at[i];
        size_t name = strspn(define, name_characters);
        if (name == 0 || !strchr("=(", define[name]) || strpbrk(define, "\r\n"))
            return fail(error, STATUS_INVALID, "%s: '-D%s' is not NAME or NAME=VALUE", source->path, define);
    }
    return STATUS_OK;
}

/* The line that a diagnostic points at, with a caret under the place. */
static void add_excerpt(Text *text, const Unit *unit, CXSourceLocation location) {
    enum { LONGEST_EXCERPT = 160 };
    CXFile file = NULL;
    unsigned column = 0, offset = 0;
    size_t size = 0;
    clang_getExpansionLocation(location, &file, NULL, &column, &offset);
    const char *contents = file ? clang_getFileContents(unit->translation, file, &size) : NULL;
    if (!contents || column == 0 || column > LONGEST_EXCERPT || offset >= size) return;
    const char *line = contents + offset - (column - 1);
    text_format(text, "\n    %.*s\n    ", (int)at_most(strcspn(line, "\r\n"), LONGEST_EXCERPT), line);
    for (unsigned i = 0; i + 1 < column; i++)
        if ((line[i] & 0xc0) != 0x80) text_add(text, line[i] == '\t' ? "\t" : " ");
    text_add(text, "^");
}

static Status add_error(Text *text, const Source *source, const Unit *unit, CXDiagnostic diagnostic) {
    Arena *arena = text->arena;
    const char *message = take_string(arena, clang_getDiagnosticSpelling(diagnostic));
    CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    CXFile file = NULL;
    unsigned line = 0, column = 0;
    clang_getExpansionLocation(location, &file, &line, &column, NULL);
    bool in_other_file = file && !clang_File_isEqual(file, unit->main_file);
    const char *path = in_other_file ? take_string(arena, clang_getFileName(file)) : source->path;
    if (text->size > 0) text_add(text, "\n");
    if (string_equal(take_string(arena, clang_getDiagnosticOption(diagnostic, NULL)), "-Wmax-tokens")) {
        text_format(text, "%s: with macros expanded it has more than %" PRIu64 " tokens; see --max-expansion",
                    source->path, source->limits.expansion);
        return STATUS_LIMIT;
    }
    if (string_starts_with(message, "bracket nesting level")) {
        text_format(text, "%s:%u: the code is nested more than %" PRIu64 " deep; see --max-nesting", path, line,
                    source->limits.nesting);
        return STATUS_LIMIT;
    }
    if (file)
        text_format(text, "%s:%u:%u: error: %s", path, line, column, message);
    else
        text_format(text, "%s: %s", path, message);
    add_excerpt(text, unit, location);
    return STATUS_INVALID;
}

static uint32_t main_file_line(const Unit *unit, CXSourceLocation location) {
    CXFile file = NULL;
    unsigned line = 0;
    clang_getExpansionLocation(location, &file, &line, NULL, NULL);
    for (size_t i = 0; i < unit->inclusions.count; i++)
        if (clang_File_isEqual(file, unit->inclusions.at[i].file)) return unit->inclusions.at[i].line;
    return line;
}

static bool is_overflow(Arena *arena, CXDiagnostic diagnostic) {
    return string_equal(take_string(arena, clang_getDiagnosticOption(diagnostic, NULL)), "-Winteger-overflow");
}

/* What makes a source that has no errors unsupported; NULL if this diagnostic does not. */
static const char *unsupported_by(Arena *arena, Unit *unit, CXDiagnostic diagnostic) {
    const char *message = take_string(arena, clang_getDiagnosticSpelling(diagnostic));
    unit->unsupported_line = main_file_line(unit, clang_getDiagnosticLocation(diagnostic));
    /* Overflow in code only counts if it is run. What libclang shows as no expression is an attribute's argument. */
    if (is_overflow(arena, diagnostic) &&
        !clang_isExpression(clang_getCursor(unit->translation, clang_getDiagnosticLocation(diagnostic)).kind)) {
        unit->fault = FAULT_CONSTANT_OVERFLOW;
        return "a constant expression overflows";
    }
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        if (!string_starts_with(message, faults[i].start)) continue;
        unit->fault = faults[i].fault;
        return faults[i].meaning;
    }
    return NULL;
}

static Status read_diagnostics(Arena *arena, const Source *source, Unit *unit, Error *error) {
    Text text = {.arena = arena};
    Status status = STATUS_OK;
    const char *unsupported = NULL;
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(unit->translation);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all) && status != STATUS_LIMIT; i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
        enum CXDiagnosticSeverity severity = clang_getDiagnosticSeverity(diagnostic);
        if (severity >= CXDiagnostic_Error)
            status = add_error(&text, source, unit, diagnostic);
        else if (!unsupported)
            unsupported = unsupported_by(arena, unit, diagnostic);
        unit->uses_extensions |= severity == CXDiagnostic_Warning && !is_overflow(arena, diagnostic);
        clang_disposeDiagnostic(diagnostic);
    }
    clang_disposeDiagnosticSet(all);
    if (status != STATUS_OK) return fail(error, status, "%s", text_string(&text));
    return unsupported ? fail(error, STATUS_UNSUPPORTED, "%s", unsupported) : STATUS_OK;
}

typedef struct {
    Arena *arena;
    Unit *unit;
} InclusionVisit;

static void note_inclusion(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    InclusionVisit *visit = data;
    for (unsigned i = 0; i < depth; i++) {
        CXFile from = NULL;
        unsigned line = 0;
        clang_getExpansionLocation(stack[i], &from, &line, NULL, NULL);
        if (!from || !clang_File_isEqual(from, visit->unit->main_file)) continue;
        list_push(visit->arena, &visit->unit->inclusions, (Inclusion){file, line});
        return;
    }
}

static Status read_inclusions(Arena *arena, const Source *source, Unit *unit, Error *error) {
    clang_getInclusions(unit->translation, note_inclusion, &(InclusionVisit){arena, unit});
    for (size_t i = 0; i < unit->inclusions.count; i++) {
        const Inclusion *inclusion = &unit->inclusions.at[i];
        const char *path = take_string(arena, clang_getFileName(inclusion->file));
        struct stat file;
        if (stat(path, &file) != 0) continue;
        if (!S_ISREG(file.st_mode))
            return fail(error, STATUS_INVALID, "%s:%u: the included %s is not a plain file", source->path,
                        inclusion->line, path);
        if ((uint64_t)file.st_size > source->limits.source_bytes)
            return fail(error, STATUS_LIMIT,
                        "%s:%u: the included %s has more than %" PRIu64 " bytes; see --max-source-bytes", source->path,
                        inclusion->line, path, source->limits.source_bytes);
    }
    return STATUS_OK;
}

static Status open_as(Arena *arena, const Source *source, const Dialect *dialect, Unit *unit, Error *error) {
    StringList words = command_line(arena, source, dialect);
    /* A name that starts with - or @ would be an option. */
    const char *path = string_format(arena, "%s%s", *source->path == '/' ? "" : "./", source->path);
    const char *prelude = string_format(arena, "%s%s", dialect->prelude,
                                        strstr(source->text, "intel_sub_group_") ? intel_sub_groups : "");
    struct CXUnsavedFile files[] = {{path, source->text, strlen(source->text)},
                                    {PRELUDE_PATH, prelude, strlen(prelude)}};
    pthread_rwlock_rdlock(&fork_lock);
    pthread_mutex_lock(&index_lock);
    unit->index = clang_createIndex(0, 0);
    pthread_mutex_unlock(&index_lock);
    enum CXErrorCode code = clang_parseTranslationUnit2(unit->index, path, words.at, (int)words.count, files,
                                                        COUNT_OF(files), CXTranslationUnit_None, &unit->translation);
    if (code == CXError_Crashed)
        return fail(error, STATUS_LIMIT, "%s: Clang could not finish reading it", source->path);
    if (code != CXError_Success)
        return fail(error, STATUS_SYSTEM, "%s: libclang failed with code %d", source->path, code);
    unit->main_file = clang_getFile(unit->translation, path);
    TRY(read_inclusions(arena, source, unit, error));
    return read_diagnostics(arena, source, unit, error);
}

Status unit_open(Arena *arena, const Source *source, Unit *unit, Error *error) {
    TRY(validate_defines(source, error));
    if (source->language < 200) return open_as(arena, source, &opencl_1_2, unit, error);
    const Dialect *whole = source->language == 200 ? &opencl_2_0 : &opencl_3_0;
    TRY(open_as(arena, source, whole, unit, error));
    unit_close(unit);
    Status status = open_as(arena, source, source->language == 200 ? &base_of_2_0 : &base_of_3_0, unit, error);
    if (status != STATUS_INVALID) return status;
    unit_close(unit);
    unit->needs_later_features = true;
    return open_as(arena, source, whole, unit, error);
}

void unit_close(Unit *unit) {
    if (!unit->index) return;
    clang_disposeTranslationUnit(unit->translation);
    clang_disposeIndex(unit->index);
    pthread_rwlock_unlock(&fork_lock);
    *unit = (Unit){0};
}

uint32_t unit_line(const Unit *unit, CXCursor cursor) {
    return main_file_line(unit, clang_getCursorLocation(cursor));
}
