// pocl 7.1: API error: a helper stores get_global_id, with -cl-opt-disable.
// twin of: pocl7-id-in-unoptimised-helper.cl
//@ case 1
//@ options -cl-opt-disable
//@ run k() global 1 local 1
void f(uint *p) {
    p[0] = get_global_id(0);
}

__kernel void k(void) {
    uint a = 0u;
    f(&a);
}
