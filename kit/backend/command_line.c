#include "kit/backend/command_line.h"

#include "kit/backend/environment.h"
#include "kit/backend/kit_digests.h"
#include "kit/backend/placeholders.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>

constexpr int MAX_INPUT_DEPTH = 32;

void fb_clear_command_line(fb_command_line *line) {
  g_free(line->program);
  g_strfreev(line->arguments);
  g_strfreev(line->environment);
}

static GStrv expand_list(const char *const *texts, const fb_spec *spec, const char *project) {
  GPtrArray *expanded = g_ptr_array_new();
  for (const char *const *text = texts; text && *text; text++)
    g_ptr_array_add(expanded, fb_expand_argument(*text, spec, project));
  g_ptr_array_add(expanded, NULL);
  return (GStrv)g_ptr_array_free(expanded, FALSE);
}

// A template keeps its mode, since it may be the script that is run.
static bool write_template(const fb_template *template, const GString *text, const char *directory, GError **error) {
  g_autofree char *path = g_build_filename(directory, template->name, NULL);
  g_autofree char *parent = g_path_get_dirname(path);
  if (strchr(template->name, '/')) g_mkdir_with_parents(parent, 0777);

  const int mode = g_access(template->source, X_OK) == 0 ? 0777 : 0666;
  return g_file_set_contents_full(path, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_NONE, mode, error);
}

static bool write_templates(fb_template_cache *cache, const fb_spec *spec, const char *project, const char *directory,
                            GError **error) {
  FB_EACH(template, spec->study->command->templates) {
    GBytes *source = fb_get_template(cache, template->source, error);
    g_autoptr(GString) text = source ? fb_expand_template(source, spec, project) : NULL;
    if (!text || !write_template(template, text, directory, error)) return false;
  }
  return true;
}

// Python would write bytecode into the project, and order sets differently in each process.
static GStrv make_environment(const fb_spec *spec, const fb_server *server, const char *project,
                              const char *directory) {
  const fb_command_def *command = spec->study->command;
  g_auto(GStrv) declared = expand_list(command->environment, spec, project);
  g_autofree char *core_count = g_strdup_printf("%d", MAX(command->cores, 1));
  const char *const settings[][2] = {{"PWD", directory},
                                     {"TMPDIR", server->temporary_directory},
                                     {"OMP_NUM_THREADS", core_count},
                                     {"PYTHONDONTWRITEBYTECODE", "1"},
                                     {"PYTHONHASHSEED", "0"}};

  GStrv environment = fb_select_environment(server->observer, server->environment, (const char *const *)declared);
  for (size_t i = 0; i < FB_COUNT(settings); i++)
    if (!g_strv_contains((const char *const *)declared, settings[i][0]))
      environment = g_environ_setenv(environment, settings[i][0], settings[i][1], TRUE);

  for (char **entry = declared; *entry; entry++) {
    g_auto(GStrv) parts = g_strsplit(*entry, "=", 2);
    if (parts[1]) environment = g_environ_setenv(environment, parts[0], parts[1], TRUE);
  }
  return environment;
}

static bool observe_tree(fb_observer *observer, const char *path, int depth, GError **error) {
  if (depth > MAX_INPUT_DEPTH)
    return fb_error(error, "the input %s lies more than %d directories deep", path, MAX_INPUT_DEPTH);

  g_autoptr(GDir) directory = g_dir_open(path, 0, NULL);
  fb_add_file_observation(observer, directory ? FB_DIRECTORY_NAMES : FB_FILE_CONTENTS, path);
  for (const char *name; directory && (name = g_dir_read_name(directory));) {
    g_autofree char *child = g_build_filename(path, name, NULL);
    const bool is_ignored = g_str_equal(name, "__pycache__") || g_str_equal(name, ".git");
    if (!is_ignored && !observe_tree(observer, child, depth + 1, error)) return false;
  }
  return true;
}

static bool observe_declared_inputs(const fb_spec *spec, fb_observer *observer, const char *project, GError **error) {
  g_auto(GStrv) inputs = expand_list(spec->study->command->inputs, spec, project);
  for (char **input = inputs; *input; input++) {
    g_autofree char *path = g_canonicalize_filename(*input, project);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
      return fb_error(error, "the input %s of %s does not exist", *input, spec->study->name);
    if (!observe_tree(observer, path, 0, error)) return false;
  }
  return true;
}

