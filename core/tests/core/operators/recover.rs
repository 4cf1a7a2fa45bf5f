use crate::support::{failure, led, led_in, operator_events, scenario};
use raftlens::model::{Event, EventKind, OperatorEvent, Tick};
use raftlens::timeline::Timeline;

/// Each refused add: its tick, its number, and whether the agent gave up.
fn refused_adds(run: &Timeline) -> Vec<(Tick, u32, bool)> {
    let refused = |event: Event| match event.kind {
        EventKind::Operator(OperatorEvent::RecoveryRefused { attempt, gives_up, .. }) => {
            Some((event.tick, attempt, gives_up))
        }
        _ => None,
    };
    run.past().events().filter_map(refused).collect()
}

#[test]
fn a_limited_agent_tries_every_five_ticks_and_then_gives_up() {
    let run =
        led_in("3 max-learners=0", "wipe 3; recover 3 attempts=3; run 100; expect n1 voters = 1,2 and n3 is down");
    let adds = refused_adds(&run);
    let first = adds[0].0;
    assert_eq!(adds, [(first, 1, false), (first + 5, 2, false), (first + 10, 3, true)]);
    assert!(run.world().operators_are_idle());
}

#[test]
fn an_unlimited_agent_keeps_trying_until_there_is_room() {
    led("conf 1 add-learner 4; settle; wipe 3; recover 3; run 200; expect count member-refusals > 30; \
         conf 1 remove 4; run 60; expect n3 voters = 1,2,3 and count recoveries = 1");
}

#[test]
fn of_two_agents_one_is_refused_and_both_finish() {
    let run = scenario("operators/two-members-recover");
    assert!(!refused_adds(&run).is_empty());
    assert_eq!(operator_events(&run).filter(|event| matches!(event, OperatorEvent::Recovered { .. })).count(), 2);
}

#[test]
fn a_halted_node_is_recovered() {
    led("propose 1 x=1; settle; wipe 3; restart 3; run 6; expect n3 is halted; recover 3; run 60; \
         expect n3 is voter and n3 value x = 1 and count halts = 1");
}

#[test]
fn an_old_heartbeat_is_discarded_before_it_can_halt_the_node() {
    led("tick 3; hold 1->3; wipe 3; recover 3; run 60; release; run 5; expect n3 is voter and count halts = 0");
}

#[test]
fn a_recovered_node_is_not_erased_again() {
    let error = failure("campaign 1; settle; wipe 3; recover 3; run 60; recover 3");
    assert_eq!(error.cause, "n3 has already been recovered");
}
