// not-comparable: address-dependent
// Only as written.
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    constant char *a = "ab", *b = "ab";
    out[0] = a == b; // here
}
