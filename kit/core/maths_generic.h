// The body of maths.h, included once for float and once for double. Every function is a branch-free range
// reduction followed by a Taylor series. pi/2 and ln 2 are split into parts whose products with a small whole
// number are exact.
#ifdef FB_REAL

#define FB_MANTISSA FB_PER_TYPE(23, 52)
#define FB_BIAS FB_PER_TYPE(127u, 1023u)
// Adding this rounds to a whole number, and leaves that number in the low bits.
#define FB_ROUNDER FB_PER_TYPE(0x1.8p23f, 0x1.8p52)
#define FB_LN2_HIGH FB_PER_TYPE(0x1.62e4p-1f, 0x1.62e42fefa4p-1)
#define FB_LN2_LOW FB_PER_TYPE(0x1.7f7d1cp-20f, -0x1.8432a1b0e2634p-43)

FB_INLINE FB_BITS FB_NAME(fb_to_bits)(FB_REAL x) {
  const union {
    FB_REAL real;
    FB_BITS bits;
  } both = {.real = x};
  return both.bits;
}

FB_INLINE FB_REAL FB_NAME(fb_from_bits)(FB_BITS bits) {
  const union {
    FB_REAL real;
    FB_BITS bits;
  } both = {.bits = bits};
  return both.real;
}

// A NaN in the first argument passes through these, so that a blown-up state is never hidden.
FB_INLINE FB_REAL FB_NAME(fb_min)(FB_REAL x, FB_REAL most) { return most < x ? most : x; }
FB_INLINE FB_REAL FB_NAME(fb_max)(FB_REAL x, FB_REAL least) { return least > x ? least : x; }
FB_INLINE FB_REAL FB_NAME(fb_clamp)(FB_REAL x, FB_REAL least, FB_REAL most) {
  return FB_NAME(fb_min)(FB_NAME(fb_max)(x, least), most);
}

FB_INLINE FB_REAL FB_NAME(fb_mix)(FB_REAL a, FB_REAL b, FB_REAL share) { return a + (b - a) * share; }

