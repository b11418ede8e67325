// What a command is started with: its program, its arguments, its environment and its input files.
#pragma once

#include "kit/backend/backend.h"

// Owns all that it points to.
typedef struct {
  char *program;
  GStrv arguments, environment;
} fb_command_line;

// Writes the templates into `directory`, and adds what is declared, and the variables, to the server's observer.
bool fb_prepare_command(fb_command_line *line, const fb_backend_context *context, const fb_spec *spec,
                        const fb_server *server, const char *directory, GError **error);
void fb_clear_command_line(fb_command_line *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fb_command_line, fb_clear_command_line)

// After a failure, adds a line for an argument that is the relative path of a project's file and not of the run's.
void fb_append_path_hint(GString *report, const fb_command_line *line, const char *directory);

fb_digest fb_get_command_fingerprint(const fb_backend_context *context, const fb_study *study, GHashTable *components);
