// An orthographic camera and its lights: from a point of the mesh to a spot, and from a finish to a colour.
// Vectors are in the frame of the sheet: along s, along t, and its lift off their plane.
#pragma once

#include "models/surface/shapes.glsl"
#include "models/surface/spot.glsl"

// right, up, eye  the camera's axes
// sun, lamp       towards the lights
#define VIEW_VECTORS(F) F(right) F(up) F(eye) F(sun) F(lamp)

// scale         the zoom
// pixel         the size of one on the surface
// middle        the lift that is looked at
// lean, secant  the tangent and the secant of the sheet's lean
// lowest        the height of the floor
// shading       0 to light the sheet as if it were flat
#define VIEW_NUMBERS(F) F(scale) F(pixel) F(middle) F(lean) F(secant) F(lowest) F(shading)

#define VECTOR_FIELD(name) vec3 name;
FB_STRUCT(surface_view){VIEW_VECTORS(VECTOR_FIELD) VIEW_NUMBERS(FLOAT_FIELD)};

FB_INLINE float dot_of(vec3 a, float x, float y, float z) { return a.x * x + a.y * y + a.z * z; }

// How far a spot stands off the sheet's plane. On a level sheet that is its height.
FB_INLINE dual view_lift(surface_view view, spot at) {
  return dual_of(view.secant * at.z + view.lean * at.t, view.secant * at.ds, view.secant * at.dt + view.lean);
}

// Where a point falls on the stage, and how near the eye it is.
FB_INLINE vec3 view_project(surface_view view, float s, float t, float lift) {
  float above = lift - view.middle;
  float x = view.scale * dot_of(view.right, s, t, above);
  float y = view.scale * dot_of(view.up, s, t, above);
  return vec3(x, y, dot_of(view.eye, s, t, above));
}

// Completes a spot whose place, height and partials are known, and which the mesh showed at `mesh_lift`. Sliding
// along the line of sight onto the tangent plane gives both the pixel's footprint and a step of Newton's method
// from the mesh to the true surface, which keeps a coarse mesh from putting kinks in the pattern.
FB_INLINE spot view_spot(surface_view view, spot at, float mesh_lift) {
  vec3 seen = view_project(view, at.s, at.t, mesh_lift);
  at.x = seen.x;
  at.y = seen.y;

  dual lift = view_lift(view, at);
  float facing = dot_of(view.eye, -lift.ds, -lift.dt, 1.0f);
  float slide = facing / (facing * facing + 0.02f); // its inverse, but finite on an outline
  float miss = (lift.value - mesh_lift) * slide;
  at.s += miss * view.eye.x;
  at.t += miss * view.eye.y;
  at.z += miss * (at.ds * view.eye.x + at.dt * view.eye.y);

  float across = slide * dot_of(view.right, lift.ds, lift.dt, -1.0f);
  float up = slide * dot_of(view.up, lift.ds, lift.dt, -1.0f);
  at.s_across = view.pixel * (view.right.x + across * view.eye.x);
  at.t_across = view.pixel * (view.right.y + across * view.eye.y);
  at.s_up = view.pixel * (view.up.x + up * view.eye.x);
  at.t_up = view.pixel * (view.up.y + up * view.eye.y);
  return at;
}

// The cosine between a direction and the normal of a surface with these partials.
FB_INLINE float facing_cosine(vec3 direction, float ds, float dt) {
  return dot_of(direction, -ds, -dt, 1.0f) / sqrtf(1.0f + ds * ds + dt * dt);
}

// A warm sun, a cool sky that reaches less far into the hollows, and a lamp for the highlights.
FB_INLINE vec3 view_light(surface_view view, spot at, finish made) {
  dual lift = view_lift(view, at);
  float ds = view.shading * lift.ds;
  float dt = view.shading * lift.dt;
  float sun = saturated(0.1f + 0.9f * facing_cosine(view.sun, ds + made.bump_s, dt + made.bump_t));
  float sky = fb_clampf(0.38f + 0.1f * view.shading * (lift.value - view.middle - 1.0f), 0.1f, 0.4f);

  float off_lamp = 1.0f - facing_cosine(view.lamp, ds + made.glint_s, dt + made.glint_t);
  float sheen = saturated(1.0f - 7.0f * off_lamp);
  float glint = saturated(1.0f - 110.0f * off_lamp);
  float shine = made.gloss * (0.09f * sheen * sheen + 0.7f * glint * glint * glint);

  float r = made.r * (0.95f * sun + 0.82f * sky) + 0.85f * shine;
  float g = made.g * (0.9f * sun + 0.95f * sky) + 0.95f * shine;
  float b = made.b * (0.82f * sun + 1.25f * sky) + shine;
  return vec3(sqrtf(saturated(r)), sqrtf(saturated(g)), sqrtf(saturated(b)));
}

#define SHADOW_SPREAD 0.4f // how far a shadow's soft side reaches past the sheet's

// From 0 well outside a shadow's side to 1 well inside.
FB_INLINE float shadow_share(float inside) {
  float share = saturated(0.56f * (inside + SHADOW_SPREAD));
  return share * share * (3.0f - 2.0f * share);
}

// How much of the paper's light is left at a point of the floor, under a sheet that reaches `half_length` along y.
FB_INLINE float floor_light(float x, float y, float half_length) {
  float across = shadow_share(SURFACE_EDGE - fabsf(x));
  float along = shadow_share(half_length - fabsf(y));
  return 1.0f - 0.24f * across * along;
}
