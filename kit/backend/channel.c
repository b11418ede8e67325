#include "kit/backend/channel.h"

#include <errno.h>
#include <stdint.h>
#include <sys/socket.h>

typedef struct {
  int64_t type;
  uint64_t size;
} message_header;

static bool send_all(int socket, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) done += (size_t)count;
  }
  return true;
}

static bool receive_all(int socket, void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = recv(socket, (char *)bytes + done, size - done, MSG_WAITALL);
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    if (count > 0) done += (size_t)count;
  }
  return true;
}

bool fb_send_message(int socket, int type, const void *bytes, size_t size) {
  const message_header header = {.type = type, .size = size};
  return send_all(socket, &header, sizeof header) && send_all(socket, bytes, size);
}

GBytes *fb_receive_message(int socket, int *type) {
  message_header header;
  if (!receive_all(socket, &header, sizeof header) || header.size == UINT64_MAX) return NULL;

  g_autofree char *bytes = g_try_malloc(header.size + 1);
  if (!bytes || !receive_all(socket, bytes, header.size)) return NULL;

  bytes[header.size] = '\0';
  *type = (int)header.type;
  return g_bytes_new_take(g_steal_pointer(&bytes), header.size);
}
