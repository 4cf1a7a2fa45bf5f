//! Lists core/scenarios for the page's menu of examples.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let scenarios = Path::new(env!("CARGO_MANIFEST_DIR")).join("../core/scenarios");
    println!("cargo::rerun-if-changed={}", scenarios.display());
    let mut list = String::from("&[");
    for (folder, group) in [("replication", "Replication"), ("membership", "Membership"), ("operators", "Operators")] {
        let mut files =
            fs::read_dir(scenarios.join(folder))?.map(|file| Ok(file?.path())).collect::<io::Result<Vec<_>>>()?;
        files.sort();
        for file in files {
            // The page shows the commands and captions; the `expect` lines are for the tests.
            let text = fs::read_to_string(file)?;
            let script: String =
                text.lines().filter(|line| !line.starts_with("expect")).flat_map(|line| [line, "\n"]).collect();
            let _ = write!(list, "({group:?}, {script:?}),");
        }
    }
    fs::write(Path::new(&env::var("OUT_DIR").map_err(io::Error::other)?).join("examples.rs"), list + "]")
}
