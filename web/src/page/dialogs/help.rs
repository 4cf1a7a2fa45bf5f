use crate::components::SHORTCUTS;
use crate::components::common::{facts, row, table};
use raftlens::script;
use yew::prelude::*;

const LANES: [(&str, &str); 8] = [
    (
        "Node",
        "Filled and crowned: leader. Circle: follower. Diamond: candidate. Square: learner or non-member. Dashed: not running. The arc is what is left of its election timer, and the dots are a candidate's votes.",
    ),
    (
        "Entry",
        "Dashed until that node knows it to be committed, and hatched until it is on its disk. +V4 adds a voter, +L4 a learner, and −4 removes.",
    ),
    ("Colour", "The term, which is also written on each node and entry."),
    ("Bar", "The node's commit index. A dotted one shows how far its store has come, when that is behind."),
    ("Dots", "The voters whose copies the leader has counted, above the entry that it is waiting to commit."),
    (
        "Message",
        "It waits between the lanes, in the column that it speaks of. “commit” and “check” are appends with no entries. A grey dot is a heartbeat, and a hollow one its reply.",
    ),
    (
        "Block",
        "“start” is the snapshot that every cluster begins from. +12 stands for twelve indexes that are folded away; the Ring view shows them all.",
    ),
    ("Ghost", "A struck-out entry was pushed out of that log."),
];
const OTHER_VIEWS: [(&str, &str); 3] = [
    ("Ring", "A leader is a hexagon there, and messages travel on the links."),
    (
        "Logs",
        "The triangles are the leader's match and next indexes for a node. “snap” is a snapshot, – an empty entry, and “ign.” an ignored change.",
    ),
    ("Timeline", "■ a write, ◆ an election won, ● a commit, ✕ an overwrite, ▲ a crash, wipe or cut."),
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
