#include "models/surface/exact.h"

#include "kit/core/glsl.h"
#include "kit/core/model.h"

#define scalar double
#define scalar_exp fb_exp
#define scalar_log fb_log
#define scalar_sqrt sqrt
#define scalar_floor floor
#include "models/surface/shapes.glsl"

exact_height surface_exact(int shape, double relief, double s, double t) {
  const dual height = surface_height(shape, relief, s, t);
  return (exact_height){.z = height.value, .ds = height.ds, .dt = height.dt};
}
