use crate::support::led;
use raftlens::script::completions;

#[track_caller]
fn assert_offers(typed: &str, offers: &[&str]) {
    assert_eq!(completions(typed, &led("crash 3; propose 1 x=1").view()), offers);
}

#[test]
fn commands_in_any_case_and_each_once() {
    assert_offers("CA", &["campaign"]);
    assert_offers("auto", &["autopilot"]);
}

#[test]
fn only_the_nodes_that_fit() {
    assert_offers("restart ", &["restart 3"]);
    assert_offers("campaign ", &["campaign 1", "campaign 2"]);
    assert_offers("start ", &["start 4", "start 5", "start 6"]);
}

#[test]
fn messages_in_flight() {
    assert_offers("drop ", &["drop append", "drop m13", "drop m14"]);
}

#[test]
fn later_words_and_settings() {
    assert_offers("conf 1 add", &["conf 1 add-voter", "conf 1 add-learner"]);
    assert_offers("autopilot on m", &["autopilot on min-quorum=", "autopilot on max-lag="]);
    assert_offers("transfer 1", &["transfer 1->2", "transfer 1->3"]);
}

#[test]
fn nothing_for_a_finished_or_unknown_word() {
    for typed in ["heal", "heal ", "ключ", "propose 1 é"] {
        assert_offers(typed, &[]);
    }
}
