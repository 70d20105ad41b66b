// not comparable: evaluation-order
// The two calls may run in either order.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
int next(int *p) { return ++*p; }
int pair(int a, int b) { return a * 10 + b; }
__kernel void k(__global int *out, __global const int *in) {
    int n = in[1];
    out[0] = pair(next(&n), next(&n)); // here
}
