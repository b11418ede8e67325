#include "kit/publish/pandoc.h"

#define FILTERS "kit/publish/pandoc/"

json_t *fb_pandoc_request(const fb_notebook *notebook, const char *name, unsigned targets) {
  const fb_visibility_options options = {.targets = targets, .marks_selected = true};
  g_autofree char *text = fb_remove_hidden_content(notebook->path, notebook->text, options);
  g_autofree char *path = g_utf8_make_valid(notebook->path, -1);
  g_autofree char *folder = g_path_get_dirname(path);
  return json_pack("{ss ss ss ss}", "text", text, "path", path, "folder", folder, "name", name);
}

static void append_lua_string(GString *lua, const char *text) {
  g_string_append_c(lua, '"');
  for (const char *at = text; *at; at++) {
    if (*at == '"' || *at == '\\' || g_ascii_iscntrl(*at)) g_string_append_printf(lua, "\\%03d", *at);
    else g_string_append_c(lua, *at);
  }
  g_string_append_c(lua, '"');
}

// Pandoc 2 cannot read JSON in a filter. A request holds only text, truths, lists and objects.
static void append_lua(GString *lua, json_t *value) {
  if (json_is_string(value)) {
    append_lua_string(lua, json_string_value(value));
    return;
  }
  if (!json_is_object(value) && !json_is_array(value)) {
    g_string_append(lua, json_is_true(value) ? "true" : "false");
    return;
  }

  const char *key;
  size_t index;
  json_t *member;
  g_string_append_c(lua, '{');
  json_object_foreach(value, key, member) {
    g_string_append_c(lua, '[');
    append_lua_string(lua, key);
    g_string_append(lua, "]=");
    append_lua(lua, member);
    g_string_append_c(lua, ',');
  }
  json_array_foreach(value, index, member) {
    append_lua(lua, member);
    g_string_append_c(lua, ',');
  }
  g_string_append_c(lua, '}');
}

static bool unpack_filters(const char *scratch, GError **error) {
  FB_EACH(asset, fb_kit_assets) {
    if (!g_str_has_prefix(asset->name, FILTERS)) continue;
    g_autofree char *path = g_build_filename(scratch, asset->name + strlen(FILTERS), NULL);
    if (!fb_write_file(path, asset->bytes, asset->size, error)) return false;
  }
  return true;
}

static json_t *read_report(const char *scratch, const char *name, GError **error) {
  g_autofree char *path = g_build_filename(scratch, name, NULL);
  g_autoptr(GBytes) bytes = fb_file_bytes(path, error);
  json_t *report = bytes ? fb_json_of_bytes(bytes) : NULL;
  if (bytes && !report) fb_set_error(error, "pandoc's report is not JSON; is the bibliography saved as UTF-8?");
  return report;
}

json_t *fb_pandoc_run(json_t *request, const char *filter, const char *scratch, GError **error) {
  g_autoptr(GString) lua = g_string_new("return ");
  append_lua(lua, request);
  g_autofree char *request_path = g_build_filename(scratch, "request.lua", NULL);
  if (!unpack_filters(scratch, error) || !fb_write_file(request_path, lua->str, lua->len, error)) return NULL;

  // With the scratch folder as its data folder, pandoc sees none of the user's own settings or start-up code.
  g_autofree char *first = g_strdup_printf("%s/read.lua", scratch);
  g_autofree char *last = g_strdup_printf("%s/%s.lua", scratch, filter);
  g_autofree char *file = g_strdup_printf("%s/%s", scratch, g_str_equal(filter, "word") ? "paper.docx" : "unused.txt");
  g_autofree char *resources = g_strconcat(scratch, ":.", NULL);
  const char *const arguments[] = {
      "pandoc",          "--from=markdown", "--data-dir",   scratch, "--lua-filter", first, "--citeproc",
      "--resource-path", resources,         "--lua-filter", last,    "--output",     file,  NULL};
  g_autoptr(GBytes) printed = fb_tool_run((fb_tool){.arguments = arguments, .goal = "article"}, error);

  g_autoptr(json_t) report = printed ? read_report(scratch, "read.json", error) : NULL;
  g_autoptr(json_t) written = report ? read_report(scratch, "write.json", error) : NULL;
  if (!written) return NULL;
  json_array_extend(json_object_get(report, "problems"), json_object_get(written, "problems"));
  json_array_extend(json_object_get(report, "notices"), json_object_get(written, "notices"));
  json_object_update_missing(report, written);
  return g_steal_pointer(&report);
}

