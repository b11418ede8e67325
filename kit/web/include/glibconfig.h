// Lets a file that includes GLib compile for the page, for the sake of what it holds besides: a measure may use GLib
// beside a series that does not. GLib itself is never linked.
#pragma once

// This machine's GLib spells its 64-bit types with `long`, which has 32 bits here.
#define gint64 fb_native_gint64
#define guint64 fb_native_guint64
#include_next <glibconfig.h>
#undef gint64
#undef guint64

typedef signed long long gint64;
typedef unsigned long long guint64;

// The page has no POSIX threads, which only this old part of GLib asks for.
#define __G_DEPRECATED_THREAD_H__
