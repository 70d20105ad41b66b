// defined: dead code may overflow, in a macro too
//@ buffer out int[4]
//@ run k(out) global 1 local 1
//@ expect out = 0
#define BIG(x) (INT_MAX * x)
#define SET out[0] = INT_MAX + 1
kernel void k(global int *out) {
    if (out[1]) out[0] = BIG(2) + (INT_MAX + 1);
    if (out[1]) { SET; }
}
