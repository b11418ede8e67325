// The colour of water, for C and shaders alike: beads as silver lenses, and the plain marks of rain. It follows
// ink.glsl, pose.glsl and field.glsl. Colours are premultiplied, and light comes from the top left.

// A bead with its three nearest neighbours. It paints the pixels where its own term of the field is the largest.
FB_STRUCT(taro_lens) {
  taro_blob own;
  taro_blob first;
  taro_blob second;
  taro_blob third;
};

// Half the length and half the width of the rectangle that holds a blob's water and its shadow.
FB_INLINE vec2 taro_lens_reach(taro_blob own, float pixel) {
  float margin = 3.0f * own.place.w + pixel;
  float widest = 1.0f + 0.5f * own.shape.w * own.shape.w;

  return vec2(own.place.z * own.shape.z + margin, widest * own.place.z / own.shape.z + margin);
}

FB_INLINE float taro_contact_shadow(taro_blob own, float x, float y) {
  float width = own.place.w;
  float distance = taro_sight_of(own, x - 0.6f * width, y - 0.9f * width).distance;

  return 0.55f * fb_smoothstepf(0.0f, 1.0f, (1.7f * width - distance) / (2.6f * width));
}

// A disc in the dome's coordinates, with an edge `soft` wide.
FB_INLINE float taro_spot(vec2 dome, float x, float y, float radius, float soft) {
  return taro_unit((radius - taro_length(dome.x - x, dome.y - y)) / soft + 0.5f);
}

// Air is trapped between the bead and the wax, and mirrors the sky, most on the far side and toward the rim. The leaf
// shows through that, and its ink, which is far darker than its green, shows most.
FB_INLINE vec3 taro_mirror(vec3 beneath, float far_side, float steep) {
  float ink = 1.0f - fb_smoothstepf(0.1f, 0.3f, beneath.y);
  float lit = fb_smoothstepf(-0.6f, 0.8f, far_side);
  vec3 silver = taro_mix(taro_rgb(0x849cb0u), taro_rgb(0xf0f4fcu), lit);

  vec3 cooled = vec3(beneath.x, beneath.y, fb_mixf(beneath.z, beneath.y, 0.75f));
  vec3 tint = taro_mix(taro_lit(cooled, 1.1f + 0.35f * lit), silver, 0.3f + 0.24f * lit + 0.38f * steep * steep);
  return taro_mix(tint, taro_rgb(0x12332au), 0.72f * ink);
}

// 1 between two levels, with edges `soft` wide.
FB_INLINE float taro_band(float value, float from, float to, float soft) {
  return taro_unit(fb_minf(value - from, to - value) / soft + 0.5f);
}

// `steep` runs from 0 on top of the water to 1 at its rim, and `blur` is a pixel against the radius.
FB_INLINE vec3 taro_silvered(vec3 beneath, vec2 dome, float steep, float blur) {
  float far_side = 0.1f * dome.x + dome.y;
  float facing = -far_side / (steep + 0.05f);
  float soft = blur + 0.02f;
  vec3 tint = taro_mirror(beneath, far_side, steep);

  // The shoulder mirrors the dark leaves round about, most on the side of the light.
  float shoulder = fb_smoothstepf(0.0f, 0.1f + blur, steep - 0.76f - 0.13f * far_side);
  tint = taro_mix(tint, taro_rgb(0x13242bu), 0.9f * shoulder * taro_unit(0.8f + 0.5f * facing));

  // Inside that lies an arc of bright sky, and opposite it the light that the bead has gathered.
  float arc = 0.13f * taro_unit(1.7f * facing - 0.1f);
  tint = taro_mix(tint, taro_rgb(0xf6fbffu),
                  0.6f * taro_unit(30.0f * arc) * taro_band(steep, 0.58f - arc, 0.56f + 0.7f * arc, 1.5f * soft));
  tint = taro_mix(tint, taro_rgb(0xffffffu),
                  0.85f * taro_band(steep, 0.68f, 0.88f, 0.12f + blur) * taro_unit(-1.6f * facing - 0.3f));

  // At the rim come a thread of sky, the green of the leaf, and a dark line.
  vec3 rim = taro_mix(taro_rgb(0x8cc79au), taro_rgb(0xd5e4eeu), taro_unit(0.7f + facing));
  tint = taro_mix(tint, rim, 0.85f * fb_smoothstepf(0.87f, 0.94f, steep));
  tint = taro_mix(tint, taro_rgb(0x0f2224u), 0.7f * fb_smoothstepf(0.95f - 0.2f * blur, 1.01f + blur, steep));

  float glint = taro_spot(dome, -0.34f, -0.42f, 0.13f + 0.25f * blur, soft);
  return taro_mix(tint, taro_rgb(0xffffffu), glint);
}

