// oclgrind 21.10: build refused: Undefined external function: llvm.experimental.noalias.scope.decl.
// twin of: oclgrind-absolute-value.cl
//@ case 1
//@ buffer out int[1]
//@ buffer in int[1]
//@ run k(out, in) global 1 local 1
//@ expect out = 1
//@ expect in = 0
struct S { int m[6]; };

static struct S f(__global int *p) {
    struct S a = {{p[0]}};
    a.m[get_global_id(0)] = 1;
    return a;
}

__kernel void k(__global int *out, __global int *in) {
    out[0] = f(in).m[0];
}
