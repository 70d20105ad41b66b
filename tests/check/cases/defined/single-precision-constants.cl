// defined: the option makes 0.1 a float
//@ options -cl-single-precision-constant
//@ buffer out int[4]
//@ run k(out) global 1 local 1
//@ expect out = 4 0 0 0
kernel void k(global int *out) {
    out[0] = sizeof(0.1);
}