// A relative path starts from the run's directory if a template is there, and otherwise from the project.
static char *find_program(const fb_command_line *line, fb_observer *observer, const char *project,
                          const char *directory) {
  const char *name = line->arguments[0];
  if (!strchr(name, '/')) {
    fb_add_observation(observer, FB_PROGRAM_LOOKUP, name);
    return fb_find_program(name, line->environment);
  }

  g_autofree char *rendered = g_canonicalize_filename(name, directory);
  return g_file_test(rendered, G_FILE_TEST_EXISTS) ? g_steal_pointer(&rendered)
                                                   : g_canonicalize_filename(name, project);
}

// With no tracing, the program and the files that its arguments name are inputs too.
static void observe_named_files(const fb_command_line *line, fb_observer *observer, const char *project,
                                const char *directory) {
  if (!g_str_has_prefix(line->program, directory)) fb_add_file_observation(observer, FB_FILE_CONTENTS, line->program);
  for (char **argument = line->arguments + 1; *argument; argument++)
    if (g_str_has_prefix(*argument, project) && g_file_test(*argument, G_FILE_TEST_IS_REGULAR))
      fb_add_file_observation(observer, FB_FILE_CONTENTS, *argument);
}

bool fb_prepare_command(fb_command_line *line, const fb_backend_context *context, const fb_spec *spec,
                        const fb_server *server, const char *directory, GError **error) {
  const fb_command_def *command = spec->study->command;
  g_autofree char *project = realpath(".", NULL);
  if (!project) return fb_error(error, "cannot find the working directory: %s", g_strerror(errno));
  if (!write_templates(context->templates, spec, project, directory, error) ||
      !observe_declared_inputs(spec, server->observer, project, error))
    return false;

  line->arguments = expand_list(command->arguments, spec, project);
  line->environment = make_environment(spec, server, project, directory);
  line->program = find_program(line, server->observer, project, directory);
  if (!line->program)
    return fb_error(error,
                    "the command of %s starts %s, which is not on PATH; write a file of the project as {project}/%s",
                    spec->study->name, line->arguments[0], line->arguments[0]);

  if (command->untraced || (command->inputs && *command->inputs))
    observe_named_files(line, server->observer, project, directory);
  return true;
}

void fb_append_path_hint(GString *report, const fb_command_line *line, const char *directory) {
  for (char **argument = line->arguments + 1; *argument; argument++) {
    const char *equals = strchr(*argument, '=');
    const char *path = equals ? equals + 1 : *argument;
    g_autofree char *run_path = g_build_filename(directory, path, NULL);
    if (g_path_is_absolute(path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        g_file_test(run_path, G_FILE_TEST_EXISTS))
      continue;

    g_string_append_printf(report, "\n  hint: a run starts in its own directory; to read %s, write \"{project}/%s\"",
                           path, path);
    return;
  }
}

static fb_digest digest_list(const char *const *texts) {
  fb_digest digest = {0};
  for (const char *const *text = texts; text && *text; text++) fb_digest_add_text(&digest, *text);
  return digest;
}

fb_digest fb_get_command_fingerprint(const fb_backend_context *context, const fb_study *study, GHashTable *components) {
  const fb_command_def *command = study->command;
  const int options[] = {MAX(command->cores, 1), command->untraced};
  fb_digest fingerprint = {0};
  fb_add_component(&fingerprint, components, "the command line", digest_list(command->arguments));
  fb_add_component(&fingerprint, components, "the declared environment", digest_list(command->environment));
  fb_add_component(&fingerprint, components, "the list of declared inputs", digest_list(command->inputs));
  fb_add_component(&fingerprint, components, "the setting \"cores\" or \"trace\"",
                   fb_digest_of(options, sizeof options));
  fb_add_component(&fingerprint, components, "fieldbook's own code for commands",
                   digest_list((const char *const[]){fb_kit_command_digest, NULL}));

  FB_EACH(template, command->templates) {
    GBytes *text = fb_get_template(context->templates, template->source, NULL);
    fb_digest digest = text ? fb_digest_of(g_bytes_get_data(text, NULL), g_bytes_get_size(text)) : (fb_digest){0};
    fb_digest_add_text(&digest, template->name);
    fb_add_component(&fingerprint, components, template->source, digest);
  }
  return fingerprint;
}
