//! Tests of the pipeline as a library, with the real JDK, JUnit and JaCoCo but no build tool in between.

mod caching;
mod figures;
mod frameworks;
mod inputs;
mod module;
mod naming;
mod order;
mod records;
mod reducing;
mod running;
mod selection;
mod shared_state;
mod unruly;
mod verification;
mod wrong_rules;
