#include "kit/backend/system_calls.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/audit.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <unistd.h>

#ifdef __x86_64__
#define NATIVE_ARCHITECTURE AUDIT_ARCH_X86_64
#elifdef __aarch64__
#define NATIVE_ARCHITECTURE AUDIT_ARCH_AARCH64
#else
#define NATIVE_ARCHITECTURE 0 // every call is then reported as unobservable
#endif

typedef enum { OF_PATH, OPEN, OPEN_HOW, OF_DESCRIPTOR, MOVE, CONNECT, LISTEN } call_form;
constexpr int NONE = -1;

typedef struct {
  unsigned number;
  call_form form;
  fb_access_kind kind;
  int directory_index, path_index; // among its arguments; flags, or a second such pair, follow the path
} call_description;

static const call_description calls[] = {
#ifdef SYS_open
    {SYS_open, OPEN, FB_ACCESS_READ, NONE, 0},
    {SYS_creat, OF_PATH, FB_ACCESS_REPLACE, NONE, 0},
    {SYS_stat, OF_PATH, FB_ACCESS_STATUS, NONE, 0},
    {SYS_lstat, OF_PATH, FB_ACCESS_STATUS, NONE, 0},
    {SYS_access, OF_PATH, FB_ACCESS_STATUS, NONE, 0},
    {SYS_readlink, OF_PATH, FB_ACCESS_STATUS, NONE, 0},
    {SYS_mkdir, OF_PATH, FB_ACCESS_CREATE, NONE, 0},
    {SYS_mknod, OF_PATH, FB_ACCESS_CREATE, NONE, 0},
    {SYS_symlink, OF_PATH, FB_ACCESS_CREATE, NONE, 1},
    {SYS_link, MOVE, FB_ACCESS_CREATE, NONE, 0},
    {SYS_rename, MOVE, FB_ACCESS_REPLACE, NONE, 0},
    {SYS_getdents, OF_DESCRIPTOR, FB_ACCESS_LIST, 0, NONE},
#endif
#ifdef SYS_renameat
    {SYS_renameat, MOVE, FB_ACCESS_REPLACE, 0, 1},
#endif
    {SYS_openat, OPEN, FB_ACCESS_READ, 0, 1},
    {SYS_openat2, OPEN_HOW, FB_ACCESS_READ, 0, 1},
    {SYS_execve, OF_PATH, FB_ACCESS_READ, NONE, 0},
    {SYS_execveat, OF_PATH, FB_ACCESS_READ, 0, 1},
    {SYS_chdir, OF_PATH, FB_ACCESS_STATUS, NONE, 0},
    {SYS_newfstatat, OF_PATH, FB_ACCESS_STATUS, 0, 1},
    {SYS_statx, OF_PATH, FB_ACCESS_STATUS, 0, 1},
    {SYS_faccessat, OF_PATH, FB_ACCESS_STATUS, 0, 1},
    {SYS_faccessat2, OF_PATH, FB_ACCESS_STATUS, 0, 1},
    {SYS_readlinkat, OF_PATH, FB_ACCESS_STATUS, 0, 1},
    {SYS_mkdirat, OF_PATH, FB_ACCESS_CREATE, 0, 1},
    {SYS_mknodat, OF_PATH, FB_ACCESS_CREATE, 0, 1},
    {SYS_symlinkat, OF_PATH, FB_ACCESS_CREATE, 1, 2},
    {SYS_linkat, MOVE, FB_ACCESS_CREATE, 0, 1},
    {SYS_renameat2, MOVE, FB_ACCESS_REPLACE, 0, 1},
    {SYS_getdents64, OF_DESCRIPTOR, FB_ACCESS_LIST, 0, NONE},
    {SYS_connect, CONNECT, FB_ACCESS_SOCKET, NONE, NONE},
    {SYS_listen, LISTEN, FB_ACCESS_LISTEN, NONE, NONE},
};

static void add_instruction(GArray *program, struct sock_filter instruction) {
  g_array_append_val(program, instruction);
}

static void add_return_if_equal(GArray *program, unsigned value, unsigned action) {
  add_instruction(program, (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, 1));
  add_instruction(program, (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, action));
}

struct sock_fprog fb_make_seccomp_filter(void) {
  GArray *program = g_array_new(FALSE, FALSE, sizeof(struct sock_filter));
  add_instruction(program, (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, arch)));
  add_instruction(program, (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, NATIVE_ARCHITECTURE, 1, 0));
  add_instruction(program, (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRACE));

  add_instruction(program, (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)));
  for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) add_return_if_equal(program, calls[i].number, SECCOMP_RET_TRACE);

  // io_uring opens files with no system call. Programs do without it on kernels that lack it.
  add_return_if_equal(program, SYS_io_uring_setup, SECCOMP_RET_ERRNO | ENOSYS);
  add_instruction(program, (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));

  const unsigned short length = (unsigned short)program->len;
  return (struct sock_fprog){.len = length, .filter = (void *)g_array_free(program, FALSE)};
}

typedef struct {
  pid_t thread;
  const uint64_t *arguments;
  fb_access_handler *handler;
  void *context;
} stopped_call;

// Zero-terminates what it reads. A read stops short at an unmapped page only if it is split there.
static bool read_memory(const stopped_call *call, uint64_t address, void *buffer, size_t capacity) {
  constexpr size_t PAGE_BYTES = 4096;
  const size_t size = capacity - 1;
  const size_t first_size = MIN(size, PAGE_BYTES - address % PAGE_BYTES);
  const struct iovec local = {buffer, size};
  const struct iovec remote[] = {{(void *)address, first_size}, {(void *)(address + first_size), size - first_size}};

  const ssize_t count = process_vm_readv(call->thread, &local, 1, remote, G_N_ELEMENTS(remote), 0);
  ((char *)buffer)[MAX(count, 0)] = '\0';
  if (count < 0 && errno == EPERM)
    call->handler(call->context, FB_ACCESS_UNOBSERVABLE, "it starts a program whose memory may not be read");
  return count > 0;
}

