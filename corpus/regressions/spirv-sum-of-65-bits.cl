// clang-spirv 23.1: crash: the closed form of a loop's sum needs an integer type that SPIR-V lacks.
//@ case 1
//@ buffer out long[1]
//@ run k(int(0), out) global 1 local 1
//@ expect out = 1
__kernel void k(int a, __global long *out) {
    long b = 1;
    for (size_t i = 0; i < a; i++)
        b = b + i;
    out[0] = b;
}
