// The commands that judge results against variants, and against a commit.
#pragma once

#include "kit/cli/command.h"

extern const fb_command fb_audit_command, fb_diff_command;
