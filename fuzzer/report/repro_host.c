/* The parts of repro.c that depend on the target: its settings, finding its device, and its route to a program. */
#include "core/case/link.h"
#include "fuzzer/report/elements.h"
#include "fuzzer/report/paths.h"
#include "fuzzer/report/quote.h"
#include "fuzzer/report/repro.h"
#include "fuzzer/target/batch.h"

#include <string.h>

/* clang-format off */
static const char settings_helpers[] =
    "static const char *from_home(const char *text) {\n"
    "    static char whole[8192];\n"
    "    const struct passwd *user = getpwuid(getuid());\n"
    "    const char *home = getenv(\"HOME\") ? getenv(\"HOME\") : user ? user->pw_dir : NULL;\n"
    "    size_t size = 0;\n"
    "    for (; *text && size < sizeof whole / 2; text++) {\n"
    "        if (home && text[0] == '~' && text[1] == '/') size += snprintf(whole + size, sizeof whole / 2, \"%s\", home);\n"
    "        else whole[size++] = *text;\n"
    "    }\n"
    "    whole[size < sizeof whole ? size : sizeof whole - 1] = 0;\n"
    "    return whole;\n"
    "}\n"
    "\n"
    "/* A value that you have set yourself wins. Returns whether the variable is new. */\n"
    "static int set(const char *name, const char *value) {\n"
    "    const char *own = getenv(name);\n"
    "    if (own && strcmp(own, from_home(value))) printf(\"note: %s is %s, and was %s in the report\\n\", name, own, value);\n"
    "    return !own && setenv(name, from_home(value), 1) == 0;\n"
    "}\n"
    "\n";

static const char choose_device[] =
    "/* The reported driver's device; or with `wanted`, the likest one that has this in its description. */\n"
    "static cl_device_id choose_device(const char *wanted) {\n"
    "    cl_platform_id platforms[32];\n"
    "    cl_device_id devices[32], best = NULL;\n"
    "    cl_uint platform_count = 0, count;\n"
    "    char chosen[1100] = \"\";\n"
    "    int best_score = -1;\n"
    "    clGetPlatformIDs(32, platforms, &platform_count);\n"
    "    for (cl_uint p = 0; p < platform_count && p < 32; p++) {\n"
    "        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 32, devices, &count) != CL_SUCCESS) continue;\n"
    "        for (cl_uint d = 0; d < count && d < 32; d++) {\n"
    "            char platform[256] = \"\", version[256] = \"\", name[256] = \"\", driver[256] = \"\", text[1100];\n"
    "            clGetPlatformInfo(platforms[p], CL_PLATFORM_VERSION, sizeof version, version, NULL);\n"
    "            clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, sizeof platform, platform, NULL);\n"
    "            clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL);\n"
    "            clGetDeviceInfo(devices[d], CL_DRIVER_VERSION, sizeof driver, driver, NULL);\n"
    "            snprintf(text, sizeof text, \"%s (%s), %s, driver %s\", platform, version, name, driver);\n"
    "            int is_reported = !strcmp(platform, reported_platform) && !strcmp(driver, reported_driver);\n"
    "            int score = 2 * is_reported + !strcmp(name, reported_device);\n"
    "            if (wanted ? !strcasestr(text, wanted) : !is_reported) score = -1;\n"
    "            if (score < 0) printf(\"not chosen: %s\\n\", text);\n"
    "            if (score <= best_score) continue;\n"
    "            best = devices[d];\n"
    "            best_score = score;\n"
    "            strcpy(chosen, text);\n"
    "        }\n"
    "    }\n"
    "    if (best) printf(\"device: %s\\n\", chosen);\n"
    "    else if (wanted) printf(\"cannot test: no device has \\\"%s\\\" in its description\\n\", wanted);\n"
    "    else printf(\"cannot test: the reported driver is absent: %s, driver %s\\n\"\n"
    "                \"To test another, give part of its description as the argument.\\n\",\n"
    "                reported_platform, reported_driver);\n"
    "    if (!best) exit(2);\n"
    "    return best;\n"
    "}\n"
    "\n";

static const char build_start[] =
    "static void check_build(cl_int code, cl_program program) {\n"
    "    static char text[65536];\n"
    "    if (code == CL_SUCCESS) return;\n"
    "    if (program) clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text - 1, text, NULL);\n"
    "    printf(\"%s\\nFAIL: the program does not build: error %d\\n\", text, code);\n"
    "    exit(1);\n"
    "}\n"
    "\n"
    "static cl_program build(void) {\n";

#define FROM_SOURCE \
    "    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &error);\n" \
    "    CHECK(error);\n"
#define BUILD "    check_build(clBuildProgram(program, 1, &device, options, NULL, NULL), program);\n"

static const char link_files[] =
    "    enum { COUNT = sizeof files / sizeof *files };\n"
    "    cl_program objects[COUNT];\n"
    "    for (int i = 0; i < COUNT; i++) {\n"
    "        objects[i] = clCreateProgramWithSource(context, 1, &files[i], NULL, &error);\n"
    "        CHECK(error);\n"
    "        check_build(clCompileProgram(objects[i], 1, &device, options, 0, NULL, NULL, NULL, NULL), objects[i]);\n"
    "    }\n"
    "    cl_program program = clLinkProgram(context, 1, &device, \"\", COUNT, objects, NULL, NULL, &error);\n"
    "    check_build(error, program);\n";

