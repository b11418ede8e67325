// --on slurm. The command is rehearsed in silence on a store that puts all stepping off; what that leaves is sent to
// the cluster; and so on until a rehearsal leaves nothing. Then the command is run in earnest, and finds all in the
// store.
#pragma once

#include "kit/cli/command.h"

// Takes a command whose first rehearsal has just returned, and sees it through. Returns its exit status.
int fb_cli_finish_on_cluster(fb_cli *cli);
