// The shapes that water is drawn in. The model knows only discs: a pool is drawn out along the fold to a teardrop of
// the same area, and the drips that it sheds at the tip leave as a thread that breaks up. None of it feeds back.
#include "render/taro/scene.h"

#define MOST_ELONGATION 2.05f // of a pool in a full bow, against its disc
#define NOSE 0.6f             // the taper of one that drains from the tip
#define TAIL 0.5f             // and of one that is still running
#define FALL_TIME 0.55f       // s, for which a drip is seen
#define FALL_SPEED 230.0f     // units/s, as it leaves
#define FALL_GAIN 1500.0f     // units/s², along its way
#define FALL_CURVE 260.0f     // units/s², toward the foot of the picture
#define THREAD_TIME 0.2f      // s, that water spends in the thread

enum { PAIRING_TICKS = 5 };

static vec2 direction(vec2 from, vec2 to) {
  const vec2 way = taro_along(to, from, -1);
  return taro_scaled(way, 1 / fb_maxf(taro_length(way.x, way.y), 1e-6f));
}

// The wobble is the cos 2θ and sin 2θ parts of the outline, so the long axis lies at half of its angle.
static vec2 wobble_axis(vec2 stretch, float size) {
  if (size < 1e-6f) return vec2(1, 0);

  const float cosine = fb_clampf(stretch.x / size, -1, 1);
  return vec2(sqrtf((1 + cosine) / 2), copysignf(sqrtf((1 - cosine) / 2), stretch.y));
}

static taro_blob stretched(vec2 centre, float radius, vec2 stretch, float taper) {
  const float size = taro_length(stretch.x, stretch.y);
  return taro_teardrop(centre, radius, wobble_axis(stretch, size), sqrtf((1 + size) / (1 - size)), taper);
}

taro_blob taro_level_blob(const taro_bead *bead) {
  return stretched(vec2(bead->x, bead->y), bead->radius, bead->stretch, 0);
}

// How far the fold has hold of a bead: most when it is large, on the midrib, and well on its way to the tip.
static float folding(const taro_pose *pose, vec2 at, float radius) {
  const float large = fb_smoothstepf(7, 34, radius);
  const float in_fold = 1 - fb_smoothstepf(25, 90, fabsf(at.y));
  const float on_the_way = fb_smoothstepf(-120, 260, at.x);

  return fb_smoothstepf(0.1f, 1, pose->bow) * large * in_fold * on_the_way;
}

static taro_blob blob_in_fold(const taro_pose *pose, const taro_bead *bead, vec2 at, float fold) {
  // The model sheds a drip at a time. What the edge can hold falls smoothly, and the rest is already in the thread.
  const float to_edge = fb_maxf(taro_inside(at), 0);
  const float held = fb_minf(bead->radius, TARO_OVERHANG * to_edge + 4);
  const float onset = fb_minf(4 * fold, 1); // so that nothing jumps as the fold takes hold
  const float radius = fb_mixf(bead->radius, held, onset);
  const float elongation = fb_mixf(1, MOST_ELONGATION, fold);

  // Its nose stops just past the tip, and narrows as it gets there.
  const float furthest = fb_mixf(at.x + radius, TARO_LENGTH + 14, onset);
  const float nose = fb_minf(at.x + radius * (1 + elongation) / 2, furthest);
  const float centre = nose - radius * elongation;
  const float draining = fb_smoothstepf(TARO_LENGTH - 130, TARO_LENGTH + 10, nose);

  const vec2 tail = taro_posed(pose, vec2(centre - radius * elongation, at.y));
  const vec2 head = taro_posed(pose, vec2(nose, at.y * (1 - fold * draining)));
  const vec2 middle = taro_between(tail, head, 0.5f);
  const float seen_radius = radius * taro_posed_scale(pose, vec2(centre, at.y));
  const float seen_length = taro_length(head.x - middle.x, head.y - middle.y);

  // As a stretch like the wobble's, so that the one can fade into the other.
  const vec2 axis = direction(tail, head);
  const float square = taro_square(fb_mixf(1, seen_length / seen_radius, onset));
  const vec2 lengthwise = {.x = axis.x * axis.x - axis.y * axis.y, .y = 2 * axis.x * axis.y};
  const vec2 stretch = taro_along(taro_scaled(bead->stretch, 1 - fold), lengthwise, (square - 1) / (square + 1));

  taro_blob blob = stretched(middle, seen_radius, stretch, 0);
  blob.shape.w = fold * fb_mixf(TAIL, -NOSE, draining) * taro_dot(axis, vec2(blob.shape.x, blob.shape.y));
  return blob;
}

