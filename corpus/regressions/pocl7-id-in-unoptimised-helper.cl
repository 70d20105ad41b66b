// pocl 7.1: API error: get_global_id in a helper function, with -cl-opt-disable.
//@ case 1
//@ options -cl-opt-disable
//@ run k() global 1 local 1
void f(void) {
    int a = get_global_id(0);
}

__kernel void k(void) {
    f();
}
