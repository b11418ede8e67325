// Serves a site from memory to this machine alone, and makes its pages reload when the site is replaced.
#pragma once

#include "kit/publish/output.h"

typedef struct fb_server fb_server;

// Listens on 127.0.0.1, at the first free port from `port` on; zero lets the system choose. It lasts as long as the
// program does.
fb_server *fb_server_start(int port, GError **error);
int fb_server_port(const fb_server *server);

// Takes over the site. Until the first, requests wait.
void fb_server_show(fb_server *server, fb_output *site);
