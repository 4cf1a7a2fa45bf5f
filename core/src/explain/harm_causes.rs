//! Sentences about answers that fit no order, and what brings them about.

use super::breaches::blamed;
use super::operations::answer;
use super::rules::Rule;
use super::text::{Sentence, Text, text};
use super::words::key_request;
use crate::history::{Clash, HarmCause, OperationRecord, Past};
use crate::model::{Ending, KeyRequest};

pub fn not_linearizable(past: Past, Clash { misfit, earlier, causes }: &Clash) -> Sentence {
    let heard = |record: &OperationRecord| {
        let who = record.client.map_or_else(|| text!("a client"), |client| text!("{client}"));
        text!(
            "{who} heard {}",
            answer(&record.request, past.ending(record).map_or(&Ending::Unknown, |(_, ending)| ending))
        )
    };
    let mut text = text!("This run is not linearizable: no order of the operations explains why {}.", heard(misfit));
    let mut later = *misfit;
    for record in earlier.iter().rev() {
        let is_before = past.ending(record).is_some_and(|(ended, _)| ended < later.began);
        let when = match (is_before, later.began == misfit.began) {
            (true, true) => "Before it asked",
            (true, false) => "Before that was asked",
            (false, _) => "Meanwhile",
        };
        text += text!(" {when}, {}.", heard(record));
        later = record;
    }
    with_causes(past, Sentence::new(text), causes).by(Rule::Linearizability)
}

/// `sentence`, and then each cause. The last of them gives the rule.
pub fn with_causes(past: Past, sentence: Sentence, causes: &[HarmCause]) -> Sentence {
    causes.iter().map(|harm_cause| cause(past, harm_cause)).fold(sentence, |sentence, (why, rule)| Sentence {
        text: text!("{} {why}", sentence.text),
        rule: Some(rule),
        ..sentence
    })
}

fn cause(past: Past, harm_cause: &HarmCause) -> (Text, Rule) {
    let ran_twice = |request: &KeyRequest, how: &str| {
        let what = key_request(request);
        (text!("The log runs {what} more than once. {how}, and with no session the store cannot tell."), Rule::Session)
    };
    match harm_cause {
        HarmCause::LocalRead(node) => (text!("The read was local, and {node}'s store was behind."), Rule::ReadIndex),
        HarmCause::LeaseRead => {
            (text!("The read trusted a lease, and missed a write that was already committed."), Rule::Lease)
        }
        HarmCause::Retry(request) => ran_twice(request, "It was retried"),
        HarmCause::CopiedProposal(request) => ran_twice(request, "The network copied its proposal"),
        HarmCause::LostDisk(node, tick) => {
            (text!("Raft relies on disks, and {node} lost its own at tick {tick}."), Rule::LostDisk)
        }
        HarmCause::BrokenRule(breach) => blamed(past, *breach),
        HarmCause::CopiedRead => (
            text!(
                "The network copied a read-index message, and raft-rs 0.7.0 has a known fault (etcd-io/etcd#20418 in its Go twin): it then lets an old heartbeat reply confirm a new read."
            ),
            Rule::KnownFault,
        ),
    }
}
