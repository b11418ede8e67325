// Reading a moment of the field: what the study's series and the scene both need.
#pragma once

#include "models/grass/grass.h"

// One blade. The moment owns its pack.
typedef struct {
  const blade_pack *pack;
  int lane;
  int segments;
} grass_blade;

FB_INLINE grass_blade grass_blade_at(const fb_moment *now, int index) {
  const grass_state *state = now->state;
  const int segments = state->design.segments;
  const void *pack = state->packs + (size_t)(index / BLADE_PACK) * blade_pack_size(segments);

  return (grass_blade){.pack = pack, .lane = index % BLADE_PACK, .segments = segments};
}

FB_INLINE grass_blade grass_tracked(const fb_moment *now) {
  const grass_state *state = now->state;
  return grass_blade_at(now, state->tracked);
}

FB_INLINE float grass_x(grass_blade blade) { return blade.pack->x[blade.lane]; }
FB_INLINE float grass_z(grass_blade blade) { return blade.pack->z[blade.lane]; }
FB_INLINE float grass_length(grass_blade blade) { return blade.pack->length[blade.lane]; }
FB_INLINE float grass_lean(grass_blade blade) { return blade.pack->lean[blade.lane]; }
FB_INLINE float grass_bend(grass_blade blade, int joint) { return blade.pack->joints[joint].bend[blade.lane]; }
FB_INLINE float grass_tip(grass_blade blade) { return blade_tip(blade.pack, blade.segments, blade.lane); }

FB_INLINE wind_field grass_wind(const fb_moment *now) {
  const grass_state *state = now->state;
  const grass_params *params = now->params;
  return wind_now(&state->wind, &params->wind);
}

// The probe stands at the tracked blade's depth, `probe_offset` upwind of it.
FB_INLINE float grass_probe_x(const fb_moment *now) {
  const grass_params *params = now->params;
  return grass_x(grass_tracked(now)) - (float)params->probe_offset;
}

FB_INLINE float grass_probe_wind(const fb_moment *now) {
  const wind_field wind = grass_wind(now);
  return wind_at(&wind, grass_probe_x(now), grass_z(grass_tracked(now)));
}
