/* repro.c: the case first, so that a reader meets the kernel, its data and its launches before the boilerplate. */
#include "fuzzer/report/repro.h"

#include "core/case/command.h"
#include "core/case/link.h"
#include "core/lang/print.h"
#include "fuzzer/report/elements.h"
#include "fuzzer/report/quote.h"
#include "fuzzer/report/writers.h"
#include "fuzzer/target/batch.h"

#include <string.h>

enum { ALARM_SECONDS = 30, RUNS_OF_A_RARE_FAULT = 200 };

/* clang-format off */
static const char includes[] =
    "#include <CL/cl.h>\n"
    "#include <math.h>\n"
    "#include <pwd.h>\n"
    "#include <signal.h>\n"
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "#include <string.h>\n"
    "#include <unistd.h>\n\n";

static const char freedom_type[] =
    "/* Bytes that may differ from the expected ones: padding, or a number that is only given a range. */\n"
    "enum { ANY, RANGE, RANGE_OR_NAN, INTEGER_RANGE };\n"
    "struct freedom { size_t offset, size; int kind; double low, high; };\n\n";

static const char common_helpers[] =
    "static cl_device_id device;\n"
    "static cl_context context;\n"
    "static cl_command_queue queue;\n"
    "static cl_int error;\n"
    "static int wrong;\n"
    "static int messages = STDOUT_FILENO;\n"
    "\n"
    "#define CHECK(call) check(call, #call, __LINE__)\n"
    "static void check(cl_int code, const char *what, int line) {\n"
    "    if (code == CL_SUCCESS) return;\n"
    "    dprintf(messages, \"FAIL: line %d: %s is %d\\n\", line, what, code);\n"
    "    exit(1);\n"
    "}\n"
    "\n"
    "static void on_alarm(int number) {\n"
    "    static const char message[] = \"FAIL: it hangs\\n\";\n"
    "    (void)number;\n"
    "    (void)!write(messages, message, sizeof message - 1);\n"
    "    _exit(1);\n"
    "}\n"
    "\n";

static const char *const optional_helpers[HELPER_COUNT] = {
    [HELPER_LAUNCH] =
    "static void launch(cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *global,\n"
    "                   const size_t *local) {\n"
    "    cl_event event;\n"
    "    cl_int status;\n"
    "    CHECK(clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, 0, NULL, &event));\n"
    "    CHECK(clFinish(queue));\n"
    "    CHECK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));\n"
    "    CHECK(status);\n"
    "}\n\n",
    [HELPER_BUFFER] =
    "static cl_mem buffer(cl_mem_flags access, size_t size, void *data) {\n"
    "    cl_mem mem = clCreateBuffer(context, access | CL_MEM_COPY_HOST_PTR, size, data, &error);\n"
    "    CHECK(error);\n"
    "    return mem;\n"
    "}\n\n",
    [HELPER_IMAGE] =
    "static cl_mem image(cl_mem_flags access, cl_channel_order order, cl_channel_type type, size_t width,\n"
    "                    size_t height, void *data) {\n"
    "    cl_image_format format = {order, type};\n"
    "    cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = width, .image_height = height};\n"
    "    cl_mem mem = clCreateImage(context, access | CL_MEM_COPY_HOST_PTR, &format, &shape, data, &error);\n"
    "    CHECK(error);\n"
    "    return mem;\n"
    "}\n\n",
    [HELPER_SAMPLER] =
    "static cl_sampler sampler(cl_bool normalized, cl_addressing_mode addressing, cl_filter_mode filter) {\n"
    "    cl_sampler made = clCreateSampler(context, normalized, addressing, filter, &error);\n"
    "    CHECK(error);\n"
    "    return made;\n"
    "}\n\n",
    [HELPER_REPEAT] =
    "static void repeat(void *table, size_t period, size_t size) {\n"
    "    for (size_t i = period; i < size; i++) ((char *)table)[i] = ((char *)table)[i - period];\n"
    "}\n\n",
    [HELPER_ALLOW] =
    "/* Puts the expected bytes in place of others that are just as right. */\n"
    "static void allow(struct freedom may, void *got, const void *want) {\n"
    "    char *at = (char *)got + may.offset;\n"
    "    union { cl_ulong bits; double wide; float narrow; cl_ushort half; } as = {0};\n"
    "    if (may.kind != ANY) memcpy(&as, at, may.size);\n"
    "    double value = may.size == sizeof(float) ? as.narrow : as.wide;\n"
    "    if (may.size == sizeof as.half) {\n"
    "        int exponent = as.half >> 10 & 31, fraction = as.half & 1023;\n"
    "        value = exponent ? (1024 + fraction) * 0x1p-25 * (1u << exponent) : fraction * 0x1p-24;\n"
    "        value = exponent == 31 ? (fraction ? NAN : INFINITY) : value;\n"
    "        value = as.half >> 15 ? -value : value;\n"
    "    }\n"
    "    if (may.kind == INTEGER_RANGE) /* its distance from the low end, in its own width */\n"
    "        value = may.low + (double)((as.bits - (cl_ulong)(cl_long)may.low) & CL_ULONG_MAX >> (64 - 8 * may.size));\n"
    "    if (may.kind == ANY || (isnan(value) ? may.kind == RANGE_OR_NAN : may.low <= value && value <= may.high))\n"
    "        memcpy(at, (const char *)want + may.offset, may.size);\n"
    "}\n\n",
    [HELPER_COMPARE] =
    "#define COMPARE(name, got, want, type, format) \\\n"
    "    for (size_t i = 0; i < sizeof got / sizeof *got; i++) \\\n"
    "        if (memcmp(&got[i], &want[i], sizeof *got) && wrong++ < 16) \\\n"
    "            printf(name \"[%zu] is \" format \", expected \" format \"\\n\", i, (type)got[i], (type)want[i])\n\n",
};

