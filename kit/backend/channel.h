// Typed messages over a stream socket, between this program and a process of its own.
#pragma once

#include <glib.h>

bool fb_send_message(int socket, int type, const void *bytes, size_t size);

// NULL at the end of the stream. The caller owns the bytes, which are followed by a zero byte.
GBytes *fb_receive_message(int socket, int *type);
