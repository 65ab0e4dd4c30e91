//! Gradle's `include` and `exclude`, which match class files, and its `filter`, which matches names.

use itertools::Itertools;

use super::{Pattern, Selection, ant, whole};
use crate::model::TestFilter;

pub fn read(filter: &TestFilter, selection: &mut Selection) -> Result<(), regex::Error> {
    let file = |pattern: &String| Ok(Pattern::File { path: ant(pattern)?, method: None });
    selection.class_includes = filter.includes.iter().map(file).try_collect()?;
    selection.class_excludes = filter.excludes.iter().map(file).try_collect()?;
    selection.test_includes = filter.included_tests.iter().map(|pattern| name(pattern)).try_collect()?;
    selection.test_excludes = filter.excluded_tests.iter().map(|pattern| name(pattern)).try_collect()?;
    selection.class_excludes.extend(selection.test_excludes.clone());
    Ok(())
}

fn name(pattern: &str) -> Result<Pattern, regex::Error> {
    Ok(Pattern::Name {
        name: whole(&pattern.split('*').map(regex::escape).join(".*"))?,
        without_package: pattern.starts_with(char::is_uppercase),
    })
}
