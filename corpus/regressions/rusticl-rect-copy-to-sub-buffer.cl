// rusticl 26.2: wrong result: clEnqueueCopyBufferRect ignores a sub-buffer's origin.
//@ case 1
//@ buffer in float[1] = 1
//@ buffer out uchar[192]
//@ subbuffer part1 of out at 128 size 3
//@ copy in to part1 size 3x1
//@ expect in = 1
//@ expect out = 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 128
