// Robertson's stiff kinetics, integrated by SUNDIALS' CVODE. It knows nothing of fieldbook.
#pragma once

typedef struct kinetics_solver kinetics_solver;

typedef struct {
  double time;
  double amounts[3];
} kinetics_point;

kinetics_solver *create_solver(void);
void destroy_solver(kinetics_solver *solver);
bool advance_solver(kinetics_solver *solver, double time);
kinetics_point get_point(const kinetics_solver *solver);
bool restart_solver(kinetics_solver *solver, kinetics_point point);
