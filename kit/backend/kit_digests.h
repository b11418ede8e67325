// What the build writes about the kit itself. A result's key holds only the part of the kit that can affect it, so that
// a new release discards as little as it can.
#pragma once

extern const char fb_kit_command_digest[];   // the sources that start another program
extern const char fb_kit_stepping_digest[];  // those that step and record a model
extern const char fb_kit_measuring_digest[]; // those that a measure or a table can call
extern const char fb_kit_drawing_digest[];   // those that draw a figure
extern const char fb_kit_digest[];           // all its code and assets

// The names in the public headers and in cairo's, less those that read a file, with a space on either side of each.
extern const char fb_public_symbols[];
