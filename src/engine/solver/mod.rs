//! The exact Kalah solver.