taro_blob taro_posed_blob(const taro_pose *pose, const taro_bead *bead) {
  const vec2 at = taro_to_leaf(bead->x, bead->y);
  const float fold = folding(pose, at, bead->radius);
  if (fold > 0) return blob_in_fold(pose, bead, at, fold);

  return stretched(taro_posed(pose, at), bead->radius * taro_posed_scale(pose, at), bead->stretch, 0);
}

// Where water leaves the leaf, as it is seen.
typedef struct {
  vec2 start;
  vec2 way;
  float scale;
  bool is_tip;
} spout;

static spout spout_at(const taro_pose *pose, vec2 at, bool is_tip) {
  const vec2 start = taro_posed(pose, at);
  const vec2 way = direction(start, taro_posed(pose, taro_scaled(at, 1.01f)));

  return (spout){.start = start, .way = way, .scale = taro_posed_scale(pose, at), .is_tip = is_tip};
}

static spout tip_spout(const taro_pose *pose) { return spout_at(pose, vec2(TARO_LENGTH, 0), true); }

static bool leaves_by_tip(const taro_event *drip) {
  const vec2 at = taro_to_leaf(drip->x, drip->y);
  const vec2 edge = taro_scaled(direction(vec2(0, 0), at), taro_outline(at));

  return taro_length(edge.x - TARO_LENGTH, edge.y) < TARO_TIP_ZONE;
}

static spout spout_of(const taro_pose *pose, const taro_event *drip) {
  return leaves_by_tip(drip) ? tip_spout(pose) : spout_at(pose, taro_to_leaf(drip->x, drip->y), false);
}

static vec2 fallen(spout from, float age) {
  const vec2 straight = taro_along(from.start, from.way, (FALL_SPEED + FALL_GAIN * age / 2) * age);
  return vec2(straight.x, straight.y + FALL_CURVE * age * age / 2);
}

// A drip shrinks as it falls away. From the tip it starts hidden in the thread, which it leaves as a swelling.
static taro_blob drip_blob(spout from, const taro_event *drip, float full_radius, float age) {
  const float luck = fb_hash_unit(drip->number) - 0.5f;
  const float receding = (1 - taro_eighth_power(age / FALL_TIME)) / (1 + 4.2f * age);
  const float emerging = from.is_tip ? fb_smoothstepf(-0.08f, THREAD_TIME, age) : 1;
  const float radius = full_radius * from.scale * receding * emerging * (1 + 0.5f * luck * age / FALL_TIME);

  // Some run ahead and some lag, so that gaps open.
  const float own_age = age * (1 + 0.04f * luck);
  const vec2 centre = fallen(from, own_age);
  const float wobble = 0.3f * fb_cosf(34 * age + 3 * luck) * (1 - age / FALL_TIME);

  return taro_teardrop(centre, radius + 0.01f, direction(centre, fallen(from, own_age + 0.01f)), 1.15f + wobble * 0.5f,
                       0);
}

// It is thickest at the leaf, and grows longer and wider with the water in it.
static taro_blob thread_blob(const taro_pose *pose, float area) {
  const spout tip = tip_spout(pose);
  const float radius = 0.62f * tip.scale * taro_radius_of(area);
  const float elongation = 1 + fb_minf(radius / 9, 1.8f);
  const vec2 centre = taro_along(tip.start, tip.way, 0.5f * radius * elongation);

  return taro_teardrop(centre, radius, tip.way, elongation, -0.6f * fb_minf(radius / 8, 1));
}

// Drips that leave the tip too close together to be told apart are drawn in pairs, as the earlier of the two.
static float paired_radius(const taro_events *drips, int index) {
  const taro_event *first = &drips->latest[index & ~1];
  const taro_event *second = first + 1;
  const bool paired = second->number == first->number + 1 && second->clock - first->clock <= PAIRING_TICKS &&
                      leaves_by_tip(first) && leaves_by_tip(second);

  if (!paired) return drips->latest[index].radius;
  return index % 2 ? 0 : taro_length(first->radius, second->radius);
}

size_t taro_add_falling(const taro_state *state, const taro_pose *pose, taro_blob *blobs) {
  size_t count = 0;
  float in_thread = 0;

  for (int i = 0; i < TARO_EVENTS; i++) {
    const taro_event *drip = &state->drips.latest[i];
    const float age = (float)fb_seconds(state->clock - drip->clock);
    if (!drip->number || age >= FALL_TIME) continue;

    const spout from = spout_of(pose, drip);
    const float share = fb_smoothstepf(-0.02f, 0.04f, age) * (1 - fb_smoothstepf(0.04f, THREAD_TIME, age));
    if (from.is_tip) in_thread += share * (float)taro_area_of(drip->radius);

    const float radius = from.is_tip ? paired_radius(&state->drips, i) : drip->radius;
    if (radius > TARO_LARGEST_MIST) blobs[count++] = drip_blob(from, drip, radius, age);
  }

  if (in_thread > 1) blobs[count++] = thread_blob(pose, in_thread);
  return count;
}
