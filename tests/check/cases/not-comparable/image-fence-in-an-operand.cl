// not-comparable: evaluation-order
// The read may come before the fence.
//@ options -cl-std=CL2.0
//@ image picture 1x1 r int
//@ buffer out int[1]
//@ run k(out, picture) global 1 local 1
int fence(void) {
    atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
    return 0;
}
kernel void k(global int *out, read_write image2d_t picture) {
    write_imagei(picture, (int2)(0), (int4)(1));
    out[0] = fence() + read_imagei(picture, (int2)(0)).x; // here
}
