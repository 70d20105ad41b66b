// not-comparable: address-dependent
// Only as written.
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    const int *a = (private const int[]){1}, *b = (private const int[]){1};
    out[0] = a == b; // here
}
