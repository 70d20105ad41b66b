// defined: a fence shows a work-item its own write
//@ options -cl-std=CL3.0
//@ image picture 4x1 r int = 1 2 3 4
//@ buffer out int[4]
//@ run k(picture, out) global 4 local 4
//@ expect out = 10 20 30 40
kernel void k(read_write image2d_t picture, global int *out) {
    int l = get_local_id(0);
    write_imagei(picture, (int2)(l, 0), 10 * read_imagei(picture, (int2)(l, 0)));
    atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
    out[l] = read_imagei(picture, (int2)(l, 0)).x;
}
