// Dual numbers: a value with its partials in s and t, which each operation carries along by the chain rule.
#pragma once

// exact.c compiles the same code in double.
#ifndef scalar
#define scalar float
#define scalar_exp fb_expf
#define scalar_log fb_logf
#define scalar_sqrt sqrtf
#define scalar_floor floorf
#endif

FB_STRUCT(dual) {
  scalar value;
  scalar ds; // its partial in s
  scalar dt;
};

FB_INLINE dual dual_of(scalar value, scalar ds, scalar dt) {
  dual made;
  made.value = value;
  made.ds = ds;
  made.dt = dt;
  return made;
}

FB_INLINE dual dual_add(dual a, dual b) { return dual_of(a.value + b.value, a.ds + b.ds, a.dt + b.dt); }
FB_INLINE dual dual_sub(dual a, dual b) { return dual_of(a.value - b.value, a.ds - b.ds, a.dt - b.dt); }
FB_INLINE dual dual_shift(dual a, scalar by) { return dual_of(a.value + by, a.ds, a.dt); }
FB_INLINE dual dual_scale(dual a, scalar by) { return dual_of(a.value * by, a.ds * by, a.dt * by); }

FB_INLINE dual dual_mul(dual a, dual b) {
  return dual_of(a.value * b.value, a.ds * b.value + a.value * b.ds, a.dt * b.value + a.value * b.dt);
}

// f(a), given f and its derivative there: a new function of duals is one call to this.
FB_INLINE dual dual_chain(dual a, scalar value, scalar derivative) {
  return dual_of(value, a.ds * derivative, a.dt * derivative);
}

FB_INLINE dual dual_inverse(dual a) {
  scalar inverse = 1.0f / a.value;
  return dual_chain(a, inverse, -inverse * inverse);
}

FB_INLINE dual dual_sqrt(dual a) {
  scalar root = scalar_sqrt(a.value);
  return dual_chain(a, root, 0.5f / root);
}

FB_INLINE dual dual_exp(dual a) {
  scalar power = scalar_exp(a.value);
  return dual_chain(a, power, power);
}

FB_INLINE dual dual_log(dual a) { return dual_chain(a, scalar_log(a.value), 1.0f / a.value); }
