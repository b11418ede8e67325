// How far the stones move over the ground when the camera turns: patches of the dry pattern, evaluated from two
// cameras, are slid over each other until they match.
#include "render/fallingwater/scene.h"
#include "studies/fallingwater/questions.h"

constexpr int SITES = 5;
constexpr int PATCH = 24;
constexpr int SEARCH = 24;
constexpr int FIELD = PATCH + 2 * SEARCH;

#define SITE_SPACING 1.6 // m
#define STEP 0.02        // m between a field's samples, and the size of a pixel
#define GOOD_MATCH 0.2f  // of the mismatch by chance

// The ground round a site: a patch, with room to slide it in.
typedef struct {
  float green[FIELD][FIELD];
} field;

static void look(fb_run *run, surface_view view, double s, double t, field *seen) {
  const water_params *params = fb_params(run);
  const water_design dry = {.pattern = water_pattern_at(&(fb_moment){.params = params, .seed = fb_seed(run)})};
  surface_batch row;
  float lifts[FIELD];

  for (int j = 0; j < FIELD; j++) {
    const surface_line line = {
        .count = FIELD, .s = s - STEP * FIELD / 2, .t = t + STEP * (j - FIELD / 2.0), .step_s = STEP};
    surface_sample_line(&params->ground, line, &row);

    for (int i = 0; i < FIELD; i++) lifts[i] = view_lift(view, batch_spot(&row, i)).value;
    surface_view_spots(view, lifts, &row);

    water_evaluate(&dry, &row);
    memcpy(seen->green[j], row.g, sizeof seen->green[j]);
  }
}

// Gives up once the sum passes `best`.
static float mismatch(const field *before, const field *after, int across, int up, float best) {
  float squares = 0;
  for (int j = SEARCH; j < SEARCH + PATCH && squares < best; j += 2)
    for (int i = SEARCH; i < SEARCH + PATCH; i += 2) {
      const float gap = after->green[j + up][i + across] - before->green[j][i];
      squares += gap * gap;
    }
  return squares;
}

// What the patch scores against ground that has nothing to do with it.
static float chance_mismatch(const field *before) {
  const float beside = mismatch(before, before, SEARCH, 0, INFINITY);
  const float above = mismatch(before, before, 0, SEARCH, INFINITY);
  return (beside + above) / 2;
}

// Fills in a site's slide. Returns false if nothing matches well, as on ground that is seen nearly edge-on.
static bool find_slide(const field *before, const field *after, slide_row *site) {
  float best = GOOD_MATCH * chance_mismatch(before);
  bool found = false;

  for (int up = -SEARCH; up <= SEARCH; up++)
    for (int across = -SEARCH; across <= SEARCH; across++) {
      const float tried = mismatch(before, after, across, up, best);
      if (tried >= best) continue;

      best = tried;
      found = true;
      site->slide_s = across * STEP;
      site->slide_t = up * STEP;
    }

  site->slide = hypot(site->slide_s, site->slide_t);
  return found;
}

void water_slides(fb_run *run, fb_table *table) {
  const water_params *params = fb_params(run);
  const fb_camera turn = {.yaw = params->turn * FB_PI / 180};
  const surface_view home = surface_view_of(&params->ground, SURFACE_SHOT, (fb_camera){0}, STEP);
  const surface_view turned = surface_view_of(&params->ground, SURFACE_SHOT, turn, STEP);
  field *before = fb_alloc(run, 1, sizeof *before);
  field *after = fb_alloc(run, 1, sizeof *after);

  for (int j = -SITES / 2; j <= SITES / 2; j++)
    for (int i = -SITES / 2; i <= SITES / 2; i++) {
      slide_row site = {.s = i * SITE_SPACING, .t = j * SITE_SPACING};
      look(run, home, site.s, site.t, before);
      look(run, turned, site.s, site.t, after);
      if (find_slide(before, after, &site)) fb_add_row(table, site);
    }
}
