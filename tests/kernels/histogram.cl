#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable

enum { BINS = 256 };

/** Counts bytes in local memory first, so that few atomics reach global memory. */
__kernel void histogram(__global const uchar4 *pixels, unsigned numPixels, volatile __global unsigned *counts) {
  __local unsigned bins[BINS];
  for (size_t b = get_local_id(0); b < BINS; b += get_local_size(0))
    bins[b] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (size_t i = get_global_id(0); i < numPixels; i += get_global_size(0)) {
    uchar4 p = pixels[i];
    atom_inc(&bins[(77 * p.x + 150 * p.y + 29 * p.z) >> 8]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (size_t b = get_local_id(0); b < BINS; b += get_local_size(0))
    if (bins[b]) atom_add(counts + b, bins[b]);
}
