use super::diagnostic::Place;
use super::scanner::{Parsed, Scanner};
use super::{COMMANDS, Expectation, settings, text};
use crate::model::limits::{MAX_SCRIPT_BYTES, MAX_TICKS};
use crate::model::*;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Statement {
    /// An empty line, or one with only a comment.
    Nothing,
    Cluster(Settings),
    Act(Action),
    Expect(Expectation),
}

#[derive(Clone, Debug)]
pub struct ParsedLine {
    pub statement: Statement,
    pub text: String,
    pub comment: Option<String>,
    pub(super) place: Place,
}

impl ParsedLine {
    /// Counts from 1.
    pub fn number(&self) -> usize {
        self.place.line
    }
}

pub fn parse_lines(script: &str) -> Parsed<Vec<ParsedLine>> {
    if script.len() > MAX_SCRIPT_BYTES {
        return Err(text::too_long());
    }
    let names = COMMANDS.each_ref().map(|command| command.name());
    text::lines(script).enumerate().map(|(nth, line)| parse_line(nth + 1, line, &names)).collect()
}

/// `x=1` or `3@2`, and nothing else.
pub fn parse_entry_name(text: &str) -> Parsed<EntryName> {
    let mut scanner = Scanner::new(1, text);
    let name = scanner.entry_name()?;
    scanner.finish("x=1` or `3@2")?;
    Ok(name)
}

fn parse_line(number: usize, line: &str, names: &[&str]) -> Parsed<ParsedLine> {
    let mut scanner = Scanner::new(number, line);
    let place = Place { line: number, column: scanner.column() };
    let (statement, usage) = if scanner.at_end() {
        (Statement::Nothing, "")
    } else {
        let command = &COMMANDS[scanner.one_of("a command", names)?];
        let statement = match command.name() {
            "cluster" => Statement::Cluster(settings::cluster(&mut scanner)?),
            "expect" => Statement::Expect(Expectation::parse(&mut scanner)?),
            name => Statement::Act(action(name, &mut scanner)?),
        };
        let usage = match statement {
            Statement::Act(Action::Propose(..)) => "propose NODE KEY=\"a value with spaces\"",
            _ => command.usage,
        };
        (statement, usage)
    };
    let comment = scanner.finish(usage)?.map(String::from);
    Ok(ParsedLine { statement, text: line.trim_matches(text::is_blank).into(), comment, place })
}

fn action(name: &str, scanner: &mut Scanner) -> Parsed<Action> {
    Ok(match name {
        "run" => Action::Run(count(scanner)?),
        "tick" => {
            Action::Tick { count: count(scanner)?, on: scanner.eat_keyword("on").then(|| scanner.nodes()).transpose()? }
        }
        "settle" => Action::Settle((!scanner.at_end()).then(|| scanner.nodes()).transpose()?),
        "deliver" => Action::Deliver(which(scanner)?),
        "drop" => Action::Drop(which(scanner)?),
        "duplicate" => Action::Duplicate(which(scanner)?),
        "hold" => Action::Hold(which(scanner)?),
        "release" => Action::Release(which(scanner)?),
        "partition" => Action::Partition(groups(scanner)?),
        "isolate" => Action::Isolate(scanner.node()?),
        "cut" => {
            let start = scanner.clone();
            let (from, to) = scanner.link()?;
            if from == to {
                return Err(start.error("a node has no link to itself", "name two different nodes"));
            }
            Action::Cut { from, to }
        }
        "heal" => Action::Heal,
        "network" => Action::Network(settings::network(scanner)?),
        "campaign" => Action::Campaign(scanner.node()?),
        "propose" => Action::Propose(scanner.node()?, scanner.write()?),
        "read" => {
            Action::Read { node: scanner.node()?, key: scanner.key()?.into(), local: scanner.eat_keyword("local") }
        }
        "reject" => match scanner.eat_message_id()? {
            Some(id) => Action::RejectMessage(id, rejecting(scanner)),
            None => Action::Reject(scanner.nodes()?, rejecting(scanner)),
        },
        "accept" => Action::Accept(scanner.nodes()?),
        "crash" => Action::Crash(scanner.nodes()?),
        "restart" => Action::Restart(scanner.nodes()?),
        "wipe" => Action::Wipe(scanner.nodes()?),
        "start" => Action::Start(scanner.nodes()?),
        "compact" => Action::Compact(scanner.nodes()?),
        "transfer" => scanner.link().map(|(from, to)| Action::Transfer { from, to })?,
        "conf" => Action::Conf(scanner.node()?, conf_change(scanner)?),
        _ => Action::Operate(order(name, scanner)?),
    })
}

