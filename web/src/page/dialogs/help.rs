use crate::components::SHORTCUTS;
use crate::components::common::{facts, row, table};
use raftlens::script;
use yew::prelude::*;

const LANES: [(&str, &str); 10] = [
    (
        "Node",
        "Filled: leader. Circle: follower. Diamond: candidate. Square: learner or non-member. Dashed: not running. The ring is what is left of its election timer.",
    ),
    (
        "Entry",
        "Dashed until that node knows that it is committed, and hatched until it is on disk. “new term” is the entry that a new leader adds. +V4 adds a voter, +L4 adds a learner, and −4 removes a member.",
    ),
    ("Colour", "The term, which is also written on each node and entry."),
    ("Upright bar", "The node's commit index. A dotted bar shows how far its store has come, when that is behind."),
    (
        "Under a log",
        "What the leader believes about this follower. The green line is how far their logs match. The triangle is where the leader will send from next.",
    ),
    (
        "Count",
        "Under a leader's entry, or a candidate's log. Each box is a voter, and is filled when that voter is counted.",
    ),
    (
        "Arrow",
        "Messages in flight, from the dot to the arrowhead. A routine heartbeat is faint. A cross means blocked or lost. A small circle is one more message on the same arrow.",
    ),
    ("Ring around an entry", "Two nodes compare these entries, or the entry has just been committed or replaced."),
    (
        "Block",
        "“start” is the snapshot that a cluster can begin from. ×12 stands for twelve indexes that are hidden. The Ring view shows them all.",
    ),
    ("Struck-out entry", "The node removed this entry from the place above it."),
];
const OTHER_VIEWS: [(&str, &str); 3] = [
    ("Ring", "A leader is a hexagon there, and messages travel on the links."),
    (
        "Logs",
        "The triangles are the leader's match and next indexes for a node. “snap” is a snapshot, “new” a new-term entry, and “ign.” an ignored change.",
    ),
    (
        "Timeline",
        "■ a write, ◆ an election won, ● a commit, ✕ an overwrite, ▲ a crash, wipe or cut. The numbers are chapters, one for each comment in the script.",
    ),
];

pub fn help() -> Html {
    let commands = script::commands().flat_map(|command| command.forms).map(|(usage, purpose)| row(&[usage, purpose]));
    let heading = |text: &str| html! { <h3 class="caps">{ text }</h3> };
    html! {
        <>
            <p>{ "Each node is an unmodified RawNode from raft-rs 0.7.0. The network, the disks, the clients and the operators around it are raftlens's own model." }</p>
            <p>{ "Click a node, a message, an entry, a client or a partition to act on it. Step back at any time: acting in the past starts a branch, and Runs keeps both." }</p>
            { heading("The lanes") }
            { facts(&LANES) }
            { heading("Elsewhere") }
            { facts(&OTHER_VIEWS) }
            { heading("Keys") }
            { facts(&SHORTCUTS) }
            { heading("Commands") }
            <p>{ "NODES is a list such as 2,3. WHICH is an id (m12), a link (1->2, *->2), a kind (append, vote, heartbeat-reply), or a link and a kind." }</p>
            { table("commands", &["Command", "What it does"], commands.collect()) }
            <p><a href="NOTICES.txt">{ "Licences of raftlens and its dependencies" }</a></p>
        </>
    }
}
