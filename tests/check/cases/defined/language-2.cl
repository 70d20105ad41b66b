// defined: the macros are those of the version named
//@ options -cl-std=CL2.0
//@ buffer out int[4]
//@ run k(out) global 1 local 1
//@ expect out = 202 0 0 0
kernel void k(global int *out) {
    int x = __OPENCL_C_VERSION__, *p = &x;
    out[0] = *p + (int)2.5;
}
