// A 32-bit hash as a number on [0, 1), the same in C and in shaders, and cheap enough for a vectorised loop.
FB_INLINE float fb_hash_unit(FB_UINT x) {
  x = (x ^ x >> 16) * 0x7feb352du;
  x = (x ^ x >> 15) * 0x846ca68bu;
  return fb_float(fb_int(x >> 8)) * (1.0f / 16777216.0f);
}
