// The pendulum as a program of its own.
#include "kit/cli/main.h"
#include "tests/pendulum/pendulum.h"

int main(int argc, char **argv) {
  static const fb_study *const studies[] = {&pendulum_study, NULL};
  return fb_main(argc, argv, &(fb_project){studies, NULL});
}
