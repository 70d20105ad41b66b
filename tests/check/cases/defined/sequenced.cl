// defined: sequence points, and effects on different objects
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
//@ expect out = 1 1 0 3 3 4 2 6
int same(int x) { return x; }
int next(int *p) { return ++*p; }
__kernel void k(__global int *out, __global const int *in) {
    int i = 0, n = 0, a = 0, b = 0;
    out[2] = out[in[0]]++ + out[1]++;
    i = (i++, i + 1);
    i = same(i++) + 1;
    out[3] = out[4] = i;
    out[5] = i++ && i++ ? i - 1 : 0;
    out[6] = next(&a) + next(&b);
    n = next(&n) + 5;
    out[7] = n + (in[0] ? n++ : 0);
}
