// The calls on a cairo_t that a page has. A study that makes any other is not built for the page.

function pathCalls({ memory }, on) {
  return {
    cairo_move_to: on((cr, x, y) => cr.outline.moveTo(cr.at(x, y))),
    cairo_line_to: on((cr, x, y) => cr.outline.lineTo(cr.at(x, y))),
    cairo_curve_to: on((cr, x1, y1, x2, y2, x, y) => cr.outline.curveTo(cr.at(x1, y1), cr.at(x2, y2), cr.at(x, y))),
    cairo_rel_move_to: on((cr, x, y) => cr.outline.moveTo(cr.fromHere(x, y))),
    cairo_rel_line_to: on((cr, x, y) => cr.outline.lineTo(cr.fromHere(x, y))),
    cairo_rel_curve_to: on((cr, x1, y1, x2, y2, x, y) =>
      cr.outline.curveTo(cr.fromHere(x1, y1), cr.fromHere(x2, y2), cr.fromHere(x, y)),
    ),
    cairo_rectangle: on((cr, ...box) => cr.rectangle(...box)),
    cairo_arc: on((cr, ...arc) => cr.arc(...arc, 1)),
    cairo_arc_negative: on((cr, ...arc) => cr.arc(...arc, -1)),
    cairo_close_path: on((cr) => cr.outline.close()),
    cairo_new_path: on((cr) => cr.newPath()),
    cairo_new_sub_path: on((cr) => Object.assign(cr.outline, { point: null })),
    cairo_has_current_point: on((cr) => cr.outline.point !== null),

    cairo_get_current_point: on((cr, xAddress, yAddress) => {
      const { point } = cr.outline;
      const [x, y] = point ? mapPoint(inverse(cr.state.toPixels), ...point) : [0, 0];
      memory.putDouble(xAddress, x);
      memory.putDouble(yAddress, y);
    }),
  };
}

function transformCalls({ memory }, on) {
  const forth = (mapping) => on((cr, x, y) => mapInPlace(memory, mapping, cr.state.matrix, x, y));
  const back = (mapping) => on((cr, x, y) => mapInPlace(memory, mapping, inverse(cr.state.matrix), x, y));

  return {
    cairo_translate: on((cr, x, y) => cr.transform(translation(x, y))),
    cairo_scale: on((cr, x, y) => cr.transform(scaling(x, y))),
    cairo_rotate: on((cr, angle) => cr.transform(rotation(angle))),
    cairo_transform: on((cr, matrix) => cr.transform(readMatrix(memory, matrix))),
    cairo_set_matrix: on((cr, matrix) => cr.setMatrix(readMatrix(memory, matrix))),
    cairo_get_matrix: on((cr, matrix) => writeMatrix(memory, matrix, cr.state.matrix)),
    cairo_identity_matrix: on((cr) => cr.setMatrix(IDENTITY)),
    cairo_user_to_device: forth(mapPoint),
    cairo_user_to_device_distance: forth(mapDistance),
    cairo_device_to_user: back(mapPoint),
    cairo_device_to_user_distance: back(mapDistance),
  };
}

function imageAt(world, surface, x, y) {
  const pattern = new ImagePattern(world, world.handles.get(surface));
  pattern.matrix = translation(-x, -y);
  return pattern;
}

function styleCalls(world, on) {
  const { memory, handles } = world;
  const setter = (property, names) =>
    on((cr, value) => Object.assign(cr.state, { [property]: names?.[value] ?? value }));

  return {
    cairo_set_source_rgb: on((cr, ...colour) => cr.setSource(new Solid(world, ...colour))),
    cairo_set_source_rgba: on((cr, ...colour) => cr.setSource(new Solid(world, ...colour))),
    cairo_set_source: on((cr, pattern) => cr.setSource(handles.get(pattern).hold())),
    cairo_set_source_surface: on((cr, surface, x, y) => cr.setSource(imageAt(world, surface, x, y))),
    cairo_get_source: on((cr) => cr.state.source.handle),
    cairo_set_operator: setter("operator", OPERATORS),
    cairo_get_operator: on((cr) => OPERATORS.indexOf(cr.state.operator)),
    cairo_set_fill_rule: setter("rule", ["nonzero", "evenodd"]),
    cairo_set_line_width: setter("lineWidth"),
    cairo_get_line_width: on((cr) => cr.state.lineWidth),
    cairo_set_line_cap: setter("lineCap", ["butt", "round", "square"]),
    cairo_set_line_join: setter("lineJoin", ["miter", "round", "bevel"]),
    cairo_set_miter_limit: setter("miterLimit"),
    cairo_set_antialias: () => {},
    cairo_set_tolerance: () => {},

    cairo_set_dash: on((cr, dashes, count, offset) => {
      cr.state.dashes = count ? [...memory.doubles(dashes, count)] : [];
      cr.state.lineDashOffset = offset;
    }),
  };
}

function markCalls(world, on) {
  const fill = (cr) => cr.fill(cr.outline);
  const stroke = (cr) => cr.stroke();
  const clip = (cr) => cr.clip();
  const usingUpPath = (work) =>
    on((cr) => {
      work(cr);
      cr.newPath();
    });

  return {
    cairo_fill: usingUpPath(fill),
    cairo_fill_preserve: on(fill),
    cairo_stroke: usingUpPath(stroke),
    cairo_stroke_preserve: on(stroke),
    cairo_clip: usingUpPath(clip),
    cairo_clip_preserve: on(clip),
    cairo_reset_clip: on((cr) => Object.assign(cr.state, { clip: null })),
    cairo_paint: on((cr) => cr.fill(null)),
    cairo_paint_with_alpha: on((cr, alpha) => cr.fill(null, Math.min(Math.max(alpha, 0), 1))),
    cairo_push_group: on((cr) => cr.pushGroup()),
    cairo_pop_group: on((cr) => cr.popGroup().handle),
    cairo_pop_group_to_source: on((cr) => cr.setSource(cr.popGroup())),
    cairo_mask: on((cr, pattern) => cr.mask(world.handles.get(pattern))),

    cairo_mask_surface: on((cr, surface, x, y) => {
      const pattern = imageAt(world, surface, x, y);
      cr.mask(pattern);
      pattern.drop();
    }),
  };
}

function cairoCalls(world) {
  const { handles } = world;
  const on =
    (work) =>
    (handle, ...values) =>
      work(handles.get(handle), ...values);

  return {
    cairo_create: (surface) => new Painter(world, handles.get(surface)).handle,
    cairo_reference: on((cr) => cr?.hold().handle ?? 0),
    cairo_destroy: on((cr) => cr?.drop()),
    cairo_save: on((cr) => cr.save()),
    cairo_restore: on((cr) => cr.restore()),
    cairo_status: () => 0,
    cairo_get_target: on((cr) => cr.surface.handle),
    cairo_get_group_target: on((cr) => cr.state.target.handle),
    cairo_get_user_data: on((cr, key) => cr.userData(key)),
    cairo_set_user_data: on((cr, key, data, destroy) => cr.setUserData(key, data, destroy)),

    ...pathCalls(world, on),
    ...transformCalls(world, on),
    ...styleCalls(world, on),
    ...markCalls(world, on),
    ...patternCalls(world),
    ...surfaceCalls(world),
    ...matrixCalls(world),
  };
}
