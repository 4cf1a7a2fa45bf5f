//! What each item of each menu does, beside its label.

use crate::support::led;
use raftlens::model::{ClientId, NodeId};
use raftlens::offers;
use std::collections::BTreeSet;

#[test]
fn every_menu_item_gives_the_command_of_its_label_and_is_not_refused() {
    let mut items = BTreeSet::new();
    for script in [
        "client c1; propose 1 x=1",
        "conf 1 add-learner 4; settle; wipe 2; isolate c1",
        "reject 2; break 2 vote-once; isolate 2; write x=1; hold",
        "stall 2 disk; stall 1 apply; propose 1 x=1; settle",
    ] {
        let run = led(script);
        let view = run.view();
        let menus = [
            ("n2", [offers::for_node(&view, NodeId(2)), offers::for_member(&view, NodeId(2))].concat()),
            ("n4", [offers::for_node(&view, NodeId(4)), offers::for_member(&view, NodeId(4))].concat()),
            ("queues", view.nodes.iter().flat_map(offers::for_queues).collect()),
            ("message", view.messages.iter().take(1).flat_map(offers::for_message).collect()),
            ("c1", offers::for_client(&view, ClientId(1))),
            ("messages", offers::for_all_messages(&view)),
            ("faults", offers::faults(&view, run.past())),
        ];
        for (menu, offers) in menus {
            for offers::Offer { label, action } in offers {
                assert!(run.fork().apply(action.clone()).is_ok(), "after {script}: {label}");
                items.insert(format!("{menu}: {label} => {action}\n"));
            }
        }
    }
    insta::assert_snapshot!(items.into_iter().collect::<String>());
}
