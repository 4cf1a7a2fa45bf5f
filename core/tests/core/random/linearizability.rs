//! Holds the linearizability check to stateright's, on histories with made-up answers.

use raftlens::history::{History, is_linearizable};
use raftlens::model::{
    Cause, ClientEvent, ClientId, ClientSettings, Ending, Event, EventKind, KeyRequest, Operation, TryOutcome, Verb,
};
use raftlens::random::Generator;
use stateright::semantics::{ConsistencyTester, LinearizabilityTester, SequentialSpec};
use std::rc::Rc;

/// One key that holds a number, written without the model's own `Verb::on`.
#[derive(Clone)]
struct Register(Option<i64>);

impl SequentialSpec for Register {
    type Op = Verb;
    type Ret = Ending;

    fn invoke(&mut self, verb: &Verb) -> Ending {
        let text = |number: Option<i64>| number.map(|number| number.to_string().into());
        match verb {
            Verb::Get { .. } => return Ending::Ok(text(self.0)),
            Verb::SetIf { expected, .. } if *expected != text(self.0) => return Ending::Refused,
            Verb::Set(value) | Verb::SetIf { value, .. } => self.0 = value.parse().ok(),
            Verb::Add(amount) => {
                self.0 = Some(self.0.unwrap_or(0) + amount);
                return Ending::Ok(text(self.0));
            }
        }
        Ending::Ok(None)
    }
}

fn verb(generator: &mut Generator) -> Verb {
    let value = generator.below(3).to_string().into();
    match generator.below(5) {
        0 => Verb::Set(value),
        1 => Verb::SetIf { value, expected: generator.below(4).checked_sub(1).map(|old| old.to_string().into()) },
        2 => Verb::Add(1),
        _ => Verb::Get { local: false },
    }
}

/// Both checkers' answers. Each operation runs at its end, or too early, or its client gives up.
fn judge(seed: u64) -> (Option<bool>, bool) {
    let mut generator = Generator::new(seed);
    let (mut ours, mut theirs) = (History::default(), LinearizabilityTester::new(Register(None)));
    let mut record = |event| ours.push(Event { tick: 0, cause: Cause::Command, kind: EventKind::Client(event) });
    let (mut store, mut earlier) = (Register(None), Register(None));
    let (mut pending, mut begun): ([Option<Rc<Operation>>; 3], u32) = Default::default();
    for _ in 0..16 {
        let slot = generator.below(3);
        let Some(operation) = pending[slot].take() else {
            let request = KeyRequest { key: "x".into(), verb: verb(&mut generator) };
            theirs.on_invoke(begun, request.verb.clone()).unwrap();
            let (client, settings) = (ClientId(slot as u8 + 1), ClientSettings::default());
            let operation = Rc::new(Operation { id: begun, client, request, settings, read: None });
            (pending[slot], begun) = (Some(operation.clone()), begun + 1);
            record(ClientEvent::Tried { operation, attempt: 1, node: None, outcome: TryOutcome::Arrived });
            continue;
        };
        let ending = match generator.below(4) {
            0 => earlier.clone().invoke(&operation.request.verb),
            _ => {
                earlier = store.clone();
                store.invoke(&operation.request.verb)
            }
        };
        let ending = if generator.below(6) == 0 { Ending::Unknown } else { ending };
        if ending != Ending::Unknown {
            theirs.on_return(operation.id, ending.clone()).unwrap();
        }
        record(ClientEvent::Ended { operation, ending, node: None });
    }
    (is_linearizable(ours.until(ours.event_count())), theirs.is_consistent())
}

#[test]
fn it_agrees_with_an_independent_checker() {
    let mut broken = 0;
    for seed in 0..3_000 {
        let (ours, theirs) = judge(seed);
        assert_eq!(ours, Some(theirs), "seed {seed}");
        broken += u32::from(!theirs);
    }
    assert!((300..2_700).contains(&broken), "{broken}");
}
