//! Logs as people write them.

use crate::support::failure;
use itertools::Itertools;
use raftlens::script::parse_logs;

#[test]
fn rows_are_read_however_they_are_written() {
    for rows in [
        "1,1,2\nnone\n3",
        "\u{feff}1 1 2\r\n-\r\n3\r\n\r\n",
        "S1: 1, 1, 2\nS2: –\nS3:\t3",
        "S3: 3\nS1: 1 1 2\nS2:",
        "s1 1\t1\t2\ns2 empty\ns3 3  # the last",
        "(a) 1 1 2\n(b) -\n(c) 3",
        "Server 1 = [1, 1, 2]; Server 2 = []; Server 3 = [3,]",
        "leader:\u{a0}1\u{a0}1\u{a0}2\n\nn1: none\nn2: 3",
    ] {
        assert_eq!(parse_logs(rows).map(|logs| logs.iter().join(" ")), Ok("1,1,2 none 3".into()), "{rows:?}");
    }
}

#[test]
fn a_bad_row_is_named() {
    for (rows, line, cause) in [
        ("1 1\n1 0", 2, "0 is outside the limits for a term"),
        ("1 101", 1, "101 is outside the limits for a term"),
        ("1\n\n1 x 2", 3, "`x 2` does not belong here"),
        ("1 - 2", 1, "`- 2` does not belong here"),
        ("S1: one", 1, "expected a log, found `one`"),
        ("[1 2", 1, "`]` is missing"),
        (&"1 ".repeat(101), 1, "a stated log has at most 100 entries"),
        (&"1\n".repeat(16), 16, "there can be at most 15 logs"),
    ] {
        let error = parse_logs(rows).unwrap_err();
        assert_eq!((error.line, error.cause.as_str()), (line, cause));
    }
}

#[test]
fn log_lines_come_first_and_once_for_a_founder() {
    assert_eq!(failure("campaign 1; log 1 1").cause, "`log` lines can only come straight after `cluster`");
    assert_eq!(failure("log 1 1; cluster 3").cause, "`cluster` can only be a script's first command");
    assert_eq!(failure("log 1 1; log S1 2").cause, "the log of n1 is stated twice");
    assert_eq!(failure("log 5 1").fix, "begin the script with `cluster 5`");
}
