use super::commands::Command;
use super::diagnostic::{Diagnostic, LineColumn};
use super::expect::Expectation;
use super::scanner::{Parsed, Scanner};
use super::{requests, settings, text};
use crate::model::limits::{MAX_SCRIPT_BYTES, MAX_TICKS};
use crate::model::{
    Action, ChangeKind, ConfChange, EntryName, MemberOp, NodeId, NodeSet, OperatorCommand, Pace, Queue, Rejecting,
    Settings, Tick, Transition,
};
use strum::{Display, IntoStaticStr, VariantArray};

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
    /// What the line does that its writer may not have meant.
    pub warning: Option<Box<Diagnostic>>,
    pub(super) place: LineColumn,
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
    text::lines(script).enumerate().map(|(nth, line)| parse_line(nth + 1, line)).collect()
}

/// `x=1` or `3@2`, and nothing else.
pub fn parse_entry_name(text: &str) -> Parsed<EntryName> {
    let mut scanner = Scanner::new(1, text);
    let name = scanner.entry_name()?;
    scanner.finish("x=1` or `3@2")?;
    Ok(name)
}

/// What follows `expect`, or that whole line.
pub fn parse_claim(text: &str) -> Parsed<Expectation> {
    let mut scanner = Scanner::new(1, text);
    scanner.eat_word("expect");
    let claim = Expectation::parse(&mut scanner)?;
    scanner.finish("CLAIM and CLAIM")?;
    Ok(claim)
}

fn parse_line(number: usize, line: &str) -> Parsed<ParsedLine> {
    let mut scanner = Scanner::new(number, line);
    let place = LineColumn { line: number, column: scanner.column() };
    let (statement, usage) = if scanner.at_end() {
        (Statement::Nothing, "")
    } else {
        let command = scanner.keyword("a command")?;
        let usage = match command {
            Command::Propose => "propose NODE KEY=\"a value with spaces\"",
            _ => command.forms()[0].0,
        };
        (statement(command, &mut scanner)?, usage)
    };
    let warning = scanner.warning.take();
    let comment = scanner.finish(usage)?.map(String::from);
    Ok(ParsedLine { statement, text: line.trim_matches(text::is_blank).into(), comment, warning, place })
}

