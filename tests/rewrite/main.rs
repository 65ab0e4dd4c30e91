//! Tests of the pure core, on real class files. Those that claim a meaning ask the real javac and JUnit.

mod behaviour;
mod bodies;
mod build_limits;
mod handwork;
mod harness;
mod layout;
mod literals;
mod merging;
mod names;
mod rules;
mod saved_forms;
mod sharing;
mod written;
