//! Tables, plots and editorials.
