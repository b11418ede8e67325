#include "kit/publish/server.h"

#include "kit/host/files.h"

#include <gio/gio.h>

#define CHANGES ".changes/" // no file of a site starts with a dot
enum { PORTS_TO_TRY = 50, MOST_REQUEST_BYTES = 16384, PATIENCE_SECONDS = 20 };

struct fb_server {
  GSocketListener *listener;
  int port;

  GMutex lock;
  GCond replaced;
  fb_output *site;
  char *edition; // differs for each site that is shown, by any run of the program
};

typedef struct {
  fb_server *server;
  GSocketConnection *connection;
} visit;

static const char *type_of(const char *address) {
  static const struct {
    const char *name, *type;
  } types[] = {{"html", "text/html; charset=utf-8"},
               {"css", "text/css"},
               {"js", "text/javascript"},
               {"svg", "image/svg+xml"},
               {"csv", "text/csv"},
               {0}};
  const char *dot = strrchr(address, '.');
  const __typeof__(types[0]) *known = dot ? FB_FIND(types, "", dot + 1, NULL) : NULL;
  return known ? known->type : NULL; // a browser knows pictures, films and fonts by their bytes
}

static void reply(const visit *self, const char *status, const char *type, GBytes *body, const char *ending) {
  g_autoptr(GString) text = g_string_new(NULL);
  const size_t size = body ? g_bytes_get_size(body) : 0;
  g_string_printf(text, "HTTP/1.1 %s\r\nCache-Control: no-store\r\nConnection: close\r\n", status);
  if (type) g_string_append_printf(text, "Content-Type: %s\r\n", type);
  g_string_append_printf(text, "Content-Length: %zu\r\n\r\n", size + strlen(ending));
  if (size) g_string_append_len(text, g_bytes_get_data(body, NULL), (gssize)size);
  g_string_append(text, ending);

  GOutputStream *stream = g_io_stream_get_output_stream(G_IO_STREAM(self->connection));
  g_output_stream_write_all(stream, text->str, text->len, NULL, NULL, NULL);
}

// Waits a while for an edition other than `known`, and gives the current one, with its file at `address` if it has one.
static char *await_edition(fb_server *server, const char *known, const char *address, GBytes **file) {
  const gint64 deadline = g_get_monotonic_time() + PATIENCE_SECONDS * G_TIME_SPAN_SECOND;
  g_mutex_lock(&server->lock);
  while (!server->site || g_strcmp0(server->edition, known) == 0)
    if (!g_cond_wait_until(&server->replaced, &server->lock, deadline)) break;

  GBytes *found = server->site ? fb_output_find(server->site, address) : NULL;
  *file = found ? g_bytes_ref(found) : NULL;
  char *edition = g_strdup(server->edition ? server->edition : "");
  g_mutex_unlock(&server->lock);
  return edition;
}

static void answer(const visit *self, const char *path) {
  const bool asks_for_changes = g_str_has_prefix(path, CHANGES);
  g_autofree char *address = g_strconcat(path, !*path || g_str_has_suffix(path, "/") ? "index.html" : "", NULL);
  g_autoptr(GBytes) file = NULL;
  g_autofree char *edition =
      await_edition(self->server, asks_for_changes ? path + strlen(CHANGES) : NULL, address, &file);
  if (asks_for_changes) {
    reply(self, "200 OK", "text/plain", NULL, edition);
    return;
  }

  const char *script = fb_asset_text(fb_kit_assets, "kit/publish/site/reload.js");
  g_autofree char *reloading = g_strdup_printf("<script data-edition=\"%s\">%s</script>\n", edition, script);
  g_autofree char *absent = g_strconcat("<p>There is no such page yet.</p>", reloading, NULL);
  if (file) reply(self, "200 OK", type_of(address), file, g_str_has_suffix(address, ".html") ? reloading : "");
  else reply(self, "404 Not Found", "text/html", NULL, absent);
}

// NULL if the request never ends, or is too long. The caller frees it.
static char *read_request(GSocketConnection *connection) {
  GInputStream *stream = g_io_stream_get_input_stream(G_IO_STREAM(connection));
  g_autofree char *request = g_malloc0(MOST_REQUEST_BYTES + 1);
  g_socket_set_timeout(g_socket_connection_get_socket(connection), PATIENCE_SECONDS);

  for (size_t size = 0; !strstr(request, "\r\n\r\n");) {
    const gssize more = g_input_stream_read(stream, request + size, MOST_REQUEST_BYTES - size, NULL, NULL);
    if (more <= 0) return NULL;
    size += (size_t)more;
  }
  return g_steal_pointer(&request);
}

static void *serve(void *memory) {
  g_autofree visit *self = memory;
  g_autoptr(GSocketConnection) connection = self->connection;
  g_autofree char *request = read_request(connection);
  if (!request) return NULL;

  // Another site that points its own name at this machine must not be able to read a draft.
  const bool is_local = g_regex_match_simple("\r\nHost: *(localhost|127\\.0\\.0\\.1)(:\\d+)? *\r\n", request,
                                             G_REGEX_CASELESS | G_REGEX_RAW, 0);
  const char *target = g_str_has_prefix(request, "GET /") ? request + strlen("GET /") : NULL;
  g_autofree char *path = target ? g_uri_unescape_segment(target, target + strcspn(target, " ?\r"), NULL) : NULL;

  if (!is_local) reply(self, "403 Forbidden", "text/plain", NULL, "Ask for this page as localhost.\n");
  else if (!path) reply(self, "400 Bad Request", "text/plain", NULL, "Only GET is served.\n");
  else answer(self, path);
  return NULL;
}

static void *accept_visits(void *memory) {
  fb_server *server = memory;
  for (GSocketConnection *connection; (connection = g_socket_listener_accept(server->listener, NULL, NULL, NULL));) {
    visit *next = g_new(visit, 1);
    *next = (visit){.server = server, .connection = connection};
    g_thread_unref(g_thread_new("visit", serve, next));
  }
  return NULL;
}

// The port that it got, or zero.
static int listen_at(GSocketListener *listener, int port) {
  g_autoptr(GSocketAddress) wanted = g_inet_socket_address_new_from_string("127.0.0.1", (guint)port);
  g_autoptr(GSocketAddress) bound = NULL;
  if (!g_socket_listener_add_address(listener, wanted, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL, &bound, NULL))
    return 0;
  return g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
}

fb_server *fb_server_start(int port, GError **error) {
  g_autoptr(GSocketListener) listener = g_socket_listener_new();
  const int last = MIN(port + PORTS_TO_TRY, G_MAXUINT16);
  int bound = 0;
  for (int tried = port; !bound && tried <= last; tried++) bound = listen_at(listener, tried);
  if (!bound) {
    fb_set_error(error, "cannot listen on any port from %d to %d; choose another with --port", port, last);
    return NULL;
  }

  fb_server *server = g_new0(fb_server, 1);
  server->listener = g_steal_pointer(&listener);
  server->port = bound;
  g_thread_unref(g_thread_new("server", accept_visits, server));
  return server;
}

int fb_server_port(const fb_server *server) { return server->port; }

void fb_server_show(fb_server *server, fb_output *site) {
  g_mutex_lock(&server->lock);
  g_clear_pointer(&server->site, fb_output_free);
  g_free(server->edition);
  server->site = site;
  server->edition = g_uuid_string_random();
  g_cond_broadcast(&server->replaced);
  g_mutex_unlock(&server->lock);
}
