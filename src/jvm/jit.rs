//! How much a JVM that runs tests spends on compiling them to machine code.

/// Most of JUnit's code runs a few hundred times, which costs less than compiling it.
const PATIENT: [&str; 3] =
    ["-XX:Tier3InvocationThreshold=600", "-XX:Tier3MinInvocationThreshold=300", "-XX:Tier3CompileThreshold=6000"];

const FOR_CODE_THAT_STAYS_HOT: [&str; 4] = [
    "-XX:Tier4InvocationThreshold=500000",
    "-XX:Tier4MinInvocationThreshold=60000",
    "-XX:Tier4CompileThreshold=1500000",
    "-XX:Tier4BackEdgeThreshold=4000000",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Jit {
    /// Gathers no profiles, which spares a run of quick tests a fifth of its work.
    Plain,
    /// Without it, a slow test could take long enough to time out, or to pass for a hang.
    Optimising,
}

impl Jit {
    pub fn flags(self) -> impl Iterator<Item = &'static str> {
        let own: &[&str] = match self {
            Self::Plain => &["-XX:TieredStopAtLevel=1"],
            Self::Optimising => &FOR_CODE_THAT_STAYS_HOT,
        };
        PATIENT.iter().chain(own).copied()
    }
}
