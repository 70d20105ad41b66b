// nvidia 580.178: API error: a volatile read of a __constant table, beside a __constant argument, uses half of the table's address and faults.
//@ case 1
//@ buffer out int[1]
//@ buffer out2 int[1]
//@ buffer in int[1]
//@ run k(int(0), out, out2, in) global 1 local 1
//@ expect out = 0
//@ expect out2 = 0
//@ expect in = 0
struct S { volatile int m; int m2 __attribute__((aligned(8))); };
__constant struct S table[3] = {{1}};

__kernel void k(int a, __global int *out, __global int *out2, __constant int *in) {
    out[0] = table[a].m2;
    out2[0] = table[2].m;
}
