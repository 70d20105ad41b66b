// intel 2026.22: API error: a copy between two layers of a 1D array.
// twin of: intel-copy-between-layers.cl
//@ case 1
//@ image out 1x2 array rgba ushort
//@ copy out at (0, 1) to out size 1
//@ expect out = 0