FB_INLINE FB_REAL FB_NAME(fb_smoothstep)(FB_REAL from, FB_REAL to, FB_REAL x) {
  const FB_REAL share = FB_NAME(fb_clamp)((x - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

// The sum of x^i / (first + i * stride)!, up to the factorial of `last`. With a stride of 2 the signs alternate.
FB_INLINE FB_REAL FB_NAME(fb_factorial_series)(FB_REAL x, int first, int stride, int last) {
  FB_REAL sum = (FB_REAL)fb_inverse_factorial[last];
  FB_UNROLL
  for (int n = last - stride; n >= first; n -= stride)
    sum = stride == 2 ? (FB_REAL)fb_inverse_factorial[n] - sum * x : (FB_REAL)fb_inverse_factorial[n] + sum * x;
  return sum;
}

// The sum of x^i / (2i + 3), up to the divisor `last`.
FB_INLINE FB_REAL FB_NAME(fb_odd_series)(FB_REAL x, int last) {
  FB_REAL sum = 1 / (FB_REAL)last;
  FB_UNROLL
  for (int n = last - 2; n >= 3; n -= 2) sum = sum * x + 1 / (FB_REAL)n;
  return sum;
}

// For an angle within an eighth of a turn of zero.
FB_INLINE void FB_NAME(fb_sincos_reduced)(FB_REAL x, FB_REAL *sine, FB_REAL *cosine) {
  const FB_REAL square = x * x;
  *sine = x - x * square * FB_NAME(fb_factorial_series)(square, 3, 2, FB_PER_TYPE(9, 17));
  *cosine = FB_NAME(fb_factorial_series)(square, 0, 2, FB_PER_TYPE(8, 16));
}

FB_INLINE void FB_NAME(fb_sincos)(FB_REAL x, FB_REAL *sine, FB_REAL *cosine) {
  const FB_REAL shifted = x * (FB_REAL)(2 / FB_PI) + FB_ROUNDER;
  const FB_REAL quarters = shifted - FB_ROUNDER;
  const FB_REAL rest = x - quarters * FB_PER_TYPE(0x1.922p+0f, 0x1.921fb5444p+0) -
                       quarters * FB_PER_TYPE(-0x1.2aefp-18f, 0x1.68c234c4cp-39) -
                       quarters * FB_PER_TYPE(0x1.68c234p-39f, 0x1.98a2e03707345p-77);

  FB_REAL s;
  FB_REAL c;
  FB_NAME(fb_sincos_reduced)(rest, &s, &c);

  const FB_BITS quadrant = FB_NAME(fb_to_bits)(shifted);
  const int to_sign = FB_PER_TYPE(30, 62);
  *sine = FB_NAME(fb_from_bits)(FB_NAME(fb_to_bits)(quadrant & 1 ? c : s) ^ (quadrant & 2) << to_sign);
  *cosine = FB_NAME(fb_from_bits)(FB_NAME(fb_to_bits)(quadrant & 1 ? s : c) ^ ((quadrant + 1) & 2) << to_sign);
}

// fb_sincos of each angle, to the same bits. Where all of them are small it skips the reduction, half of the work.
FB_INLINE void FB_NAME(fb_sincos_each)(const FB_REAL *restrict x, FB_REAL *restrict sine, FB_REAL *restrict cosine,
                                       int count) {
  // The reduction is to whole quarter turns, so below this it would take nothing off.
  const FB_REAL small = (FB_REAL)0.785;
  int any_large = 0;
  for (int i = 0; i < count; i++) any_large |= FB_NAME(fabs)(x[i]) > small;

  if (any_large) {
    for (int i = 0; i < count; i++) FB_NAME(fb_sincos)(x[i], &sine[i], &cosine[i]);
  } else {
    for (int i = 0; i < count; i++) FB_NAME(fb_sincos_reduced)(x[i], &sine[i], &cosine[i]);
  }
}

FB_INLINE FB_REAL FB_NAME(fb_sin)(FB_REAL x) {
  FB_REAL sine;
  FB_REAL cosine;
  FB_NAME(fb_sincos)(x, &sine, &cosine);
  return sine;
}

FB_INLINE FB_REAL FB_NAME(fb_cos)(FB_REAL x) {
  FB_REAL sine;
  FB_REAL cosine;
  FB_NAME(fb_sincos)(x, &sine, &cosine);
  return cosine;
}

// The sine of a number of whole turns, for under 2^22 of them. Its reduction is exact, and cheaper than fb_sin's.
FB_INLINE FB_REAL FB_NAME(fb_sin_turns)(FB_REAL turns) {
  const FB_REAL shifted = 2 * turns + FB_ROUNDER;
  const FB_REAL r = (2 * turns - (shifted - FB_ROUNDER)) * (FB_REAL)FB_PI;

  const FB_REAL square = r * r;
  const FB_REAL sine = r * FB_NAME(fb_factorial_series)(square, 1, 2, FB_PER_TYPE(11, 21));
  return FB_NAME(fb_from_bits)(FB_NAME(fb_to_bits)(sine) ^ FB_NAME(fb_to_bits)(shifted) << FB_PER_TYPE(31, 63));
}

// Zero below -87 in float and -708 in double, and infinite above 88 and 709.
FB_INLINE FB_REAL FB_NAME(fb_exp)(FB_REAL x) {
  const FB_REAL least = FB_PER_TYPE(-87, -708);
  const FB_REAL most = FB_PER_TYPE(88, 709);
  const FB_REAL bounded = FB_NAME(fb_clamp)(x, least, most);

  const FB_REAL shifted = bounded * (FB_REAL)(1 / FB_LN2) + FB_ROUNDER;
  const FB_REAL doublings = shifted - FB_ROUNDER;
  const FB_REAL r = bounded - doublings * FB_LN2_HIGH - doublings * FB_LN2_LOW;

  const FB_REAL scale = FB_NAME(fb_from_bits)((FB_NAME(fb_to_bits)(shifted) + FB_BIAS) << FB_MANTISSA);
  const FB_REAL result = FB_NAME(fb_factorial_series)(r, 0, 1, FB_PER_TYPE(7, 13)) * scale;
  return x < least ? 0 : x > most ? (FB_REAL)INFINITY : result;
}

// Subnormal numbers count as zero.
FB_INLINE FB_REAL FB_NAME(fb_log)(FB_REAL x) {
  const FB_BITS one = FB_NAME(fb_to_bits)(1);
  const FB_BITS root_half = FB_NAME(fb_to_bits)((FB_REAL)0.70710678118654752);
  const FB_BITS exponent = (FB_NAME(fb_to_bits)(x) + one - root_half) >> FB_MANTISSA;
  const FB_REAL near_one = FB_NAME(fb_from_bits)(FB_NAME(fb_to_bits)(x) + one - (exponent << FB_MANTISSA));
  const FB_REAL doublings = (FB_REAL)((int32_t)exponent - (int32_t)FB_BIAS);

  const FB_REAL s = (near_one - 1) / (near_one + 1);
  const FB_REAL tail = 2 * s * s * s * FB_NAME(fb_odd_series)(s * s, FB_PER_TYPE(9, 21));
  const FB_REAL result = doublings * FB_LN2_HIGH + (2 * s + (tail + doublings * FB_LN2_LOW));

  const FB_REAL too_small = x >= 0 ? -(FB_REAL)INFINITY : (FB_REAL)NAN;
  return x == (FB_REAL)INFINITY ? x : x >= FB_PER_TYPE(0x1p-126f, 0x1p-1022) ? result : too_small;
}

// For finite arguments.
FB_INLINE FB_REAL FB_NAME(fb_atan2)(FB_REAL y, FB_REAL x) {
  const FB_REAL across = FB_NAME(fabs)(x);
  const FB_REAL up = FB_NAME(fabs)(y);
  const FB_REAL small = up > across ? across : up;
  const FB_REAL large = up > across ? up : across;

  const bool past_eighth = small > (FB_REAL)0.41421356237309505 * large;
  const FB_REAL divisor = past_eighth ? small + large : large;
  const FB_REAL t = (past_eighth ? small - large : small) / (divisor == 0 ? 1 : divisor);
  const FB_REAL square = -(t * t);
  FB_REAL angle = t + t * square * FB_NAME(fb_odd_series)(square, FB_PER_TYPE(17, 41));

  angle = past_eighth ? angle + (FB_REAL)(FB_PI / 4) : angle;
  angle = up > across ? (FB_REAL)(FB_PI / 2) - angle : angle;
  return FB_NAME(copysign)(x < 0 ? (FB_REAL)FB_PI - angle : angle, y);
}

#undef FB_MANTISSA
#undef FB_BIAS
#undef FB_ROUNDER
#undef FB_LN2_HIGH
#undef FB_LN2_LOW
#undef FB_REAL
#undef FB_BITS
#undef FB_NAME
#undef FB_PER_TYPE
#endif
