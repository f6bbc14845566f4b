/** The kernels work on this many columns at a time, so every matrix's width is padded to a multiple of it. */
export const PANEL = 32;
