// What the commands that verify notebooks share, besides the calls in command.h.
#pragma once

#include "kit/cli/command.h"

// Updates claims.lock with the report's notebooks, except those that git ignores.
bool fb_record_claims(fb_cli *cli, const fb_report *report);
