//! The Share and Help dialogs.

use crate::components::dom::{El, button, el, facts, link, row, table, target, text};
use crate::components::{SHORTCUTS, legend};
use crate::platform::{Store, browser};
use raftlens::model::Keyword;
use raftlens::picture::{self, Figure, Theme, escape};
use raftlens::script;
use raftlens::share::Moment;
use yew::{Callback, MouseEvent};

pub fn frame(title: &str, body: El) -> El {
    let close = el("form", "").attr("method", "dialog").child(text("button", "", "Close"));
    el("dialog", "")
        .attr("aria-label", title)
        .child(el("div", "title").child(text("h2", "", title)).child(close))
        .child(body)
}

pub fn share(store: &Store, on_file: Callback<yew::Event>) -> El {
    let moment = Moment::of(&store.session().timeline);
    let page = browser::page_address();
    let folder = &page[..page.split('?').next().unwrap_or_default().rfind('/').map_or(0, |slash| slash + 1)];
    let snippet = format!(
        "<script type=\"module\" src=\"{}embed.js\"></script>\n<raft-lens start=\"{}\">\n{}</raft-lens>",
        escape(folder),
        moment.cursor,
        // In Markdown, an empty line would end the HTML.
        escape(&moment.script)
            .lines()
            .flat_map(|line| [if line.is_empty() { "&#32;" } else { line }, "\n"])
            .collect::<String>()
    );
    let script = moment.script.clone();
    let file =
        button("", "Script (.raft)", Callback::from(move |_| browser::download("run.raft", "text/plain", &script)));
    let picture = |&figure: &Figure| {
        let store = store.clone();
        button(
            "",
            &format!("{} (.svg)", ["Logs", "Sequence", "Cluster"][figure as usize]),
            Callback::from(move |_| {
                let theme = if browser::is_dark() { Theme::Dark } else { Theme::Light };
                browser::download(
                    &format!("{figure}.svg"),
                    "image/svg+xml",
                    &picture::standalone(&store.session().timeline, figure, theme),
                );
            }),
        )
    };
    let picker = el("input", "").attr("type", "file").attr("aria-label", "Open a script").on_change(on_file);
    el("div", "")
        .child(copyable("Link to this moment", "Copy link", &format!("{page}{}", moment.to_fragment()), "2"))
        .child(text("p", "muted", "The whole run is inside the link. Nothing is sent to a server."))
        .child(copyable("Embed it in a page", "Copy snippet", &snippet, "5"))
        .child(text("h3", "caps", "Download"))
        .child(el("div", "actions").child(file).children(Figure::ALL.iter().map(picture).collect()))
        .child(text("h3", "caps", "Open a script, or drop one on the page"))
        .child(picker)
}

fn copyable(label: &str, action: &str, value: &str, rows: &str) -> El {
    let field = el("textarea", "").attr("readonly", "").attr("rows", rows).attr("aria-label", label).value(value);
    let copy =
        button("", action, Callback::from(|event: MouseEvent| target(&event).iter().for_each(browser::copy_field)));
    el("div", "copyable")
        .child(text("h3", "caps", label))
        .child(field)
        .child(copy)
        .child(el("span", "holds").attr("role", "status"))
}

pub fn help() -> El {
    let commands =
        script::Command::ALL.iter().flat_map(|command| command.forms()).map(|(usage, purpose)| row(&[usage, purpose]));
    el("div", "")
        .child(text("p", "", "Each node is an unmodified RawNode from raft-rs 0.7.0. The network, the disks, the clients and the operators around it are raftlens's own model."))
        .child(text("p", "", "Step back at any time. Acting in the past starts a new branch from there."))
        .child(text("h3", "caps", "The cluster"))
        .child(facts(&[
            ("Shapes", "Hexagon: leader. Circle: follower. Diamond: candidate. Square: learner or non-member. Dashed: not running."),
            ("Colour", "The term, which is also written on each node and entry."),
            ("Arc", "What is left of a node's election timer."),
            ("Dots", "Beside a candidate, one for each voter, filled for each vote. On a link, a heartbeat or its reply."),
        ]))
        .child(text("h3", "caps", "The logs"))
        .child(legend())
        .child(text("p", "", "A cell is solid once that node knows it to be committed, which is also when it applies it. The bar is the node's commit index; the triangles are the leader's match and next indexes for it. “snap” is a snapshot, – an empty entry, and “ign.” an ignored change. +V4 adds a voter, +L4 a learner, and −4 removes."))
        .child(text("h3", "caps", "The timeline"))
        .child(text("p", "", "◆ an election won, ● a commit, ✕ an overwrite, ▲ a crash, wipe or cut."))
        .child(text("h3", "caps", "Keys"))
        .child(facts(&SHORTCUTS))
        .child(text("h3", "caps", "Commands"))
        .child(text("p", "", "NODES is a list such as 2,3. WHICH is an id (m12), a link (1->2, *->2), a kind (append, vote, heartbeat-reply), or a link and a kind."))
        .child(table(&["Command", "What it does"], commands.collect()).attr("class", "commands"))
        .child(el("p", "").child(link("", "Licences of raftlens and its dependencies", "NOTICES.txt")))
}
