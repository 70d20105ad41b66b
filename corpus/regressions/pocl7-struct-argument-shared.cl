// pocl 7.1: wrong result: a struct passed by value is shared by work-items.
//@ case 1
//@ buffer out int[4]
//@ run k(bytes(00000000000000000000000000000000), out) global 4 local 2
//@ expect out = 0 1 1 1
struct S { uint m; uchar8 m2; };

__kernel void k(struct S a, __global int *out) {
    if (get_global_id(0))
        a.m = a.m + 1u;
    if (get_global_id(0))
        a.m2 = (uchar8)(1);
    out[get_global_id(0)] = a.m;
}
