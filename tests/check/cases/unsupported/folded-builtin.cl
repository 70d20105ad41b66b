// unsupported: unsupported
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    out[0] = __builtin_constant_p(out[1]); // here
}
