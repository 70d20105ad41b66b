// rusticl 22.3: crash: a struct, with an initialiser list and a vector.
//@ case 1
//@ run k() global 1 local 1
struct S { int16 m[5]; int m2; };

__kernel void k(void) {
    struct S a = {{(int16)(0)}, get_global_id(0)};
}
