// exit 0: defined
#if defined(cl_intel_required_subgroup_size)
#define WIDTH 16
#elif defined(cl_qcom_reqd_sub_group_size)
#define WIDTH 64
#endif
kernel void fill(global int *out) { out[get_global_id(0)] = WIDTH; }
