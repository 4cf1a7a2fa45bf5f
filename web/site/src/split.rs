//! Replaces the one wasm file that Trunk has staged by two, each optimised for size.

use super::{Outcome, fill};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;
use wasm_split_cli_support::{Options, transform};

/// Returns the name of the script that links the two. It and the second file are named after their
/// build, because the second only fits the first that it was split from.
pub fn split(root: &Path, site: &Path) -> Outcome<String> {
    let whole = fs::read(root.join("target/wasm32-unknown-unknown/wasm/raftlens-web.wasm"))?;
    let mut hasher = DefaultHasher::new();
    whole.hash(&mut hasher);
    let stem = format!("raftlens-rest-{:08x}", hasher.finish() as u32);

    let (folder, link) = (root.join("target/split"), format!("./{stem}.js"));
    let first = folder.join("raftlens-web.wasm");
    let mut options = Options::new(&whole);
    (options.output_dir, options.main_out_path) = (&folder, &first);
    (options.link_name, options.main_module) = (&link, "./raftlens-web.js");
    let parts = transform(options).map_err(|error| format!("{error:?}"))?.split_modules;
    let [second] = &parts[..] else { return Err(format!("the split made {parts:?}, and not one file").into()) };

    let flags = ["--target=web", "--no-typescript", "--keep-lld-exports", "--no-demangle", "--out-dir"];
    run(Command::new("wasm-bindgen").args(flags).arg(site).arg(&first))?;
    let staged = site.join("raftlens-web_bg.wasm");
    for (from, to) in [(&staged, &staged), (second, &site.join(format!("{stem}.wasm")))] {
        let flags = include_str!("../wasm-opt-flags.txt").split_whitespace();
        run(Command::new("wasm-opt").args(flags).arg(from).arg("-o").arg(to))?;
    }
    let second_name = second.file_name().unwrap_or_default().to_string_lossy();
    let script = fs::read_to_string(folder.join(&link))?.replace(&*second_name, &format!("{stem}.wasm"));
    // Streaming needs the type `application/wasm`, which some servers do not send.
    let streaming = "WebAssembly.instantiateStreaming(src, imports)";
    let script = fill(&script, streaming, "WebAssembly.instantiate(await (await src).arrayBuffer(), imports)")?;
    fs::write(site.join(&link), script)?;
    Ok(link)
}

fn run(command: &mut Command) -> Outcome {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        outcome => Err(format!("{command:?} failed: {outcome:?}").into()),
    }
}
