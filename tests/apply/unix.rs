//! Modes, symbolic links, and a disk that takes no more.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::crashes::{CHILD_ARGUMENTS, MODULE_VARIABLE};
use crate::module::{ADDED, CHANGED, DELETED, Module, originals, rewrite};
use cu2pt::apply;

#[test]
fn modes_survive_apply_and_undo() {
    let module = Module::new();
    let mode = |path: &str| fs::metadata(module.path(path)).unwrap().permissions().mode() & 0o777;
    fs::set_permissions(module.path(CHANGED), Permissions::from_mode(0o600)).unwrap();
    fs::set_permissions(module.path(DELETED), Permissions::from_mode(0o775)).unwrap();
    module.apply().unwrap();
    let saved = format!(".cu2pt/applied/1/originals/{CHANGED}.orig");
    assert_eq!([CHANGED, ADDED, &saved].map(mode), [0o600; 3]);
    module.undo().unwrap();
    assert_eq!([CHANGED, DELETED].map(mode), [0o600, 0o775]);
}

#[test]
fn links_stay_links() {
    let module = Module::new();
    for (path, target) in [(CHANGED, "changed"), (DELETED, "deleted")] {
        fs::rename(module.path(path), module.path(target)).unwrap();
        symlink(format!("../../../../{target}"), module.path(path)).unwrap();
    }
    module.apply().unwrap();
    assert_eq!(module.files(), rewrite());
    assert_eq!(fs::read(module.path("changed")).unwrap(), rewrite()[CHANGED]);
    assert_eq!(fs::read(module.path("deleted")).unwrap(), originals()[DELETED]);

    module.undo().unwrap();
    assert_eq!(module.files(), originals());
    assert!(module.path(CHANGED).is_symlink() && module.path(DELETED).is_symlink());
}

#[test]
fn a_write_that_finds_no_room_changes_nothing() {
    for (applied, blocks) in [(false, 0), (false, 1), (false, 3), (true, 0), (true, 1), (true, 2)] {
        let module = Module::new();
        if applied {
            module.apply().unwrap();
        }
        // A limit on the size of files fails a write half-way, as a full disk does, and needs no privileges.
        let output = Command::new("sh")
            .args(["-c", &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\""), "sh"])
            .arg(std::env::current_exe().unwrap())
            .args(CHILD_ARGUMENTS)
            .env(MODULE_VARIABLE, module.root())
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains("Nothing was changed. Check the free space"), "{message}");
        assert!(apply::recover(module.root()).unwrap().is_empty());
        assert_eq!(module.files(), if applied { rewrite() } else { originals() });
    }
}