static const char main_start[] =
    "int main(int argc, char **argv) {\n"
    "    setvbuf(stdout, NULL, _IOLBF, 0);\n"
    "    apply_settings(argv);\n"
    "    signal(SIGALRM, on_alarm);\n";

static const char main_open[] =
    "\n"
    "    device = choose_device(argc > 1 ? argv[1] : NULL);\n"
    "    context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);\n"
    "    CHECK(error);\n"
    "    queue = clCreateCommandQueue(context, device, 0, &error);\n"
    "    CHECK(error);\n";

static const char main_end[] =
    "    puts(wrong ? \"FAIL: wrong result\" : \"PASS\");\n"
    "    return wrong ? 1 : 0;\n"
    "}\n";
/* clang-format on */

static const char *c_string(Arena *arena, const char *text) {
    return quote_c_string(arena, text ? text : "", text ? strlen(text) : 0);
}

static void write_source(Text *out, const char *source) {
    for (const char *line = source; *line;) {
        size_t size = strcspn(line, "\n");
        size += line[size] == '\n';
        text_format(out, "\n    %s", quote_c_string(out->arena, line, size));
        line += size;
    }
}

static void write_case(Text *out, const Facts *facts) {
    Arena *arena = out->arena;
    text_format(out,
                "/* %s\n *\n *   cc repro.c -lOpenCL -o repro && ./repro [part of another device's description]\n"
                " *\n * Exits with 0 if the result is right, 1 if it is not, and 2 if the driver is absent. */\n",
                quote_c_comment(arena, facts_title(arena, facts)));
    bool is_recent = facts->target->settings.route == ROUTE_SPIRV ||
                     facts->check.needs.host_abilities & (CAN_SHARE_MEMORY | CAN_OPENCL_2_1);
    text_format(out, "#define _GNU_SOURCE\n#define CL_TARGET_OPENCL_VERSION %s\n%s",
                is_recent ? "210\n#define CL_USE_DEPRECATED_OPENCL_1_2_APIS" : "120", includes);
    if (!batch_needs_build(facts->c)) return;
    if (case_is_linked(facts->c)) {
        StringList files = program_files(arena, facts->c->program);
        text_add(out, "static const char *files[] = {");
        for (size_t i = 0; i < files.count; i++) {
            write_source(out, files.at[i]);
            text_add(out, ",\n");
        }
        text_add(out, "}");
    } else {
        text_add(out, "static const char *source =");
        write_source(out, facts->kernel);
    }
    text_format(out, ";\nstatic const char *options = %s;\n\n", c_string(arena, facts_build_options(arena, facts)));
}