// The lens reads the leaf from nearer its centre, which magnifies, and from toward the light, which shifts.
FB_INLINE vec3 taro_beneath(taro_pose pose, vec2 at, vec2 dome, float radius, float steep, float pixel) {
  float pull = radius * (0.56f - 0.4f * steep * steep * steep);
  vec2 read = taro_along(taro_along(at, dome, -pull), vec2(0.09f, 0.12f), -radius);
  vec4 leaf = taro_leaf_colour(taro_unposed(pose, read.x, read.y), 0.6f * pixel);
  float air = 1.0f - leaf.w;

  return vec3(leaf.x + 0.26f * air, leaf.y + 0.4f * air, leaf.z + 0.39f * air);
}

FB_INLINE vec4 taro_lens_colour(taro_lens lens, taro_pose pose, float x, float y, float pixel) {
  taro_field own = taro_field_of(lens.own, x, y);
  taro_field field = taro_field_join(own, taro_field_of(lens.first, x, y));
  field = taro_field_join(field, taro_field_of(lens.second, x, y));
  field = taro_field_join(field, taro_field_of(lens.third, x, y));

  float distance = taro_field_distance(field);
  float radius = field.radius / field.sum;
  vec2 dome = taro_scaled(field.dome, 1.0f / field.sum);

  // In a neck the two domes cancel, so there the rim comes from the distance.
  float depth = distance / radius;
  float steep = fb_maxf(taro_length(dome.x, dome.y) * taro_unit(1.0f + 0.1f * depth), taro_unit(1.0f + 2.2f * depth));

  vec3 beneath = taro_beneath(pose, vec2(x, y), dome, radius, steep, pixel);
  vec3 tint = taro_silvered(beneath, dome, steep, fb_minf(pixel / radius, 0.6f));
  float wet = taro_unit(0.5f - distance / pixel);
  vec4 water = taro_covering(tint, own.sum >= field.strongest ? wet : 0.0f);

  float on_leaf = taro_unit(0.2f * taro_inside(taro_unposed(pose, x, y)));
  water.w += (1.0f - wet) * on_leaf * taro_contact_shadow(lens.own, x, y);
  return water;
}

// A pale line that keeps a distance from a segment: a streak of rain, or a splash's ring.
FB_STRUCT(taro_mark) {
  vec4 ends; // of the segment
  vec4 look; // that distance, half the line's width, and its alpha at each end
};

FB_INLINE float taro_mark_reach(taro_mark mark, float pixel) { return mark.look.x + mark.look.y + 0.5f * pixel; }

FB_INLINE vec4 taro_mark_colour(taro_mark mark, float x, float y, float pixel) {
  vec2 segment = vec2(mark.ends.z - mark.ends.x, mark.ends.w - mark.ends.y);
  vec2 from_start = vec2(x - mark.ends.x, y - mark.ends.y);
  float along = taro_unit(taro_dot(from_start, segment) / (taro_dot(segment, segment) + 1e-6f));

  vec2 away = taro_along(from_start, segment, -along);
  float cover = taro_line(taro_length(away.x, away.y) - mark.look.x, mark.look.y, pixel);
  return taro_covering(taro_rgb(0xe4f1f2u), cover * fb_mixf(mark.look.z, mark.look.w, along));
}