fn order(name: &str, scanner: &mut Scanner) -> Parsed<Order> {
    Ok(match name {
        "member" => {
            Order::Member(MemberOp::ALL[scanner.one_of("a member call", &MemberOp::WORDS[..3])?], scanner.node()?)
        }
        "recover" => {
            let (nodes, mut attempts) = (scanner.nodes()?, None);
            settings::each_setting(scanner, &["attempts"], &mut |name, scanner| {
                attempts = Some(scanner.number(name, 1..=u32::MAX)?);
                Ok(())
            })?;
            Order::Recover { nodes, attempts }
        }
        "autopilot" => match scanner.one_of("on, off or want", &["off", "on", "want"])? {
            2 => Order::Want {
                nodes: scanner.nodes()?,
                leader: scanner.eat_keyword("leader").then(|| scanner.node()).transpose()?,
            },
            switch => Order::Autopilot { on: switch == 1, settings: settings::autopilot(scanner)? },
        },
        _ => Order::Forget(scanner.nodes()?),
    })
}

fn count(scanner: &mut Scanner) -> Parsed<u32> {
    if scanner.at_end() || scanner.clone().eat_keyword("on") {
        return Ok(1);
    }
    scanner.number("a number of ticks", 0..=MAX_TICKS)
}

fn rejecting(scanner: &mut Scanner) -> Rejecting {
    if scanner.eat_keyword("stored") { Rejecting::Storing } else { Rejecting::Discarding }
}

/// An id, or a link and a kind in either order, each optional.
pub(super) fn which(scanner: &mut Scanner) -> Parsed<Which> {
    if let Some(id) = scanner.eat_message_id()? {
        return Ok(Which::Id(id));
    }
    let mut kind = scanner.eat_one_of(MessageKind::WORDS);
    let end = |scanner: &mut Scanner| if scanner.eat("*") { Ok(None) } else { scanner.node().map(Some) };
    let (mut from, mut to) = (None, None);
    if scanner.at_node() || scanner.clone().eat("*") {
        from = end(scanner)?;
        if !scanner.eat_arrow() {
            return Err(
                scanner.expected("`->`", "name messages by id (`m12`), link (`1->2`, `*->2`) or kind (`append`)")
            );
        }
        to = end(scanner)?;
    }
    if kind.is_none() && scanner.at_word() {
        kind = Some(scanner.one_of("a kind of message", MessageKind::WORDS)?);
    }
    Ok(Which::Matching { from, to, kind: kind.map(|kind| MessageKind::ALL[kind]) })
}

fn groups(scanner: &mut Scanner) -> Parsed<Vec<NodeSet>> {
    let mut groups: Vec<NodeSet> = Vec::new();
    while groups.is_empty() || scanner.eat("|") {
        let start = scanner.clone();
        let group = scanner.nodes()?;
        if let Some(twice) = groups.iter().find_map(|&other| (other & group).first()) {
            return Err(start.error(format!("{twice} is in two groups"), "put each node in one group"));
        }
        groups.push(group);
    }
    if groups.len() < 2 {
        return Err(scanner.expected("`|` and a second group", "write `partition 1,2 | 3`"));
    }
    Ok(groups)
}

fn conf_change(scanner: &mut Scanner) -> Parsed<ConfChange> {
    const WORDS: [&str; 5] = ["add-voter", "add-learner", "remove", "leave-joint", "explicit"];
    const MOST_CHANGES: usize = 45;
    let mut change = ConfChange::default();
    while change.is_leave() || !scanner.at_end() {
        let start = scanner.clone();
        match (scanner.one_of("a change", &WORDS)?, change.is_leave()) {
            (3, true) => break,
            (3, false) => {
                return Err(start.error("`leave-joint` cannot go with other changes", "give it a line of its own"));
            }
            (4, true) => {
                return Err(start.error("`explicit` comes after the changes", "write `conf 1 add-voter 4 explicit`"));
            }
            (4, false) => {
                change.explicit = true;
                break;
            }
            _ if change.changes.len() == MOST_CHANGES => {
                return Err(start.error(
                    format!("this is past the limit of {MOST_CHANGES} changes in one `conf`"),
                    "list nodes together, as in `add-voter 4,5`",
                ));
            }
            (kind, _) => change.changes.push((ChangeKind::ALL[kind], scanner.nodes()?)),
        }
    }
    Ok(change)
}