static const char *sampler_call(Arena *arena, unsigned flags) {
    static const char *const addressing[] = {"NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"};
    return string_format(arena, "sampler(CL_%s, CL_ADDRESS_%s, CL_FILTER_%s)",
                         flags & SAMPLER_NORMALIZED ? "TRUE" : "FALSE", addressing[(flags & SAMPLER_ADDRESS_MASK) / 2],
                         flags & SAMPLER_LINEAR ? "LINEAR" : "NEAREST");
}

const char *repro_value(Arena *arena, Elements elements, size_t size) {
    if (elements.scalar == SCALAR_HALF || elements_have_odd_nan(elements))
        elements.scalar = scalar_integer(scalar_size(elements.scalar), false);
    StringList numbers = {0};
    for (size_t i = 0; i < elements.count; i++)
        list_push(arena, &numbers, repro_number(arena, elements.scalar, elements_at(elements, i)));
    Text out = {.arena = arena};
    text_format(&out, "(cl_%s[%zu]){", scalar_name(elements.scalar), size / scalar_size(elements.scalar));
    elements_wrap(&out, numbers, ", ", ",\n        ");
    text_add(&out, "}");
    return text_string(&out);
}

static void write_value(Text *out, Elements elements, size_t size) {
    text_format(out, "%zu, %s", size, repro_value(out->arena, elements, size));
}

static void write_argument(Repro *repro, const char *kernel, size_t index, const Argument *argument) {
    Text *out = &repro->body;
    text_format(out, "    CHECK(clSetKernelArg(%s, %zu, ", kernel, index);
    switch (argument->kind) {
    case ARGUMENT_BUFFER:
        text_format(out, "sizeof(cl_mem), &mem_%s", repro->facts->c->buffers.at[argument->buffer].name);
        break;
    case ARGUMENT_NULL: text_add(out, "sizeof(cl_mem), NULL"); break;
    case ARGUMENT_LOCAL: text_format(out, "%zu, NULL", argument->size); break;
    case ARGUMENT_BYTES:
        write_value(out, (Elements){SCALAR_UCHAR, argument->bytes, argument->size}, argument->size);
        break;
    case ARGUMENT_VALUE:
        write_value(out, (Elements){argument->type->scalar, argument->bytes, argument->type->lanes}, argument->size);
        break;
    case ARGUMENT_SAMPLER:
        text_format(out, "sizeof(cl_sampler), (cl_sampler[]){%s}", sampler_call(out->arena, argument->sampler));
        repro->uses[HELPER_SAMPLER] = true;
        break;
    }
    text_add(out, "));\n");
}

static const char *extent_text(Arena *arena, const size_t *extent, unsigned dimensions) {
    Text text = {.arena = arena};
    for (unsigned d = 0; d < dimensions; d++) text_format(&text, "%s%zu", d ? ", " : "", extent[d]);
    return string_format(arena, "(size_t[]){%s}", text_string(&text));
}

/* One cl_kernel serves all launches of a kernel, as in cldiverge's worker: some faults lie in what it remembers. */
static void write_launch(Repro *repro, size_t index) {
    Text *out = &repro->body;
    Arena *arena = out->arena;
    const Launch *launches = repro->facts->c->launches.at, *launch = &launches[index];
    size_t first = 0;
    while (!string_equal(launches[first].kernel, launch->kernel)) first++;
    const char *kernel = first ? string_format(arena, "kernel%zu", first + 1) : "kernel";
    text_add(out, "\n");
    if (first == index)
        text_format(out, "    cl_kernel %s = clCreateKernel(program, %s, &error);\n    CHECK(error);\n", kernel,
                    c_string(arena, launch->kernel));
    if (repro->facts->target->compile_only) {
        if (first == index) text_format(out, "    clReleaseKernel(%s);\n", kernel);
        return;
    }
    repro->uses[HELPER_LAUNCH] = true;
    for (size_t i = 0; i < launch->arguments.count; i++) write_argument(repro, kernel, i, &launch->arguments.at[i]);
    bool has_offset = launch->offset[0] || launch->offset[1] || launch->offset[2];
    text_format(out, "    launch(%s, %u, %s, %s, %s);\n", kernel, launch->dimensions,
                has_offset ? extent_text(arena, launch->offset, launch->dimensions) : "NULL",
                extent_text(arena, launch->global, launch->dimensions),
                launch->driver_picks_local ? "NULL" : extent_text(arena, launch->local, launch->dimensions));
}

static bool checks_printed(const Facts *facts) {
    return facts->c->program->prints && !facts->target->compile_only;
}

