//! A workbench for two-player games of perfect information.
