// not comparable: evaluation-order
// The variable may be read before or after the call.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
int next(int *p) { return ++*p; }
__kernel void k(__global int *out, __global const int *in) {
    int n = in[1];
    n += next(&n); // here
    out[0] = n;
}
