// Where the camera and the lights stand. The lights go round with the camera, so it is the surface that turns.
#include "render/surface/surface.h"

#define LOWEST_PITCH 0.1 // rad

enum { EXTENT_SAMPLES = 32 };

#define HOME(index, name, lean, home_yaw, home_zoom, ...) [index] = {.yaw = (home_yaw), .zoom = (home_zoom)},
static const fb_camera homes[] = {SURFACE_SHAPES(HOME)};

typedef struct {
  surface_view view;
  float least_lift, most_lift;
  float lowest; // height
} extent;

static void widen(void *context, surface_batch *batch) {
  extent *self = context;
  for (int i = 0; i < batch->count; i++) {
    const float lift = view_lift(self->view, batch_spot(batch, i)).value;
    self->least_lift = fb_minf(self->least_lift, lift);
    self->most_lift = fb_maxf(self->most_lift, lift);
    self->lowest = fb_minf(self->lowest, batch->z[i]);
  }
}

// A vector of the level world, whose z is straight up, in the frame of a sheet that leans by this tangent.
static vec3 on_sheet(double lean, double x, double y, double z) {
  const double secant = sqrt(1 + lean * lean);
  return vec3((float)x, (float)((y - lean * z) / secant), (float)((lean * y + z) / secant));
}

static void aim(surface_view *view, double lean, double yaw, double pitch) {
  view->right = on_sheet(lean, cos(yaw), sin(yaw), 0);
  view->up = on_sheet(lean, -sin(yaw) * sin(pitch), cos(yaw) * sin(pitch), cos(pitch));
  view->eye = on_sheet(lean, sin(yaw) * cos(pitch), -cos(yaw) * cos(pitch), sin(pitch));
}

// A unit vector from its parts to the camera's right, up and towards the eye.
static vec3 direction(surface_view view, float right, float up, float eye) {
  const float size = length_of(length_of(right, up), eye);
  const vec3 parts = vec3(right / size, up / size, eye / size);

  const float s = dot_of(parts, view.right.x, view.up.x, view.eye.x);
  const float t = dot_of(parts, view.right.y, view.up.y, view.eye.y);
  const float lift = dot_of(parts, view.right.z, view.up.z, view.eye.z);
  return vec3(s, t, lift);
}

// The camera with its surface's own direction and zoom added. The chart is seen square on.
static fb_camera placed(const surface_params *surface, int shot, fb_camera camera) {
  if (shot == SURFACE_CHART_SHOT) return (fb_camera){.pitch = FB_PI / 2};

  const fb_camera home = homes[surface->surface];
  const double pitch = surface->elevation * FB_PI / 180 + camera.pitch;
  return (fb_camera){
      .yaw = home.yaw + camera.yaw, .pitch = fb_clamp(pitch, LOWEST_PITCH, FB_PI / 2), .zoom = home.zoom + camera.zoom};
}

surface_view surface_view_of(const surface_params *surface, int shot, fb_camera camera, double pixel) {
  const bool chart = shot == SURFACE_CHART_SHOT;
  const double lean = surface_lean(surface);
  camera = placed(surface, shot, camera);

  surface_view view = {.scale = (float)exp2(camera.zoom),
                       .pixel = (float)(pixel / exp2(camera.zoom)),
                       .lean = (float)lean,
                       .secant = (float)sqrt(1 + lean * lean),
                       .shading = chart ? 0 : 1};

  extent sheet = {.view = view, .least_lift = INFINITY, .most_lift = -INFINITY, .lowest = INFINITY};
  surface_scan(surface, EXTENT_SAMPLES, widen, &sheet);
  view.middle = (sheet.least_lift + sheet.most_lift) / 2;
  view.lowest = sheet.lowest;

  aim(&view, chart ? 0 : lean, camera.yaw, camera.pitch);
  view.sun = chart ? direction(view, -0.3f, 0.4f, 0.87f) : direction(view, -0.53f, 0.69f, 0.5f);
  view.lamp = direction(view, -0.2f, 0.6f, 0.78f);
  return view;
}

FB_VECTORISED void surface_view_kernel(surface_view view, const float *restrict mesh_lifts,
                                       surface_batch *restrict batch) {
  const int count = batch->count;
  for (int i = 0; i < count; i++) batch_put_spot(batch, i, view_spot(view, batch_spot(batch, i), mesh_lifts[i]));
}

void surface_view_spots(surface_view view, const float *mesh_lifts, surface_batch *batch) {
  surface_view_kernel(view, mesh_lifts, batch);
}

vec3 surface_project(const surface_params *surface, surface_view view, double s, double t) {
  const spot at = surface_spot_at(surface, s, t);
  return view_project(view, at.s, at.t, view_lift(view, at).value);
}

// Where a point of the level floor falls on the stage.
static vec2 floor_place(surface_view view, double lean, double x, double y) {
  const vec3 point = on_sheet(lean, x, y, view.lowest);
  const vec3 seen = view_project(view, point.x, point.y, point.z);
  return vec2(seen.x, seen.y);
}

surface_shadow surface_shadow_of(surface_view view) {
  const double lean = view.shading * view.lean; // the chart lies flat
  const vec2 centre = floor_place(view, lean, 0, 0);
  const vec2 on_x = floor_place(view, lean, 1, 0);
  const vec2 on_y = floor_place(view, lean, 0, 1);

  surface_shadow shadow = {.half_length = (float)(SURFACE_EDGE / sqrt(1 + lean * lean))};
  cairo_matrix_init(&shadow.to_stage, on_x.x - centre.x, on_x.y - centre.y, on_y.x - centre.x, on_y.y - centre.y,
                    centre.x, centre.y);
  return shadow;
}
