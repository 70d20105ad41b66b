// undefined: volatile-dropped
//@ buffer out int[4]
//@ run k(out) global 1 local 1
struct S { int a; volatile int b; };
kernel void k(global int *out) {
    struct S s = {1, 2};
    *(int *)&s.b = 3; // here
}
