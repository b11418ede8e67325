// What the rings look like from the scene's camera, and how often that ranks the slopes under them rightly. A ring is
// judged by its hole, which keeps its outline where neighbouring rings run together.
#include "render/surface/surface.h"
#include "studies/rings/questions.h"

constexpr int SIGHT_STEPS = 64;

#define SIGHT_RISE 0.05 // of lift, for each step along a line of sight
#define EDGE_ON 0.1     // a hole's area over its width squared, which for a circle is 0.79
#define SAME_SIZE 1e-3  // looks that differ by a smaller share are a tie

typedef struct {
  const surface_params *surface;
  surface_view view;
} viewer;

// Walks from a point towards the eye, to see whether the sheet gets in the way.
static bool is_in_view(const viewer *self, double s, double t) {
  const vec3 eye = self->view.eye;
  const dual lift = view_lift(self->view, surface_spot_at(self->surface, s, t));
  if (dot_of(eye, -lift.ds, -lift.dt, 1) <= 0) return false;

  const double step = fmin(SIGHT_RISE * fmax(self->surface->relief, 1) / fabsf(eye.z), 2 * SURFACE_EDGE / SIGHT_STEPS);
  const surface_line line = {.count = SIGHT_STEPS,
                             .s = s + step * eye.x,
                             .t = t + step * eye.y,
                             .step_s = step * eye.x,
                             .step_t = step * eye.y};
  surface_batch sight;
  surface_sample_line(self->surface, line, &sight);

  for (int i = 0; i < SIGHT_STEPS; i++) {
    const spot under = batch_spot(&sight, i);
    if (fmaxf(fabsf(under.s), fabsf(under.t)) > SURFACE_EDGE) break;
    if (view_lift(self->view, under).value > lift.value + (i + 1) * step * eye.z) return false;
  }
  return true;
}

// Puts a hole's outline on the stage. Returns false if any of it is hidden.
static bool project_hole(const viewer *self, const double *s, const double *t, vec3 *outline) {
  for (int ray = 0; ray < RING_RAYS; ray++) {
    if (isnan(s[ray]) || !is_in_view(self, s[ray], t[ray])) return false;
    outline[ray] = surface_project(self->surface, self->view, s[ray], t[ray]);
  }
  return true;
}

static double area_within(const vec3 *outline) {
  double twice = 0;
  for (int i = 0; i < RING_RAYS; i++) {
    const vec3 from = outline[i];
    const vec3 to = outline[(i + 1) % RING_RAYS];
    twice += (double)from.x * to.y - (double)to.x * from.y;
  }
  return fabs(twice) / 2;
}

static double width_across(const vec3 *outline) {
  float widest = 0;
  for (int i = 0; i < RING_RAYS; i++)
    for (int j = 0; j < i; j++)
      widest = fb_maxf(widest, length_of(outline[i].x - outline[j].x, outline[i].y - outline[j].y));
  return widest;
}

void rings_looks(fb_run *run, fb_table *table) {
  const rings_params *params = fb_params(run);
  const viewer self = {.surface = &params->ground,
                       .view = surface_view_of(&params->ground, SURFACE_SHOT, (fb_camera){0}, 1)};

  // The rings are the same from every height, so a sweep of heights traces them once.
  fb_run *traced = fb_with(run, "elevation=90");
  const fb_values s = fb_column(traced, "each_ring", "s");
  const fb_values t = fb_column(traced, "each_ring", "t");
  const fb_values slope = fb_column(traced, "each_ring", "slope");
  const fb_values hole_s = fb_column(traced, "edges", "hole_s");
  const fb_values hole_t = fb_column(traced, "edges", "hole_t");

  for (size_t i = 0; i < s.count; i++) {
    look_row ring = {.s = s.at[i], .t = t.at[i], .slope = slope.at[i]};
    vec3 outline[RING_RAYS];
    if (!project_hole(&self, hole_s.at + i * ROWS_A_RING, hole_t.at + i * ROWS_A_RING, outline)) continue;

    ring.area = area_within(outline);
    ring.width = width_across(outline);
    fb_add_row(table, ring);
  }
}

// A tie counts as half right, as a guess would.
static double share_right(fb_values slope, fb_values size, double margin) {
  double pairs = 0;
  double right = 0;

  for (size_t steep = 0; steep < slope.count; steep++)
    for (size_t gentle = 0; gentle < slope.count; gentle++) {
      if (slope.at[steep] < slope.at[gentle] + margin) continue;

      pairs++;
      const double excess = size.at[steep] - size.at[gentle];
      if (fabs(excess) < SAME_SIZE * size.at[gentle]) right += 0.5;
      else if (excess > 0) right++;
    }
  return pairs > 0 ? right / pairs : NAN;
}

void rings_reading(fb_run *run, reading_results *found) {
  const rings_params *params = fb_params(run);
  const fb_values slope = fb_column(run, "looks", "slope");

  found->right_by_area = share_right(slope, fb_column(run, "looks", "area"), params->margin);
  found->right_by_width = share_right(slope, fb_column(run, "looks", "width"), params->margin);
  found->seen_share = (double)slope.count / (params->rings * params->rings);
}

static look_row look_at(fb_run *run, size_t row) {
  return (look_row){.s = fb_column(run, "looks", "s").at[row],
                    .t = fb_column(run, "looks", "t").at[row],
                    .slope = fb_column(run, "looks", "slope").at[row],
                    .area = fb_column(run, "looks", "area").at[row],
                    .width = fb_column(run, "looks", "width").at[row]};
}

// The pair that is most wrong, by the gap in slope times the gap in area, leaving out rings so nearly edge-on that
// they could not be pointed to. The steeper comes first.
void rings_misleading_pair(fb_run *run, fb_table *table) {
  const fb_values slope = fb_column(run, "looks", "slope");
  const fb_values area = fb_column(run, "looks", "area");
  const fb_values width = fb_column(run, "looks", "width");
  const double margin = ((const rings_params *)fb_params(run))->margin;
  size_t worst[2] = {0};
  double most_wrong = 0;

  for (size_t steep = 0; steep < slope.count; steep++)
    for (size_t gentle = 0; gentle < slope.count; gentle++) {
      if (area.at[steep] < EDGE_ON * width.at[steep] * width.at[steep]) continue;

      const double steeper_by = slope.at[steep] - slope.at[gentle];
      const double wrong = steeper_by * (area.at[gentle] - area.at[steep]);
      if (steeper_by < margin || wrong <= most_wrong) continue;

      most_wrong = wrong;
      worst[0] = steep;
      worst[1] = gentle;
    }
  if (most_wrong == 0) return;

  for (size_t i = 0; i < FB_COUNT(worst); i++) {
    const look_row ring = look_at(run, worst[i]);
    fb_add_row(table, ring);
  }
}
