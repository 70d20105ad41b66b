// clang-spirv 23.1: build refused: atomic_load_explicit gets a memory scope of Vulkan.
//@ case 1
//@ options -cl-std=CL3.0
//@ run k() global 1 local 1
__kernel void k(void) {
    __local atomic_int tile[2];
    atomic_init(tile + 1, 1);
    atomic_load_explicit(tile + 1, memory_order_seq_cst, memory_scope_work_group);
}
