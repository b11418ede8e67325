#include "kit/sim/runfile_text.h"

#include <stdio.h>

static void put_string(fb_sink sink, const char *text) {
  fb_put(sink, "\"");
  for (; *text; text++) {
    char letter[8] = {*text};
    if (*text == '"' || *text == '\\') snprintf(letter, sizeof letter, "\\%c", *text);
    else if (*text == '\n') snprintf(letter, sizeof letter, "\\n");
    else if ((unsigned char)*text < ' ') snprintf(letter, sizeof letter, "\\u%04X", (unsigned)*text);
    fb_put(sink, letter);
  }
  fb_put(sink, "\"");
}

static void put_text(fb_sink sink, const char *before, const char *text) {
  fb_put(sink, before);
  put_string(sink, text);
}

static void put_number(fb_sink sink, const char *before, double number) {
  fb_put(sink, before);
  fb_put(sink, fb_exact(number).text);
}

static void put_value(fb_sink sink, const fb_param *row, const fb_typed *value) {
  if (row->type == FB_CHOICE || row->type == FB_TEXT) put_string(sink, value->text);
  else fb_put(sink, value->text);
}

static void put_parameters(fb_sink sink, const fb_spec *spec) {
  const fb_param *rows = fb_spec_rows(spec);
  fb_put(sink, ",\n  \"parameters\": {");
  FB_EACH(row, rows) {
    const fb_typed value = fb_param_typed(row, spec->params);
    put_text(sink, row == rows ? "\n    " : ",\n    ", row->name);
    fb_put(sink, ": ");
    put_value(sink, row, &value);
  }
  fb_put(sink, rows->name ? "\n  }" : "}");
}

static void put_input(fb_sink sink, const fb_spec *spec, const fb_input *input) {
  put_number(sink, "{\"tick\": ", (double)input->tick);

  if (input->kind == FB_INPUT_POINTER) {
    put_number(sink, ", \"pointer\": [", input->x);
    put_number(sink, ", ", input->y);
    fb_put(sink, input->down ? "], \"pressed\": true" : "]");
  } else if (input->kind == FB_INPUT_LEAVE) {
    fb_put(sink, ", \"pointer\": null");
  } else if (input->kind == FB_INPUT_ACTION) {
    put_text(sink, input->down ? ", \"action\": " : ", \"release\": ", spec->model->actions[input->index].name);
  } else {
    const fb_param *row = fb_spec_rows(spec) + input->index;
    const fb_typed value = fb_value_typed(row, input->x);
    put_text(sink, ", \"set\": ", row->name);
    fb_put(sink, ", \"value\": ");
    put_value(sink, row, &value);
  }
  fb_put(sink, "}");
}

void fb_spec_write(const fb_spec *spec, const char *hash, fb_sink sink) {
  // Version 2 adds only dt, so a run without one is written in the version that every release can read.
  const bool has_clock = fb_has_clock(spec->study);
  put_text(sink, "{\n  \"format\": ", FB_RUN_FORMAT);
  put_number(sink, ",\n  \"version\": ", has_clock ? FB_RUN_VERSION : 1);

  put_text(sink, ",\n  \"study\": ", spec->study->name);
  put_number(sink, ",\n  \"seed\": ", (double)spec->seed);
  if (has_clock) put_number(sink, ",\n  \"dt\": ", spec->dt);
  if (fb_spec_setting(spec, "duration", &(fb_param){0}, NULL))
    put_number(sink, ",\n  \"duration\": ", fb_spec_duration(spec));
  if (hash) put_text(sink, ",\n  \"hash\": ", hash);
  put_parameters(sink, spec);

  put_number(sink, ",\n  \"camera\": {\"shot\": ", spec->camera.shot);
  put_number(sink, ", \"yaw\": ", spec->camera.yaw);
  put_number(sink, ", \"pitch\": ", spec->camera.pitch);
  put_number(sink, ", \"zoom\": ", spec->camera.zoom);

  fb_put(sink, "},\n  \"inputs\": [");
  for (size_t i = 0; i < spec->input_count; i++) {
    fb_put(sink, i ? ",\n    " : "\n    ");
    put_input(sink, spec, &spec->inputs[i]);
  }
  fb_put(sink, spec->input_count ? "\n  ]\n}\n" : "]\n}\n");
}
