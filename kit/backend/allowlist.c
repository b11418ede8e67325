#include "kit/backend/allowlist.h"

#include "kit/backend/kit_digests.h"

#include <glib.h>
#include <string.h>

// Each list has a space before and after every name. The maths is for double; float adds f, and long double l.
static const char maths[] =
    " acos acosh asin asinh atan atan2 atanh cabs cacos carg casin catan cbrt ccos ccosh ceil cexp cimag clog conj"
    " copysign cos cosh cpow creal csin csinh csqrt ctan ctanh erf erfc exp exp10 exp2 expm1 fabs fdim floor fma fmax"
    " fmin fmod frexp hypot ilogb j0 j1 jn ldexp lgamma llrint llround log log10 log1p log2 logb lrint lround modf nan"
    " nearbyint nextafter pow remainder remquo rint round roundeven scalbn sin sincos sinh sqrt tan tanh tgamma trunc"
    " y0 y1 yn ";

static const char pure[] =
    " abort abs atof atoi atol atoll bcmp bsearch bzero div labs ldiv llabs memchr memcmp memcpy memmove mempcpy memset"
    " qsort qsort_r rand_r snprintf sprintf sscanf stpcpy strcasecmp strcat strchr strcmp strcpy strcspn strlen"
    " strncasecmp strncat strncmp strncpy strnlen strpbrk strrchr strspn strstr strtod strtof strtol strtoll strtoul"
    " strtoull tolower toupper vsnprintf"
    // Output that nothing reads back.
    " fflush fprintf fputc fputs fwrite perror printf putc putchar puts stderr stdout vfprintf vprintf"
    // What compilers and the C library's headers call in place of those.
    " _GLOBAL_OFFSET_TABLE_ __assert_fail __cpu_features2 __cpu_indicator_init __cpu_model __ctype_b_loc"
    " __ctype_tolower_loc __ctype_toupper_loc __divdc3 __divsc3 __divti3 __errno_location __fprintf_chk"
    " __isoc23_sscanf __isoc23_strtol __isoc23_strtoll __isoc23_strtoul __isoc23_strtoull __isoc99_sscanf"
    " __memcpy_chk __memmove_chk __memset_chk __modti3 __muldc3 __mulsc3 __popcountdi2 __powidf2 __powisf2"
    " __printf_chk __snprintf_chk __sprintf_chk __stack_chk_fail __stack_chk_guard __strcpy_chk __udivti3 __umodti3"
    // GSL.
    " gsl_deriv_backward gsl_deriv_central gsl_deriv_forward gsl_fit_linear gsl_fit_mul gsl_fit_wlinear"
    " gsl_integration_qng gsl_poly_eval gsl_poly_solve_cubic gsl_poly_solve_quadratic gsl_sort gsl_sort_index"
    " gsl_sf_bessel_I0 gsl_sf_bessel_I1 gsl_sf_bessel_J0 gsl_sf_bessel_J1 gsl_sf_bessel_Jn gsl_sf_bessel_K0"
    " gsl_sf_bessel_K1 gsl_sf_ellint_Ecomp gsl_sf_ellint_Kcomp gsl_sf_erf gsl_sf_erfc gsl_sf_gamma gsl_sf_lambert_W0"
    " gsl_sf_legendre_Pl gsl_sf_lngamma gsl_sf_zeta gsl_stats_correlation gsl_stats_covariance gsl_stats_kurtosis"
    " gsl_stats_max gsl_stats_mean gsl_stats_median gsl_stats_min gsl_stats_sd gsl_stats_skew gsl_stats_variance ";

// And those that work on nothing but what they allocate.
static const char allocating[] =
    " aligned_alloc calloc free malloc posix_memalign realloc strdup strndup"
    " gsl_fft_complex_radix2_forward gsl_fft_real_radix2_transform gsl_integration_qag gsl_integration_qagi"
    " gsl_integration_qags gsl_integration_workspace_alloc gsl_integration_workspace_free gsl_odeiv2_driver_alloc_y_new"
    " gsl_odeiv2_driver_apply gsl_odeiv2_driver_apply_fixed_step gsl_odeiv2_driver_free gsl_odeiv2_driver_reset"
    " gsl_odeiv2_driver_set_nmax gsl_odeiv2_step_alloc gsl_odeiv2_step_apply gsl_odeiv2_step_free gsl_odeiv2_step_rk4"
    " gsl_odeiv2_step_rk8pd gsl_odeiv2_step_rkck gsl_odeiv2_step_rkf45 ";

static const char performing_io[] =
    " __fread_chk __isoc23_fscanf __isoc99_fscanf access exit fclose feof ferror fgetc fgets fopen fopen64 fread fscanf"
    " fseek ftell getc getenv getline nanosleep raise rewind sleep usleep ";

static bool is_listed(const char *list, const char *name, size_t length) {
  g_autofree char *token = g_strdup_printf(" %.*s ", (int)length, name);
  return strstr(list, token) != NULL;
}

static bool is_maths(const char *name) {
  const size_t length = strlen(name);
  return is_listed(maths, name, length) || (strchr("fl", name[length - 1]) && is_listed(maths, name, length - 1));
}

// A sanitized kit serves only sanitized studies, whose every function calls the sanitizer.
static bool is_instrumentation([[maybe_unused]] const char *name) {
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
  return g_str_has_prefix(name, "__asan_") || g_str_has_prefix(name, "__ubsan_") || g_str_has_prefix(name, "__tsan_");
#else
  return false;
#endif
}

fb_purity fb_get_symbol_purity(const char *name) {
  const size_t length = strlen(name);
  if (is_maths(name) || is_listed(pure, name, length) || is_listed(fb_public_symbols, name, length) ||
      is_instrumentation(name))
    return FB_PURE;
  if (is_listed(allocating, name, length)) return FB_ALLOCATES;
  return is_listed(performing_io, name, length) ? FB_PERFORMS_IO : FB_HAS_HIDDEN_STATE;
}

bool fb_is_random_generator(const char *name) {
  return is_listed(" drand48 lrand48 mrand48 rand random ", name, strlen(name));
}