static const char *const routes[] = {
    [ROUTE_SOURCE] = FROM_SOURCE BUILD,
    [ROUTE_LINK] = FROM_SOURCE
    "    check_build(clCompileProgram(program, 1, &device, options, 0, NULL, NULL, NULL, NULL), program);\n"
    "    program = clLinkProgram(context, 1, &device, \"\", 1, &program, NULL, NULL, &error);\n"
    "    check_build(error, program);\n",
    [ROUTE_BINARY] = FROM_SOURCE BUILD
    "    size_t size = 0;\n"
    "    CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));\n"
    "    const unsigned char *binary = calloc(size + 1, 1);\n"
    "    CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));\n"
    "    clReleaseProgram(program);\n"
    "    program = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &error);\n"
    "    CHECK(error);\n" BUILD,
    [ROUTE_SPIRV] =
    "    (void)source;\n"
    "    cl_program program = clCreateProgramWithIL(context, module, sizeof module, &error);\n"
    "    CHECK(error);\n" BUILD,
};
/* clang-format on */

static const char *c_string(Arena *arena, const char *text) {
    return quote_c_string(arena, text, strlen(text));
}

static void write_module(Text *out, Bytes module) {
    Elements words = {SCALAR_UINT, module.at, module.size / sizeof(uint32_t)};
    StringList numbers = {0};
    for (size_t i = 0; i < words.count; i++)
        list_push(out->arena, &numbers, string_format(out->arena, "0x%x", (unsigned)elements_at(words, i)));
    text_add(out,
             "/* The source as SPIR-V, which is what the driver gets. */\nstatic const cl_uint module[] = {\n    ");
    elements_wrap(out, numbers, ", ", ",\n    ");
    text_add(out, "};\n\n");
}

/* Its own, then what keeps a cached binary from outliving the fix, then what lets the report's other devices appear. */
static StringList variables_of(Arena *arena, const Facts *facts) {
    StringList all = {0}, names = {0}, first = {0};
    list_copy(arena, &all, &facts->target->environment);
    for (size_t i = 0; i <= facts->opinions.count; i++) {
        StringList more =
            driver_list(i ? facts->opinions.at[i - 1].target->driver->needs : facts->target->driver->caches_off);
        for (size_t n = 0; n < more.count; n++) list_push(arena, &all, more.at[n]);
    }
    for (size_t i = 0; i < all.count; i++) {
        const char *name = string_slice(arena, all.at[i], strcspn(all.at[i], "="));
        if (strings_contain(names, name)) continue;
        list_push(arena, &names, name);
        list_push(arena, &first, all.at[i]);
    }
    return first;
}

/* The loader knows only the drivers that are registered with it, and the reported one often is not. */
static void write_location(Text *out, const Target *target) {
    const char *place = target->launcher ? target->launcher : target->icd;
    text_format(out,
                "    /* Where the driver was found, unless you choose one. */\n"
                "    const char *place = from_home(%s);\n"
                "    if (!argv[1] && !getenv(\"OCL_ICD_VENDORS\") && access(place, F_OK) == 0)\n        %s;\n",
                c_string(out->arena, paths_from_home(out->arena, place)),
                target->launcher ? "execl(place, place, argv[0], (char *)NULL)"
                                 : "setenv(\"OCL_ICD_VENDORS\", place, 1)");
}

static void write_settings(Text *out, const Facts *facts) {
    Arena *arena = out->arena;
    text_format(out, "%sstatic void apply_settings(char **argv) {\n", settings_helpers);
    write_location(out, facts->target);
    StringList variables = variables_of(arena, facts);
    if (variables.count == 0) text_add(out, "    (void)set;\n");
    for (size_t i = 0; i < variables.count; i++) {
        const char *variable = variables.at[i], *value = strchr(variable, '=') + 1;
        const char *call = string_format(arena, "set(%s, %s)", quote_c_string(arena, variable, strcspn(variable, "=")),
                                         c_string(arena, paths_from_home(arena, value)));
        if (string_starts_with(variable, "LD_"))
            text_format(out, "    if (%s) execv(\"/proc/self/exe\", argv); /* it is read at the start */\n", call);
        else
            text_format(out, "    %s;\n", call);
    }
    text_add(out, "}\n\n");
}

void repro_write_host(Text *out, const Facts *facts) {
    const Target *target = facts->target;
    text_format(out, "static const char *reported_platform = %s;\n", c_string(out->arena, target->platform));
    text_format(out, "static const char *reported_device = %s;\n", c_string(out->arena, target->device_name));
    text_format(out, "static const char *reported_driver = %s;\n\n", c_string(out->arena, target->driver_version));
    write_settings(out, facts);
    text_add(out, choose_device);
    if (!batch_needs_build(facts->c)) return;
    /* There is no module if the case could not be run again. */
    Route route = target->settings.route == ROUTE_SPIRV && !facts->outcome.sent.module.size ? ROUTE_SOURCE
                                                                                            : target->settings.route;
    if (route == ROUTE_SPIRV) write_module(out, facts->outcome.sent.module);
    text_format(out, "%s%s    return program;\n}\n\n", build_start,
                case_is_linked(facts->c) ? link_files : routes[route]);
}
