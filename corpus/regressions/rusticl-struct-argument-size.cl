// rusticl 22.3: API error: a struct passed by value.
//@ case 1
//@ run k(bytes(0000000000000000)) global 1 local 1
struct S { short m; char m2[5]; };

__kernel void k(struct S a) {}
