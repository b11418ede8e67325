#include "kinetics.h"

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <stdlib.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunmatrix/sunmatrix_dense.h>

constexpr int SPECIES_COUNT = 3;

struct kinetics_solver {
  kinetics_point point;
  SUNContext context;
  N_Vector amounts;
  SUNMatrix jacobian;
  SUNLinearSolver linear_solver;
  void *integrator;
};

static int compute_rates([[maybe_unused]] double time, N_Vector amounts, N_Vector rates, [[maybe_unused]] void *data) {
  const double *y = N_VGetArrayPointer(amounts);
  double *rate = N_VGetArrayPointer(rates);
  rate[0] = -0.04 * y[0] + 1e4 * y[1] * y[2];
  rate[2] = 3e7 * y[1] * y[1];
  rate[1] = -rate[0] - rate[2];
  return 0;
}

kinetics_solver *create_solver(void) {
  kinetics_solver *solver = calloc(1, sizeof *solver);
  if (!solver) return NULL;

  solver->point.amounts[0] = 1;
  SUNContext_Create(0, &solver->context);
  solver->amounts = N_VMake_Serial(SPECIES_COUNT, solver->point.amounts, solver->context);
  solver->jacobian = SUNDenseMatrix(SPECIES_COUNT, SPECIES_COUNT, solver->context);
  solver->linear_solver = SUNLinSol_Dense(solver->amounts, solver->jacobian, solver->context);

  solver->integrator = CVodeCreate(CV_BDF, solver->context);
  CVodeInit(solver->integrator, compute_rates, 0, solver->amounts);
  CVodeSStolerances(solver->integrator, 1e-10, 1e-16);
  CVodeSetMaxNumSteps(solver->integrator, 100000);
  CVodeSetLinearSolver(solver->integrator, solver->linear_solver, solver->jacobian);
  return solver;
}

void destroy_solver(kinetics_solver *solver) {
  CVodeFree(&solver->integrator);
  SUNLinSolFree(solver->linear_solver);
  SUNMatDestroy(solver->jacobian);
  N_VDestroy(solver->amounts);
  SUNContext_Free(&solver->context);
  free(solver);
}

bool advance_solver(kinetics_solver *solver, double time) {
  return CVode(solver->integrator, time, solver->amounts, &solver->point.time, CV_NORMAL) >= 0;
}

kinetics_point get_point(const kinetics_solver *solver) { return solver->point; }

bool restart_solver(kinetics_solver *solver, kinetics_point point) {
  solver->point = point;
  return CVodeReInit(solver->integrator, point.time, solver->amounts) == CV_SUCCESS;
}
