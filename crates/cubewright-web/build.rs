//! Builds the page with npm, in a copy, so that the source folder stays as it is.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

/// What working on the page leaves in its folder.
const LEFTOVERS: [&str; 4] = ["node_modules", "dist", "test-results", "playwright-report"];

fn main() -> std::io::Result<()> {
    let copy = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it")).join("page");
    let lock = |folder: &PathBuf| fs::read(folder.join("package-lock.json")).ok();
    let is_installed = copy.join("dist").exists() && lock(&copy) == lock(&"page".into());
    fs::create_dir_all(&copy)?;
    for entry in fs::read_dir("page")? {
        let (source, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        if LEFTOVERS.iter().all(|leftover| name != *leftover) {
            println!("cargo::rerun-if-changed={}", source.display());
            match source.is_dir() {
                true => dircpy::CopyBuilder::new(&source, copy.join(name)).overwrite(true).run()?,
                false => _ = fs::copy(&source, copy.join(name))?,
            }
        }
    }
    for arguments in [&["ci"][..], &["run", "build"]].into_iter().skip(is_installed.into()) {
        let npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
            .args(arguments)
            .current_dir(&copy)
            .status();
        assert!(
            npm.expect("the page needs Node.js 26 or later, with npm").success(),
            "npm {arguments:?} failed"
        );
    }
    Ok(())
}
