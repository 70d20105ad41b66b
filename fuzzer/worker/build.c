/* Makes the server's program by one of the routes. */
#include "fuzzer/worker/server.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LOG = 1 << 15 };

typedef cl_program CreateWithIl(cl_context context, const void *module, size_t size, cl_int *code);

/* A build so far. Each step returns whether it succeeded. */
typedef struct {
    Server *server;
    const WireBuild *request;
    cl_program program;
    const char *call; /* the last one, and its result: */
    cl_int code;
} Build;

static char *build_log(const Server *server, cl_program program) {
    size_t size = 0;
    if (clGetProgramBuildInfo(program, server->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) != CL_SUCCESS ||
        size > server->memory_limit)
        size = 0;
    char *log = server_allocate(size + 1, 1);
    if (size) clGetProgramBuildInfo(program, server->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    if (strlen(log) <= LONGEST_LOG) return log;
    /* Warnings must not crowd out the error. */
    const char *start = strstr(log, "error");
    while (start && start > log && start[-1] != '\n') start--;
    if (start) memmove(log, start, strlen(start) + 1);
    log[LONGEST_LOG] = 0;
    return log;
}

static bool called(Build *build, const char *call, cl_int code) {
    build->call = call;
    build->code = code;
    return code == CL_SUCCESS;
}

/* A failed link may still give a program, which holds the log. */
static bool replace_program(Build *build, const char *call, cl_program program, cl_int code) {
    if (program && build->program) clReleaseProgram(build->program);
    if (program) build->program = program;
    return called(build, call, code);
}

static bool create_from_source(Build *build, const char *source) {
    cl_int code;
    cl_program program = clCreateProgramWithSource(build->server->context, 1, &source, NULL, &code);
    return replace_program(build, "clCreateProgramWithSource", program, code);
}

static bool build_program(Build *build, const char *call) {
    const cl_device_id *device = &build->server->device;
    return called(build, call, clBuildProgram(build->program, 1, device, build->request->options, NULL, NULL));
}

static bool compile(Build *build, const char *source) {
    if (!create_from_source(build, source)) return false;
    const char *options = build->request->options;
    return called(build, "clCompileProgram",
                  clCompileProgram(build->program, 1, &build->server->device, options, 0, NULL, NULL, NULL, NULL));
}

static bool compile_and_link(Build *build) {
    const Server *server = build->server;
    WireTexts others = build->request->other_files;
    cl_program *objects = (cl_program *)server_allocate(others.count + 1, sizeof(cl_program));
    cl_uint count = 0;
    for (; count <= others.count && compile(build, count ? others.at[count - 1] : build->request->source); count++) {
        objects[count] = build->program;
        build->program = NULL;
    }
    if (count > others.count) {
        cl_int code;
        cl_program linked = clLinkProgram(server->context, 1, &server->device, "", count, objects, NULL, NULL, &code);
        replace_program(build, "clLinkProgram", linked, code);
    }
    while (count > 0) clReleaseProgram(objects[--count]);
    free((void *)objects);
    return build->code == CL_SUCCESS;
}

static bool reload_as_binary(Build *build) {
    const Server *server = build->server;
    size_t size = 0;
    cl_int code = clGetProgramInfo(build->program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    if (!called(build, "clGetProgramInfo for the binary's size", code)) return false;
    unsigned char *binary = server_allocate(size, 1);
    code = clGetProgramInfo(build->program, CL_PROGRAM_BINARIES, sizeof binary, (void *)&binary, NULL);
    if (called(build, "clGetProgramInfo for the binary", code)) {
        /* First, so that the driver cannot fall back on what it kept of the source. */
        clReleaseProgram(build->program);
        build->program = clCreateProgramWithBinary(server->context, 1, &server->device, &size,
                                                   (const unsigned char **)&binary, NULL, &code);
        called(build, "clCreateProgramWithBinary", code);
    }
    free(binary);
    return code == CL_SUCCESS && build_program(build, "clBuildProgram of the binary");
}

/* The worker must link against loaders of OpenCL 1.2, which lack the call. */
static bool create_from_module(Build *build) {
    const Server *server = build->server;
    CreateWithIl *create =
        (CreateWithIl *)clGetExtensionFunctionAddressForPlatform(server->platform, "clCreateProgramWithILKHR");
    if (!create) create = (CreateWithIl *)dlsym(RTLD_DEFAULT, "clCreateProgramWithIL");
    if (!create) reply_broken("neither the driver nor the ICD loader has clCreateProgramWithIL");
    /* A module lies anywhere in its frame, and drivers read it as words. */
    Blob module = build->request->module;
    void *aligned = memcpy(server_allocate(module.size, 1), module.at, module.size);
    cl_int code;
    cl_program program = create(server->context, aligned, module.size, &code);
    free(aligned);
    return replace_program(build, "clCreateProgramWithIL", program, code);
}

static bool follow_route(Build *build) {
    Route route = (Route)build->request->route;
    if (route == ROUTE_LINK || build->request->other_files.count) return compile_and_link(build);
    if (!(route == ROUTE_SPIRV ? create_from_module(build) : create_from_source(build, build->request->source)))
        return false;
    return build_program(build, "clBuildProgram") && (route != ROUTE_BINARY || reload_as_binary(build));
}

void serve_build(Server *server, const WireBuild *request) {
    Build build = {.server = server, .request = request};
    bool built = follow_route(&build);
    server->program = build.program;
    char *log = build.program ? build_log(server, build.program) : NULL;
    if (built)
        reply_done(server, log, NULL, 0);
    else
        reply_failed(build.call, build.code, log);
    free(log);
}
