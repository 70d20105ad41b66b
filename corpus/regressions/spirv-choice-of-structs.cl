// clang-spirv 23.1: crash: a choice between two private structs needs an integer width that SPIR-V lacks.
//@ case 1
//@ options -cl-std=CL3.0
//@ run k(long3(0, 0, 0)) global 1 local 1
struct S { uint m; long m2; long3 *m3[2]; };

__kernel void k(long3 a) {
    struct S b;
    long3 c = a;
    long3 d = c;
    struct S e = {0u, 0, {&c, &d}};
    struct S *p = get_global_id(0) ? &b : &e;
    if ((uint)d.y)
        p[0].m2 = 1;
}
