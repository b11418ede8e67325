// Rain in the air: its streaks, and the splashes of drops that have just landed.
#include "render/taro/scene.h"

#define SPLASH_TIME 0.42f // s
#define STREAK_MARGIN 6.0f

constexpr int STREAK_TICKS = 26;

static taro_mark mark_between(vec2 from, vec2 to, float half_width, float first_alpha, float last_alpha) {
  return (taro_mark){.ends = vec4(from.x, from.y, to.x, to.y), .look = vec4(0, half_width, first_alpha, last_alpha)};
}

// A ring and a few specks of spray. `age` runs from 0 to 1.
static size_t add_splash(const taro_event *drop, vec2 centre, float age, taro_mark *marks) {
  const float fade = taro_square(1 - age);
  const float spread = 1 - fade;

  marks[0] = mark_between(centre, centre, 0.55f, 0.7f * fade, 0.7f * fade);
  marks[0].look.x = drop->radius + 17 * spread;

  for (uint32_t i = 0; i < TARO_SPRAY; i++) {
    const float luck = fb_hash_unit(drop->number * TARO_SPRAY + i);
    const float turn = (float)FB_TAU * ((float)i + luck) / TARO_SPRAY;
    const vec2 way = {.x = cosf(turn), .y = sinf(turn)};

    const vec2 head = taro_along(centre, way, drop->radius + (12 + 16 * luck) * spread);
    const vec2 tail = taro_along(head, way, -6 * (1 - age));
    marks[1 + i] = mark_between(tail, head, 1.1f - 0.6f * age, 0.1f * fade, 1 - age);
  }
  return 1 + TARO_SPRAY;
}

// A streak runs down and to the left.
static bool crosses_words(const taro_boxes *seen, vec4 ends) {
  for (int i = 0; i < seen->count; i++) {
    const taro_box box = seen->at[i];
    const bool level = ends.y < box.bottom + STREAK_MARGIN && ends.w > box.top - STREAK_MARGIN;
    const bool abreast = ends.z < box.right + STREAK_MARGIN && ends.x > box.left - STREAK_MARGIN;
    if (level && abreast) return true;
  }
  return false;
}

// Each streak lives a moment, and then starts again somewhere else. In lighter rain more of them are clear.
static taro_mark streak_of(const taro_state *state, int index) {
  const int64_t clock = state->clock + 7 * (int64_t)index;
  const uint32_t life = 4 * (uint32_t)(clock / STREAK_TICKS * TARO_STREAKS + index);
  const float age = (float)(clock % STREAK_TICKS) / STREAK_TICKS;

  const vec2 start = {
      .x = fb_mixf(-200, TARO_PAGE_WIDTH + 250, fb_hash_unit(life)),
      .y = fb_mixf(-150, TARO_PAGE_HEIGHT, fb_hash_unit(life + 1)),
  };
  const vec2 slant = {.x = -0.3f, .y = 1};
  const vec2 tail = taro_along(start, slant, 150 * age);
  const vec2 head = taro_along(tail, slant, 34 + 40 * fb_hash_unit(life + 2));

  const float shown = taro_unit(8 * ((float)state->weather.intensity - fb_hash_unit(life + 3)));
  return mark_between(tail, head, 0.55f, 0, 1.7f * age * (1 - age) * shown);
}

size_t taro_add_rain(const taro_state *state, const taro_pose *pose, taro_mark *marks) {
  size_t count = 0;

  for (int i = 0; i < TARO_EVENTS; i++) {
    const taro_event *drop = &state->landings.latest[i];
    const float age = (float)fb_seconds(state->clock - drop->clock) / SPLASH_TIME;
    if (drop->number && age < 1) count += add_splash(drop, taro_posed_page(pose, drop->x, drop->y), age, marks + count);
  }

  taro_boxes seen = state->words;
  for (int i = 0; i < seen.count; i++) seen.at[i] = taro_posed_box(pose, seen.at[i]);

  for (int i = 0; i < TARO_STREAKS; i++) {
    const taro_mark streak = streak_of(state, i);
    if (streak.look.w > 0 && !crosses_words(&seen, streak.ends)) marks[count++] = streak;
  }
  return count;
}
