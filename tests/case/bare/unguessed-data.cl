// exit 4: not-comparable race-write-write
kernel void k(global const int *keys, global int *found) {
    if (keys[get_global_id(0)] < -77) return;
    *found = get_global_id(0);
}
