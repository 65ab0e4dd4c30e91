//! The pure core: test sources and evidence in, rewritten sources out.
//!
//! Each folder imports only from those before it: `frameworks`, `generators`, `read`, `tidy`, `group`, `name`,
//! `place`, `share`, `emit`.

mod cost;
mod emit;
mod frameworks;
mod generators;
mod group;
mod input;
mod lookup;
mod name;
mod output;
mod place;
mod read;
mod share;
mod size;
mod tidy;

pub use input::{Build, Evidence, Goal, Restriction, Settings, SourceFile};
pub use output::{Form, Group, Kept, Note, OutputFile, Placement, Rewrite, Test};
pub use read::{BEFORE_SERIES, HELPERS_SUFFIX, SIGNATURE, Suite};
pub use size::Size;

use rayon::prelude::*;

use crate::java::ClassBytes;
use crate::java::classes::Classes;
use crate::model::{Scope, Style};
use group::Thrift;

impl Suite {
    /// Reads and tidies the tests in scope.
    pub fn read(sources: &[SourceFile], settings: &Settings, classes: &dyn ClassBytes) -> Self {
        let classes = Classes::new(classes);
        let own = sources.iter().filter_map(|it| it.path.strip_suffix(".java")).map(str::to_owned).collect();
        let libraries = frameworks::Libraries::find(&classes);
        let read = |source| {
            let mut reading = read::read(source, &classes, &own);
            let others = reading.cases.extract_if(.., |case| !case.is_generated && settings.scope != Scope::All);
            let clones = place::count_clones(&others.collect::<Vec<_>>(), &libraries);
            let bodies = reading.cases.iter_mut().filter(|case| case.is_tidied()).flat_map(|case| &mut case.body);
            bodies.for_each(|body| tidy::tidy(body, &classes));
            (reading, clones)
        };
        let (readings, clones): (Vec<_>, Vec<_>) = sources.par_iter().with_max_len(1).map(read).unzip();
        let mut suite = Self::new(readings, settings, libraries, clones.into_iter().sum());
        read::assumptions::mark(&mut suite, &classes);
        suite
    }

    /// The same suite and evidence always give the same bytes.
    pub fn rewrite(&self, evidence: &Evidence, build: &dyn Build) -> Rewrite {
        let gists = name::gist::Gists::new(self, evidence);
        let rewrite = |thrift| emit::write(place::Plan::new(self, evidence, &gists, build, thrift));
        // One table may cost a few characters, but a module never grows, unless a style asks for tables.
        let may_grow = !matches!(self.settings.style, Style::Auto | Style::Calls)
            || self.cases.iter().all(|case| case.is_tidied());
        let mut attempts = [Thrift::None, Thrift::Tables, Thrift::Calls].into_iter().map(rewrite);
        attempts.find(|it| may_grow || !self.grows_by(it)).unwrap_or_else(|| rewrite(Thrift::KeepText))
    }

    fn grows_by(&self, rewrite: &Rewrite) -> bool {
        let is_changed =
            |old: &&SourceFile| rewrite.files.iter().any(|new| (new.root, &new.path) == (old.root, &old.path));
        let before = self.files.iter().map(|file| &file.source).filter(is_changed).map(|old| Size::of(&old.text));
        let after = rewrite.files.iter().flat_map(|new| &new.text).map(|text| Size::of(text));
        let (before, after): (Size, Size) = (before.sum(), after.sum());
        after.chars > before.chars || after.lines > before.lines
    }
}
