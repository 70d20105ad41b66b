/* An ordinary OpenCL program for capture_test.c. Its argument names what it does. */
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ITEMS = 64, BYTES = ITEMS * sizeof(cl_int) };

static const char *source =
    "kernel void add(global int *out, global const int *in, local int *unused, int n) {\n"
    "    out[get_global_id(0)] = in[get_global_id(0)] + n * SCALE;\n"
    "}\n"
    "//@ run is only a comment here\n"
    "kernel void shift(global int *a) {\n"
    "    size_t i = get_global_id(0);\n"
    "    if (i > 0) a[i] += a[i - 1];\n"
    "}\n"
    "kernel void pick(global float4 *out, global int *none, read_only image2d_t in, sampler_t sampler) {\n"
    "    *out = read_imagef(in, sampler, (int2)(1, 1));\n"
    "}";

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_int numbers[ITEMS];

static void must(cl_int status) {
    if (status == CL_SUCCESS) return;
    (void)fprintf(stderr, "OpenCL error %d\n", status);
    exit(1);
}

static void start(void) {
    cl_platform_id platform = NULL;
    must(clGetPlatformIDs(1, &platform, NULL));
    must(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    for (int i = 0; i < ITEMS; i++) numbers[i] = i;
}

static cl_mem buffer(cl_mem_flags flags) {
    return clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, BYTES, numbers, NULL);
}

static void set_memory(cl_kernel kernel, cl_uint index, cl_mem memory) {
    must(clSetKernelArg(kernel, index, sizeof(cl_mem), (const void *)&memory));
}

static void launch(cl_kernel kernel, size_t items) {
    must(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
    must(clReleaseKernel(kernel));
}

static void add(cl_mem out, cl_mem in, cl_int n, size_t items) {
    cl_kernel kernel = clCreateKernel(program, "add", NULL);
    set_memory(kernel, 0, out);
    set_memory(kernel, 1, in);
    must(clSetKernelArg(kernel, 2, sizeof(cl_mem), NULL));
    must(clSetKernelArg(kernel, 3, sizeof n, &n));
    launch(kernel, items);
}

static void add_and_print(void) {
    cl_mem out = buffer(CL_MEM_WRITE_ONLY), in = buffer(CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS);
    for (int i = 0; i < 5; i++) add(out, in, 100, ITEMS);
    must(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, BYTES, numbers, 0, NULL, NULL));
    printf("last: %d\n", numbers[ITEMS - 1]);
}

static void race(void) {
    cl_kernel kernel = clCreateKernel(program, "shift", NULL);
    set_memory(kernel, 0, buffer(CL_MEM_READ_WRITE));
    launch(kernel, ITEMS);
}

static void vary(void) {
    cl_mem both = buffer(CL_MEM_READ_WRITE);
    for (int n = 0; n < 5; n++) add(both, both, n, ITEMS);
}

static void launch_behind_user_event(void) {
    const cl_int seven = 7;
    cl_mem in = buffer(CL_MEM_READ_WRITE);
    cl_event go = clCreateUserEvent(context, NULL);
    must(clEnqueueFillBuffer(queue, in, &seven, sizeof seven, 0, BYTES, 1, &go, NULL));
    add(buffer(CL_MEM_READ_WRITE), in, 1, ITEMS);
    must(clSetUserEventStatus(go, CL_COMPLETE));
}

static void use_sub_buffers(void) {
    cl_mem whole = buffer(CL_MEM_READ_WRITE), halves[2];
    for (size_t i = 0; i < 2; i++)
        halves[i] = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                      &(cl_buffer_region){i * BYTES / 2, BYTES / 2}, NULL);
    add(halves[0], halves[1], 1, ITEMS / 2);
    add(whole, halves[1], 2, ITEMS / 2);
}

static void use_image(void) {
    cl_float texels[] = {1, 2, 3, 4};
    cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 2, .image_height = 2};
    cl_sampler sampler = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, NULL);
    cl_kernel kernel = clCreateKernel(program, "pick", NULL);
    set_memory(kernel, 0, buffer(CL_MEM_READ_WRITE));
    set_memory(kernel, 1, NULL);
    set_memory(kernel, 2,
               clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &(cl_image_format){CL_R, CL_FLOAT},
                             &shape, texels, NULL));
    must(clSetKernelArg(kernel, 3, sizeof(cl_sampler), (const void *)&sampler));
    launch(kernel, 1);
}

static void crash_in_launch(void) {
    add(NULL, buffer(CL_MEM_READ_WRITE), 1, ITEMS);
}

static void die(cl_program built, void *unused) {
    (void)built;
    (void)unused;
    abort();
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } modes[] = {{"add", add_and_print},
                 {"race", race},
                 {"vary", vary},
                 {"fork", add_and_print},
                 {"event", launch_behind_user_event},
                 {"sub", use_sub_buffers},
                 {"image", use_image},
                 {"crash", crash_in_launch}};
    const char *mode = argc > 1 ? argv[1] : "";
    if (strcmp(mode, "fork") == 0 && fork() > 0) wait(NULL);
    start();
    must(clBuildProgram(program, 0, NULL, "-D SCALE=2 -cl-std=CL1.1", strcmp(mode, "build") == 0 ? die : NULL, NULL));
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++)
        if (strcmp(mode, modes[i].name) == 0) modes[i].run();
    must(clFinish(queue));
    return 7;
}