fn statement(command: Command, scanner: &mut Scanner) -> Parsed<Statement> {
    Ok(Statement::Act(match command {
        Command::Cluster => return settings::cluster(scanner).map(Statement::Cluster),
        Command::Expect => return Expectation::parse(scanner).map(Statement::Expect),
        Command::Run => Action::Run(count(scanner)?),
        Command::Tick => Action::Tick { count: count(scanner)?, on: scanner.after("on", Scanner::nodes)? },
        Command::Settle => Action::Settle(scanner.unless_at_end(Scanner::nodes)?),
        Command::Deliver => Action::Deliver(scanner.message_filter()?),
        Command::Drop => Action::Drop(scanner.message_filter()?),
        Command::Duplicate => Action::Duplicate(scanner.message_filter()?),
        Command::Hold => Action::Hold(scanner.message_filter()?),
        Command::Release => Action::Release(scanner.message_filter()?),
        Command::Partition => Action::Partition(groups(scanner)?),
        Command::Isolate if scanner.at_client() => Action::IsolateClient(scanner.client()?),
        Command::Isolate => Action::Isolate(scanner.node()?),
        Command::Write => requests::write(scanner)?,
        Command::Get => requests::get(scanner)?,
        Command::Client => Action::Client(scanner.client()?, settings::client(scanner)?),
        Command::Cut => link_between_two(scanner).map(|(from, to)| Action::Cut { from, to })?,
        Command::Heal => Action::Heal,
        Command::Network => settings::network(scanner)?,
        Command::Campaign => Action::Campaign(scanner.node()?),
        Command::Propose => Action::Propose(scanner.node()?, scanner.write()?),
        Command::Read => {
            Action::Read { node: scanner.node()?, key: scanner.key()?.into(), local: scanner.eat_word("local") }
        }
        Command::Reject => match scanner.eat_message_id()? {
            Some(id) => Action::RejectMessage(id, rejecting(scanner)),
            None => Action::Reject(scanner.nodes()?, rejecting(scanner)),
        },
        Command::Accept => Action::Accept(scanner.nodes()?),
        Command::Crash => Action::Crash(scanner.nodes()?),
        Command::Restart => Action::Restart(scanner.nodes()?),
        Command::Wipe => Action::Wipe(scanner.nodes()?),
        Command::Start => Action::Start(scanner.nodes()?),
        Command::Compact => Action::Compact {
            nodes: scanner.nodes()?,
            to: scanner.after("to", |scanner| scanner.number("an index", 1..=u32::MAX))?,
        },
        Command::Stall => Action::Pace(scanner.nodes()?, scanner.keyword("disk or apply")?, Pace::Stopped),
        Command::Slow => Action::Pace(
            scanner.nodes()?,
            scanner.keyword("disk or apply")?,
            Pace::Delayed(scanner.number("a number of ticks", 0..=MAX_TICKS)?),
        ),
        Command::Sync => Action::Finish(scanner.nodes()?, Queue::Disk, how_many(scanner, "a number of writes")?),
        Command::Apply => Action::Finish(scanner.nodes()?, Queue::Apply, how_many(scanner, "a number of entries")?),
        Command::Pause => Action::Pause(scanner.nodes()?),
        Command::Resume => Action::Resume(scanner.nodes()?),
        Command::Timeout => Action::Timeout(scanner.node()?, timeout(scanner)?),
        Command::Unreachable => link_between_two(scanner).map(|(from, to)| Action::Unreachable { from, to })?,
        Command::Transfer => scanner.link().map(|(from, to)| Action::Transfer { from, to })?,
        Command::Conf => Action::Conf(scanner.node()?, conf_change(scanner)?),
        Command::Member => {
            let call = scanner.keyword_among("a member call", MemberOp::CALLS)?;
            Action::Operate(OperatorCommand::Member(call, scanner.node()?))
        }
        Command::Recover => {
            Action::Operate(OperatorCommand::Recover { nodes: scanner.nodes()?, attempts: settings::recover(scanner)? })
        }
        Command::Autopilot => Action::Operate(autopilot(scanner)?),
        Command::Break => Action::Break(scanner.nodes()?, scanner.keyword("a rule")?),
        Command::Mend => Action::Mend(scanner.nodes()?, scanner.unless_at_end(|scanner| scanner.keyword("a rule"))?),
        Command::Forget => Action::Operate(OperatorCommand::Forget(scanner.nodes()?)),
    }))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum AutopilotWord {
    On,
    Off,
    Want,
}

fn autopilot(scanner: &mut Scanner) -> Parsed<OperatorCommand> {
    Ok(match scanner.keyword("on, off or want")? {
        AutopilotWord::On => OperatorCommand::Autopilot { on: true, settings: settings::autopilot(scanner)? },
        AutopilotWord::Off => OperatorCommand::Autopilot { on: false, settings: settings::autopilot(scanner)? },
        AutopilotWord::Want => {
            OperatorCommand::Want { nodes: scanner.nodes()?, leader: scanner.after("leader", Scanner::node)? }
        }
    })
}

fn link_between_two(scanner: &mut Scanner) -> Parsed<(NodeId, NodeId)> {
    let start = scanner.clone();
    let (from, to) = scanner.link()?;
    if from == to {
        return Err(start.link_to_itself());
    }
    Ok((from, to))
}

fn count(scanner: &mut Scanner) -> Parsed<u32> {
    if scanner.at_end() || scanner.clone().eat_word("on") {
        return Ok(1);
    }
    scanner.number("a number of ticks", 0..=MAX_TICKS)
}

fn how_many(scanner: &mut Scanner, what: &str) -> Parsed<Option<u32>> {
    scanner.unless_at_end(|scanner| scanner.number(what, 1..=u32::MAX))
}

fn timeout(scanner: &mut Scanner) -> Parsed<Option<Tick>> {
    if scanner.eat_word("random") {
        return Ok(None);
    }
    if !scanner.at_number() {
        return Err(scanner.expected("a number of ticks or `random`", "write `timeout 1 12` or `timeout 1 random`"));
    }
    scanner.number("a number of ticks", 0..=2 * MAX_TICKS).map(Some)
}

fn rejecting(scanner: &mut Scanner) -> Rejecting {
    if scanner.eat_word("stored") { Rejecting::Storing } else { Rejecting::Discarding }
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum ConfWord {
    AddVoter,
    AddLearner,
    Remove,
    LeaveJoint,
    Explicit,
    Implicit,
}

fn conf_change(scanner: &mut Scanner) -> Parsed<ConfChange> {
    const MOST_CHANGES: usize = 45;
    let mut change = ConfChange::default();
    while change.is_leave() || !scanner.at_end() {
        let start = scanner.clone();
        let kind = match scanner.keyword("a change")? {
            ConfWord::AddVoter => ChangeKind::AddVoter,
            ConfWord::AddLearner => ChangeKind::AddLearner,
            ConfWord::Remove => ChangeKind::Remove,
            ConfWord::LeaveJoint if change.is_leave() => break,
            ConfWord::LeaveJoint => {
                return Err(start.error("`leave-joint` cannot go with other changes", "give it a line of its own"));
            }
            word @ (ConfWord::Explicit | ConfWord::Implicit) if change.is_leave() => {
                let fix = format!("write `conf 1 add-voter 4 {word}`");
                return Err(start.error(format!("`{word}` comes after the changes"), fix));
            }
            ConfWord::Explicit => return Ok(ConfChange { transition: Transition::Explicit, ..change }),
            ConfWord::Implicit => return Ok(ConfChange { transition: Transition::Implicit, ..change }),
        };
        if change.changes.len() == MOST_CHANGES {
            return Err(start.error(
                format!("this is past the limit of {MOST_CHANGES} changes in one `conf`"),
                "list nodes together, as in `add-voter 4,5`",
            ));
        }
        change.changes.push((kind, scanner.nodes()?));
    }
    Ok(change)
}
