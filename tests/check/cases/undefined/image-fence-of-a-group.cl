// undefined: memory-order
//@ options -cl-std=CL3.0
//@ image picture 4x1 r int = 1 2 3 4
//@ buffer out int[4]
//@ run k(picture, out) global 4 local 4
kernel void k(read_write image2d_t picture, global int *out) {
    // "Reading and Writing to the Same Image in a Kernel"
    atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_group); // here
}
