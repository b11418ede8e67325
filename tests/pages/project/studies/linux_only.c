// A model in a file that does not compile for the page.
#include "plain.h"

#include <sys/epoll.h>

static const fb_model model = {.state_size = sizeof(struct epoll_event)};
PLAIN_STUDY(linux_only, &model);
