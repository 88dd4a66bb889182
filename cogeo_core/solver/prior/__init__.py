"""The limit of the plain iteration q ← T(q), from one or two dozen evaluations of T.

Newton's method would find a fixed point, but often not the one that the iteration reaches. So the
iteration's path is integrated like a stiff differential equation, by a predictor and a corrector
that each cover many iterations in one step.

fixed_point
    The main loop and the stopping rule.
step_control
    Accepts or rejects each step, sizes the next, and restarts a problem whose limit is in doubt.
linear_model, linear_iteration
    The growth T(q)/q to first order, and any number of iterations of the linearised T.
extrapolation
    The predictor: how many iterations a step covers, and where it ends.
correction
    The corrector: the same iterations, with the growth interpolated between both ends.
error_estimate
    The error accumulated along the path.
homotopy
    A fixed point for an iteration that has no limit.
"""
