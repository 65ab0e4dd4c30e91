//! Holds `src` to the map in docs/architecture.md.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use regex::Regex;
use syn::UseTree;
use syn::visit::{self, Visit};
use walkdir::WalkDir;

const PURE: [&str; 3] = ["java", "rewrite", "reduce"];
const IMPURE: [&str; 9] = [
    "std::fs",
    "std::io",
    "std::net",
    "std::process",
    "std::env",
    "crate::support::files",
    "reqwest",
    "tempfile",
    "walkdir",
];

type Name = Vec<String>;

/// The module of each file, and each path that the file names, from `crate` where it is ours.
fn imports() -> Vec<(Name, Name)> {
    let src = xtask::checkout().join("src");
    let files = WalkDir::new(&src).into_iter().map(|entry| entry.unwrap().into_path());
    let of_file = |file: &Path| {
        let stem = file.strip_prefix(&src).unwrap().with_extension("");
        let parts = stem.iter().map(|part| part.to_str().unwrap()).filter(|part| !["mod", "lib"].contains(part));
        imports_in(["crate"].into_iter().chain(parts).map(String::from).collect(), &fs::read_to_string(file).unwrap())
    };
    files.filter(|file| file.extension().is_some_and(|it| it == "rs")).flat_map(|file| of_file(&file)).collect()
}

fn imports_in(module: Name, text: &str) -> Vec<(Name, Name)> {
    let mut paths = Paths { inside: module.clone(), found: Vec::new() };
    paths.visit_file(&syn::parse_file(text).unwrap());
    paths.found.into_iter().map(|path| (module.clone(), path)).collect()
}

struct Paths {
    inside: Name,
    found: Vec<Name>,
}

impl Paths {
    fn add(&mut self, path: Name) {
        let steps_up = path.iter().take_while(|part| *part == "super").count();
        let start = if path[0] == "self" { 1 } else { steps_up };
        let base = if start == 0 { &[][..] } else { &self.inside[..self.inside.len() - steps_up] };
        self.found.push([base, &path[start..]].concat());
    }

    fn add_tree(&mut self, prefix: Name, tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix.clone(), vec![name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_tree(with(&path.ident), &path.tree),
            UseTree::Name(name) => self.add(with(&name.ident)),
            UseTree::Rename(name) => self.add(with(&name.ident)),
            UseTree::Glob(_) => self.add(prefix),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.add_tree(prefix.clone(), tree)),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(Vec::new(), &item.tree);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.add(path.segments.iter().map(|part| part.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.inside.push(item.ident.to_string());
        visit::visit_item_mod(self, item);
        self.inside.pop();
    }
}

fn against_layers(layers: &[&str], imports: &[(Name, Name)]) -> Vec<String> {
    let layer =
        |name: &Name| layers.iter().position(|layer| name[0] == "crate" && name.get(1).is_some_and(|it| it == layer));
    let is_wrong = |(module, path): &&(Name, Name)| {
        let is_impure = || IMPURE.iter().any(|it| format!("{}::", path.join("::")).starts_with(&format!("{it}::")));
        layer(module).is_some_and(|own| Some(own) < layer(path) || PURE.contains(&layers[own]) && is_impure())
    };
    imports
        .iter()
        .filter(is_wrong)
        .map(|(module, path)| format!("{} uses {}", module.join("::"), path.join("::")))
        .collect()
}

/// The folders that lie on a cycle among the folders beside them, or between two cycles.
fn in_cycles(imports: &[(Name, Name)], is_folder: &dyn Fn(&[String]) -> bool) -> Vec<String> {
    let mut edges = BTreeSet::new();
    for (module, path) in imports {
        let shared = module.iter().zip(path).take_while(|(one, other)| one == other).count();
        if let (Some(from), Some(to)) = (module.get(..=shared), path.get(..=shared))
            && shared > 0
            && is_folder(from)
            && is_folder(to)
        {
            edges.insert((from.join("::"), to.join("::")));
        }
    }
    loop {
        let (sources, targets): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
        if edges.extract_if(.., |(from, to)| !targets.contains(from) || !sources.contains(to)).count() == 0 {
            return edges.into_iter().map(|(from, to)| format!("{from} uses {to}")).collect();
        }
    }
}

#[test]
fn each_folder_imports_only_from_those_above_it_on_the_map() {
    let map = fs::read_to_string(xtask::checkout().join("docs/architecture.md")).unwrap();
    let rows = Regex::new(r"(?m)^\| \[src/(\w+)\]").unwrap();
    let layers = Vec::from_iter(rows.captures_iter(&map).map(|row| row.get(1).unwrap().as_str()));
    let imports = imports();
    let folders: BTreeSet<_> = imports.iter().filter_map(|(module, _)| module.get(1)).collect();
    let unmapped = Vec::from_iter(folders.into_iter().filter(|it| *it != "main" && !layers.contains(&it.as_str())));
    assert_eq!(unmapped, [""; 0]);
    assert_eq!(against_layers(&layers, &imports), [""; 0]);
}

#[test]
fn no_folders_import_each_other() {
    let is_folder = |module: &[String]| xtask::checkout().join("src").join(module[1..].join("/")).is_dir();
    assert_eq!(in_cycles(&imports(), &is_folder), [""; 0]);
}

#[test]
fn a_wrong_import_is_found_in_any_spelling() {
    let module = |name: &str| name.split("::").map(String::from).collect();
    let text = "use crate::{model::A, cli::{b, C}}; use super::super::cli; fn f() { std::fs::read(crate::cli::D); }";
    let imports = imports_in(module("crate::java::lexer"), text);
    assert_eq!(against_layers(&["model", "java", "cli"], &imports).len(), 5);

    let pair = [
        imports_in(module("crate::a::one"), "use super::two::T;"),
        imports_in(module("crate::a::two::b"), "use crate::a::one;"),
    ];
    assert_eq!(in_cycles(&pair[0], &|_| true), [""; 0]);
    assert_eq!(in_cycles(&pair.concat(), &|_| true).len(), 2);
}
