// not-comparable: address-dependent
//@ buffer out int[1]
//@ run k(out) global 1 local 1
struct S { local int *p; int after; };
kernel void k(global int *out) {
    local int tile;
    struct S s = {&tile, 7};
    void *any = &s;
    out[0] = ((char *)any)[8]; // here
}
