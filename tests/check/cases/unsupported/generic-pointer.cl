// unsupported: unsupported
//@ options -cl-std=CL2.0
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    int *p = out; // here
    *p = 1;
}
