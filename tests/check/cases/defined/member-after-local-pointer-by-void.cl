// A void pointer may lead back to the struct, or to one member.
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = 14
struct S { local int *p; int after; };
kernel void k(global int *out) {
    local int tile;
    struct S s = {&tile, 7};
    void *whole = &s, *member = &s.after;
    out[0] = ((struct S *)whole)->after + *(char *)member;
}
