//! The examples, as a person runs them.

use crate::processes::Processes;
use crate::support::example;
use anyhow::Result;
use std::path::Path;
use std::process::Command;

/// Its output, or its error message.
fn run(name: &str, folder: &Path, line: &str) -> Result<String, String> {
    let output = Command::new(example(name)).current_dir(folder).args(line.split_whitespace()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().trim().to_string();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn the_demonstrations_run_to_their_ends() {
    assert!(run("cluster", Path::new("."), "").unwrap().ends_with("no acknowledged write was lost"));
    assert!(run("counter", Path::new("."), "").unwrap().ends_with("a read finds: 3"));
}

#[test]
fn a_folder_is_made_once_and_never_reset() -> Result<()> {
    let data = tempfile::tempdir()?;
    let cluster = |line| run("cluster", data.path(), line);
    assert_eq!(cluster("serve n1").unwrap_err(), "error: n1 holds no node");
    cluster("init n1 1").unwrap();
    cluster("init-joiner n4 4").unwrap();
    let before = std::fs::read(data.path().join("n1/node.redb"))?;
    for line in ["init n1 1", "init n1 2 --voters 2", "init-joiner n1 1"] {
        assert_eq!(cluster(line).unwrap_err(), "error: n1 already holds a node, which was left as it is");
    }
    assert!(std::fs::read(data.path().join("n1/node.redb"))? == before);

    for (line, cause) in [
        ("init n5 5", "node 5 is not one of the voters"),
        ("init n5 1 --voters 1,1", "node 1 is listed twice"),
        ("init n5 1 --voters 1,2=127.0.0.1:7101", "two nodes have the address"),
        ("init n5 0 --voters 0", "must be 1 or more"),
        ("init-joiner n5 5=127.0.0.1", "Write an address as 127.0.0.1:7101"),
    ] {
        assert!(cluster(line).unwrap_err().contains(cause), "{line}");
    }
    assert!(!data.path().join("n5").exists());
    Ok(())
}

#[tokio::test]
async fn the_client_commands_work() -> Result<()> {
    let mut cluster = Processes::start(example("cluster"), &["--tick-ms", "50"])?;
    let joiner = cluster.serve_joiner(4)?;
    cluster.client(&[1]).read("x".into()).await?;
    let ask = |line: &str| run("cluster", Path::new("."), &format!("{line} --servers {}", cluster.addresses[&1]));
    assert_eq!(ask("get x").unwrap_err(), "error: x is not set");
    assert_eq!(
        ["put x 5", "add x -7", "get x", "put y é"].map(|line| ask(line).unwrap()),
        ["done", "-2", "-2", "done"]
    );
    assert_eq!(ask("add y 1").unwrap_err(), "error: the store refused the write, and y is still \"é\"");
    assert_eq!(ask(&format!("join 4={joiner}")).unwrap(), "node 4 is a voter");
    assert!(ask("remove 2").unwrap().starts_with("node 2 is removed"));
    ask("get x").unwrap();
    let status = ask("status").unwrap();
    assert_eq!(status.lines().skip(1).map(|line| &line[..1]).collect::<String>(), "134", "{status}");
    let error = run("cluster", &cluster.folder(1), "serve .").unwrap_err();
    assert!(error.contains("already open"), "{error}");
    Ok(())
}
