//! Adds imports in their sorted place, and removes those that lost their use.

use super::editor::Editor;
use crate::java::imports::Imports;
use crate::java::outline::Import;
use crate::rewrite::read::File;

struct Entry {
    /// The space and comments before it.
    gap: String,
    is_static: bool,
    path: String,
    text: String,
}

pub fn update(editor: &mut Editor<'_>, file: &File, imports: &Imports, is_unwanted: impl Fn(&Import) -> bool) {
    let (text, outline) = (&*file.source.text, &file.outline);
    let start = outline.package_span.as_ref().map_or(outline.code_start, |package| package.end);
    let (mut entries, mut end, mut spare_gap) = (Vec::new(), start, String::new());
    for import in &outline.imports {
        let gap = &text[end..import.span.start];
        // A gap that holds a comment or sets a block apart outlives its import.
        let gap = match (spare_gap.trim().is_empty(), gap.trim().is_empty()) {
            (true, true) if spare_gap.len() <= gap.len() && end > start && !entries.is_empty() => gap.to_owned(),
            (true, true) if end > start => std::mem::take(&mut spare_gap),
            _ => format!("{}{gap}", spare_gap.trim_end()),
        };
        spare_gap.clear();
        end = import.span.end;
        if is_unwanted(import) {
            spare_gap = gap;
        } else {
            entries.push(Entry {
                gap,
                is_static: import.is_static,
                path: import.path.clone(),
                text: text[import.span.clone()].to_owned(),
            });
        }
    }
    let first_gap = if outline.package_span.is_some() { "\n\n" } else { "" };
    let is_unchanged = entries.len() == outline.imports.len() && imports.added().next().is_none();
    imports.added().for_each(|(is_static, path)| insert(&mut entries, is_static, path, first_gap));
    // DSpot leaves no blank line after the package.
    if let Some(first) = entries.first_mut().filter(|first| first.gap.trim_start_matches('\r') == "\n")
        && file.generator.is_some()
    {
        first.gap = first_gap.to_owned();
    }
    let list: String = entries.iter().flat_map(|entry| [&*entry.gap, &entry.text]).collect();
    let tail = if outline.imports.is_empty() && outline.package_span.is_none() { "\n\n" } else { spare_gap.trim_end() };
    if !is_unchanged {
        editor.replace(start..end, &(list + tail));
    }
}

fn insert(entries: &mut Vec<Entry>, is_static: bool, path: &str, first_gap: &str) {
    let text = format!("import {}{path};", if is_static { "static " } else { "" });
    let mut entry = Entry { gap: "\n".to_owned(), is_static, path: path.to_owned(), text };
    if let Some(before) = entries.iter().rposition(|it| it.is_static == is_static && *it.path < *path) {
        return entries.insert(before + 1, entry);
    }
    let first_of_kind = entries.iter().position(|it| it.is_static == is_static);
    let at = first_of_kind.unwrap_or(if is_static { 0 } else { entries.len() });
    entry.gap = match entries.get_mut(at) {
        Some(next) => std::mem::replace(&mut next.gap, if first_of_kind.is_some() { "\n" } else { "\n\n" }.to_owned()),
        None if at > 0 => "\n\n".to_owned(),
        None => first_gap.to_owned(),
    };
    entries.insert(at, entry);
}
