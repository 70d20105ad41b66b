// undefined: barrier-flags
//@ options -cl-std=CL3.0
//@ image picture 4x1 r int = 1 2 3 4
//@ buffer out int[4]
//@ run k(picture, out) global 4 local 4
kernel void k(read_write image2d_t picture, global int *out) {
    // "Synchronization Functions"
    work_group_barrier(CLK_IMAGE_MEM_FENCE, memory_scope_device); // here
}