static char *get_descriptor_path(pid_t thread, int descriptor) {
  g_autofree char *link = descriptor == AT_FDCWD ? g_strdup_printf("/proc/%d/cwd", thread)
                                                 : g_strdup_printf("/proc/%d/fd/%d", thread, descriptor);
  return g_file_read_link(link, NULL);
}

// An empty path names a descriptor, whose file was reported when it was opened.
static void report_path(const stopped_call *call, int directory, const char *path, fb_access_kind kind) {
  if (directory == FB_MESSAGE_DESCRIPTOR || *path == '/') {
    call->handler(call->context, directory == FB_MESSAGE_DESCRIPTOR ? FB_ACCESS_MESSAGE : kind, path);
    return;
  }

  g_autofree char *parent = *path ? get_descriptor_path(call->thread, directory) : NULL;
  g_autofree char *absolute = parent && *parent == '/' ? g_strconcat(parent, "/", path, NULL) : NULL;
  if (absolute) call->handler(call->context, kind, absolute);
}

static void report_argument(const stopped_call *call, int directory_index, int path_index, fb_access_kind kind) {
  char path[PATH_MAX];
  if (!read_memory(call, call->arguments[path_index], path, sizeof path)) return;
  report_path(call, directory_index == NONE ? AT_FDCWD : (int)call->arguments[directory_index], path, kind);
}

static void report_open(const stopped_call *call, const call_description *description) {
  uint64_t how[2] = {call->arguments[description->path_index + 1]};
  if (description->form == OPEN_HOW && !read_memory(call, how[0], how, sizeof how)) return;

  const uint64_t flags = how[0];
  const bool is_write_only = (flags & O_ACCMODE) == O_WRONLY;
  fb_access_kind kind = FB_ACCESS_READ;
  if (flags & (O_PATH | O_DIRECTORY)) kind = FB_ACCESS_STATUS;
  else if (flags & O_TRUNC) kind = FB_ACCESS_REPLACE;
  else if (is_write_only) kind = FB_ACCESS_CREATE;
  else if (flags & O_CREAT) kind = FB_ACCESS_UPDATE;
  report_argument(call, description->directory_index, description->path_index, kind);
}

// Only this machine's own addresses can be bound.
static bool is_local_address(const struct sockaddr_storage *address) {
  struct sockaddr_storage any_port = *address;
  ((struct sockaddr_in *)&any_port)->sin_port = 0;

  const int probe = socket(address->ss_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  if (probe < 0) return false;
  const bool is_local = bind(probe, (const struct sockaddr *)&any_port, sizeof any_port) == 0;
  close(probe);
  return is_local;
}

static void report_connection(const stopped_call *call) {
  constexpr in_port_t DNS_PORT = 53;
  struct sockaddr_storage address = {0};
  if (!read_memory(call, call->arguments[1], &address, MIN(call->arguments[2] + 1, sizeof address))) return;

  if (address.ss_family == AF_UNIX)
    report_path(call, AT_FDCWD, ((const struct sockaddr_un *)&address)->sun_path, FB_ACCESS_SOCKET);
  if (address.ss_family != AF_INET && address.ss_family != AF_INET6) return;

  // Looking up a host's name connects to these two ports.
  const in_port_t port = ntohs(((const struct sockaddr_in *)&address)->sin_port);
  if (port == DNS_PORT || port == 0) return;

  g_autofree char *port_text = g_strdup_printf("%u", port);
  if (is_local_address(&address)) call->handler(call->context, FB_ACCESS_LOCAL_PORT, port_text);
  else call->handler(call->context, FB_ACCESS_UNOBSERVABLE, "it connects to another machine");
}

static void report_call(const stopped_call *call, const call_description *description) {
  const int directory_index = description->directory_index;
  const int path_index = description->path_index;

  switch (description->form) {
  case OF_PATH: report_argument(call, directory_index, path_index, description->kind); break;
  case OPEN:
  case OPEN_HOW: report_open(call, description); break;
  case OF_DESCRIPTOR: report_path(call, (int)call->arguments[directory_index], ".", description->kind); break;
  case CONNECT: report_connection(call); break;
  case LISTEN: call->handler(call->context, description->kind, ""); break;
  case MOVE:
    report_argument(call, directory_index, path_index, FB_ACCESS_READ);
    if (directory_index == NONE) report_argument(call, NONE, path_index + 1, description->kind);
    else report_argument(call, path_index + 1, path_index + 2, description->kind);
    break;
  }
}

void fb_decode_system_call(pid_t thread, fb_access_handler *handler, void *context) {
  struct __ptrace_syscall_info info = {0};
  if (ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof info, &info) < 0) {
    if (errno != ESRCH) handler(context, FB_ACCESS_UNOBSERVABLE, "tracing needs Linux 5.3 or later");
    return;
  }
  if (info.arch != NATIVE_ARCHITECTURE) {
    handler(context, FB_ACCESS_UNOBSERVABLE, "it starts a program for another architecture");
    return;
  }

  const stopped_call call = {.thread = thread, .arguments = info.seccomp.args, .handler = handler, .context = context};
  for (size_t i = 0; i < G_N_ELEMENTS(calls); i++)
    if (calls[i].number == info.seccomp.nr) report_call(&call, &calls[i]);
}