static GBytes *make_outline(void *context, GError **error) {
  json_t *request = context;
  g_auto(fb_scratch) scratch = fb_scratch_new(error);
  g_autoptr(json_t) report = scratch ? fb_pandoc_run(request, "page", scratch, error) : NULL;
  return report ? fb_bytes_of_json(report) : NULL;
}

// A key for what a program makes of some JSON with the help of the filters.
static char *key_of(const char *program, json_t *input, const char *more) {
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  g_autoptr(GBytes) bytes = fb_bytes_of_json(input);
  g_checksum_update(checksum, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
  FB_EACH(asset, fb_kit_assets)
    if (g_str_has_prefix(asset->name, FILTERS)) g_checksum_update(checksum, asset->bytes, (gssize)asset->size);
  return g_strdup_printf("%s %s %s %s", program, fb_hash_text(fb_program_stamp(program)).text,
                         g_checksum_get_string(checksum), more);
}

static json_t *kept_outline(fb_store *store, json_t *request, const char *files, GError **error) {
  g_autofree char *key = key_of("pandoc", request, files);
  g_autoptr(GBytes) bytes = fb_store_file(store, (fb_recipe){.words = key}, make_outline, request, error);
  return bytes ? fb_json_of_bytes(bytes) : NULL;
}

// Which bibliographies a notebook reads is known only once it is read. So the first outline of a text says which, and
// if they have changed since, their checksums join the key.
json_t *fb_pandoc_outline(fb_store *store, json_t *request, GError **error) {
  g_autoptr(json_t) outline = kept_outline(store, request, "", error);
  g_autoptr(GString) checksums = g_string_new(NULL);
  bool is_current = true;

  size_t index;
  json_t *file;
  json_array_foreach(json_object_get(outline, "reads"), index, file) {
    g_autoptr(GBytes) bytes = fb_file_bytes(fb_json_string(file, "path"), NULL);
    g_autofree char *checksum = bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes) : g_strdup("");
    g_string_append_printf(checksums, "%s,", checksum);
    is_current = is_current && g_str_equal(checksum, fb_json_string(file, "sha1"));
  }
  return is_current ? g_steal_pointer(&outline) : kept_outline(store, request, checksums->str, error);
}

const char *fb_katex_folder(void) {
  const char *chosen = g_getenv("FIELDBOOK_KATEX");
  return chosen && *chosen ? chosen : "/usr/share/javascript/katex";
}

static char *katex_script(void) {
  g_autofree char *path = g_build_filename(fb_katex_folder(), "katex.min.js", NULL);
  return g_canonicalize_filename(path, NULL);
}

static GBytes *run_katex(void *context, GError **error) {
  json_t *equations = context;
  g_autofree char *katex = katex_script();
  g_autoptr(GBytes) input = fb_bytes_of_json(equations);
  const char *const arguments[] = {"node", "--eval", fb_asset_text(fb_kit_assets, FILTERS "typeset.js"), katex, NULL};
  return fb_tool_run((fb_tool){.arguments = arguments, .goal = "article", .input = input}, error);
}

json_t *fb_typeset_equations(fb_store *store, json_t *equations, GError **error) {
  if (!json_array_size(equations)) return json_array();

  g_autofree char *katex = katex_script();
  const uint64_t stamp = fb_file_stamp(katex);
  if (!stamp) {
    g_autofree char *hint = fb_format_install_hint("article", "libjs-katex");
    fb_set_error(error, "equations need KaTeX, and %s is missing: %s, or set FIELDBOOK_KATEX to its directory", katex,
                 hint);
    return NULL;
  }

  g_autofree char *key = key_of("node", equations, fb_hash_text(stamp).text);
  g_autoptr(GBytes) bytes = fb_store_file(store, (fb_recipe){.words = key}, run_katex, equations, error);
  json_t *typeset = bytes ? fb_json_of_bytes(bytes) : NULL;
  if (bytes && !typeset) fb_set_error(error, "node printed something other than the equations");
  return typeset;
}
