//! Where the program writes, and what it does when it cannot.

use crate::support::{LESSON, Outcome, raftlens};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

const SCRIPT: &str = "campaign 1\nsettle\n";

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn program(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_raftlens"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

#[test]
fn an_input_is_never_written_over_by_any_of_its_names() {
    let folder = empty_folder("own-input");
    fs::write(folder.join("a.raft"), SCRIPT).unwrap();
    fs::write(folder.join("own.json"), LESSON).unwrap();
    fs::hard_link(folder.join("a.raft"), folder.join("b.svg")).unwrap();
    for arguments in ["render a.raft -o ./a.raft", "render a.raft -o b.svg", "render - -o a.raft", "compile own.json"] {
        let output = program(&folder, arguments).stdin(File::open(folder.join("a.raft")).unwrap()).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && error.contains("is also the input"), "{arguments}: {error}");
        let kept = ["a.raft", "own.json"].map(|name| fs::read_to_string(folder.join(name)).unwrap());
        assert_eq!(kept, [SCRIPT, LESSON]);
    }
}

#[test]
fn a_dash_is_standard_output() {
    let folder = empty_folder("dash");
    fs::write(folder.join("a.raft"), SCRIPT).unwrap();
    fs::write(folder.join("own.md"), LESSON).unwrap();
    for (arguments, start) in [("render a.raft -o -", "<svg"), ("compile own.md -o -", "{\"version\":")] {
        assert!(program(&folder, arguments).output().unwrap().stdout.starts_with(start.as_bytes()), "{arguments}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_name_that_misleads_gets_a_warning() {
    let folder = empty_folder("names");
    fs::write(folder.join("a.raft"), SCRIPT).unwrap();
    fs::write(folder.join("own.md"), LESSON).unwrap();
    for (arguments, is_warned) in
        [("render a.raft -o a.png", true), ("render a.raft -o a.svg", false), ("compile own.md -o b.json", true)]
    {
        let output = program(&folder, arguments).output().unwrap();
        assert_eq!((output.status.code(), output.stderr.starts_with(b"warning")), (Some(0), is_warned), "{arguments}");
    }
}

#[test]
fn a_standard_error_that_cannot_be_written_changes_no_exit_status() {
    let folder = empty_folder("no-stderr");
    for (script, status) in [("explode", 2), ("expect tick = 1", 1), ("propose 1 x=1;", 0)] {
        fs::write(folder.join("a.raft"), script).unwrap();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(program(&folder, "run a.raft").stderr(writer).output().unwrap().status.code(), Some(status));
    }
}

#[test]
fn text_that_is_not_what_it_seems_keeps_its_meaning_and_gets_a_warning() {
    let Outcome { status, out, err } =
        raftlens(&["run", "--json", "-"], &format!("{SCRIPT}propose 1 url=http://a/b#c d"));
    assert!(status == 0 && out.contains("\"data\":\"url=http://a/b\""), "{out}");
    assert!(err.starts_with("warning: ") && err.contains("line 3,") && err.contains("\"http://a/b#c\""), "{err}");
    for line in ["write x=\"1;\"", "write x=1 # A comment; and more.", "write x=\"a#b\"#c", "crash 1#c"] {
        assert_eq!(raftlens(&["link", "-"], line).err, "", "{line}");
        let printed = raftlens::script::print_script(&raftlens::script::play(line).unwrap());
        assert_eq!(raftlens(&["link", "-"], &printed).err, "", "{printed}");
    }
    assert!(raftlens(&["render", "-"], &"read 1 x#c\n".repeat(30)).err.ends_with("warning: and 20 more like these\n"));

    let lesson = empty_folder("warned").join("own.md");
    fs::write(&lesson, LESSON.replace("x=1\n", "x=1#c\n")).unwrap();
    let line = 1 + LESSON.lines().position(|line| line == "propose 1 x=1").unwrap();
    let Outcome { status, err, .. } = raftlens(&["check", lesson.to_str().unwrap()], "");
    assert!(status == 0 && err.starts_with("warning: ") && err.contains(&format!("own.md: line {line},")), "{err}");
}

#[cfg(unix)]
#[test]
fn long_commands_show_progress_on_a_terminal() {
    let folder = empty_folder("progress");
    fs::write(folder.join("a.raft"), format!("{SCRIPT}propose 1 x=1\nrun 2000")).unwrap();
    fs::write(folder.join("own.md"), LESSON).unwrap();
    for (arguments, doing) in [
        ("run a.raft", "Playing"),
        ("render a.raft -o a.svg", "Playing"),
        ("link a.raft", "Playing"),
        ("futures a.raft x=1", "Playing"),
        ("find a.raft n2 is leader", "Searching"),
        ("check own.md", "Checking"),
        ("check --explore --budget 1000 own.md", "Exploring"),
        ("chaos --runs 1", "Running"),
    ] {
        let mut command = program(&folder, arguments);
        assert_eq!(command.env("TERM", "xterm").output().unwrap().stderr, b"", "{arguments}");
        let shown = rexpect::session::spawn_command(command, None).unwrap().exp_eof().unwrap();
        assert!(shown.contains(doing) && shown.contains('%'), "{arguments}: {shown}");
    }
}