static void write_run(Repro *repro) {
    const Case *c = repro->facts->c;
    text_add(&repro->body, "static void run(cl_program program) {\n");
    size_t buffers = repro->facts->target->compile_only ? 0 : c->buffers.count;
    for (size_t i = 0; i < buffers; i++) repro_create_buffer(repro, i);
    if (checks_printed(repro->facts)) text_add(&repro->body, "    catch_printed();\n");
    for (size_t i = 0; i < c->launches.count; i++) write_launch(repro, i);
    if (checks_printed(repro->facts)) text_add(&repro->body, "    check_printed();\n");
    text_add(&repro->body, "\n");
    for (size_t i = 0; i < buffers; i++)
        if (facts_is_output(repro->facts, i)) repro_check_buffer(repro, i);
    for (size_t i = 0; i < buffers; i++)
        text_format(&repro->body, "    clReleaseMemObject(mem_%s);\n", c->buffers.at[i].name);
    text_add(&repro->body, "}\n\n");
}

static void write_run_of_commands(Repro *repro) {
    const Case *c = repro->facts->c;
    text_format(&repro->body, "static void run(%s) {\n", c->launches.count ? "cl_program program" : "void");
    for (size_t i = 0; i < c->buffers.count; i++) repro_declare_buffer(repro, i);
    if (checks_printed(repro->facts)) text_add(&repro->body, "    catch_printed();\n");
    repro_write_calls(repro);
    if (checks_printed(repro->facts)) text_add(&repro->body, "    check_printed();\n");
    for (size_t i = 0; i < c->buffers.count; i++)
        if (!commands_release_buffer(c, i)) repro_compare_buffer(repro, i);
    text_add(&repro->body, "}\n\n");
}

static bool runs_commands(const Facts *facts) {
    return facts->c->commands.count > 0 && !facts->target->compile_only;
}

static void write_main(Text *out, const Repro *repro) {
    /* An interpreting driver needs about a second for this many of the checker's steps. */
    const uint64_t steps_a_second = 1000000;
    const Facts *facts = repro->facts;
    unsigned seconds = ALARM_SECONDS + (unsigned)(facts->check.steps / steps_a_second);
    text_format(out, "%s    alarm(%u);\n", main_start, seconds);
    text_format(out, "%s%s", text_string(&repro->fills), main_open);
    bool has_program = facts->c->launches.count > 0 || !runs_commands(facts);
    if (batch_needs_build(facts->c))
        text_format(out, "    puts(\"building\");\n    %sbuild();\n", has_program ? "cl_program program = " : "");
    const char *program = !has_program ? "" : facts->c->program->has_state ? "i ? build() : program" : "program";
    /* Commands run on a driver's own threads, so even a failure that never missed may depend on timing. */
    if (facts->finding.failures > 0 && (facts->finding.failures < facts->finding.runs || runs_commands(facts))) {
        text_format(out,
                    "    /* It failed in %u of %u runs. */\n    for (int i = 0; i < %d && !wrong; i++) {\n"
                    "        alarm(%u);\n        run(%s);\n    }\n",
                    facts->finding.failures, facts->finding.runs, RUNS_OF_A_RARE_FAULT, seconds, program);
    } else {
        text_format(out, "    run(%s);\n", has_program ? "program" : "");
    }
    text_add(out, main_end);
}

const char *repro_program(Arena *arena, const Facts *facts) {
    Repro repro = {.facts = facts,
                   .tables = {.arena = arena},
                   .fills = {.arena = arena},
                   .helpers = {.arena = arena},
                   .body = {.arena = arena}};
    (runs_commands(facts) ? write_run_of_commands : write_run)(&repro);

    Text out = {.arena = arena};
    write_case(&out, facts);
    if (repro.uses[HELPER_ALLOW]) text_add(&out, freedom_type);
    text_add(&out, text_string(&repro.tables));
    text_format(&out, "\n%s", common_helpers);
    repro_write_host(&out, facts);
    for (Helper helper = 0; helper < HELPER_COUNT; helper++)
        if (repro.uses[helper]) text_add(&out, optional_helpers[helper]);
    if (checks_printed(facts)) repro_write_printed(&out, &facts->check.printed);
    text_add(&out, text_string(&repro.helpers));
    text_add(&out, text_string(&repro.body));
    write_main(&out, &repro);
    return text_string(&out);
}
