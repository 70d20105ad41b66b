// intel 2026.22: crash: sub_group_broadcast_first in a group of one work-item.
//@ case 1
//@ options -cl-std=CL3.0
//@ run k() global 1 local 1
__kernel void k(void) {
    sub_group_broadcast_first(1);
}
