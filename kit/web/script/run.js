// Putting together the run that a figure opens: from an author's choices, or from a run file.

// `explored` comes from the page's controls, and the figure's own choices override it.
function draftChoices(machine, { explored = "", run = "", shot = "" }) {
  machine.call("draft_afresh");
  machine.call("draft_choices", explored);
  machine.call("draft_choices", run);
  if (shot) machine.call("draft_shot", shot);
}

function draftInput(machine, input) {
  const { tick } = input;
  if (input.pointer) machine.call("draft_pointer", tick, ...input.pointer, input.pressed === true);
  else if (input.pointer === null) machine.call("draft_leave", tick);
  else if ("action" in input) machine.call("draft_action", tick, input.action, true);
  else if ("release" in input) machine.call("draft_action", tick, input.release, false);
  else machine.call("draft_change", tick, input.set, String(input.value));
}

// The file is one that fieldbook wrote for this page, and C checks each name and value in it.
function draftRunFile(machine, text) {
  const file = JSON.parse(text);
  const { seed, dt, duration, parameters, inputs = [], camera = {} } = file;
  machine.call("draft_afresh");

  for (const [name, value] of Object.entries({ ...parameters, seed, dt, duration })) {
    if (value !== undefined) machine.call("draft_setting", name, String(value));
  }
  for (const input of inputs) draftInput(machine, input);

  const { shot = 0, yaw = 0, pitch = 0, zoom = 0 } = camera;
  machine.call("draft_camera", shot, yaw, pitch, zoom);
}
