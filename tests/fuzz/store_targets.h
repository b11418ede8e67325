// Targets for the store's entries. The input is a list of injuries, which are done to sound bytes.
#pragma once

void feed_log(const char *text);
void feed_checkpoints(const char *text);
