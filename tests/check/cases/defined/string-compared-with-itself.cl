// defined: one literal has one address
//@ buffer out int[4]
//@ run k(out) global 1 local 1
//@ expect out = 1 0 0 0
kernel void k(global int *out) {
    constant char *a = "ab", *b = a;
    out[0] = a == b && a != 0;
}
