// defined: results that nothing reads
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 2
//@ expect out = 4 8 0 9 0 0 0 0
int count(__global int *p) { return atomic_add(p, 2); }
__kernel void k(__global int *out, __global const int *in) {
    int old = atomic_inc(out);
    (void)old;
    count(out + 1);
    atomic_inc(out + 2);
    atomic_sub(out + 2, 1);
    atomic_xchg(out + 3, 9);
}
