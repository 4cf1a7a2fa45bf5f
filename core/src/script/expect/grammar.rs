//! Parses claims. docs/language.md lists their forms.

use super::claim::{Claim, Comparison, Expectation};
use super::probe::{EntryProbe, EntryTrait, Field, NodeProbe, NodeTrait, OperationFacet, Probe, Value};
use crate::history::Property;
use crate::model::{BreakableRule, EntryName, Fate, Keyword, NodeId, OperationStatus, ProgressState, Role, Status};
use crate::script::requests::entry_name;
use crate::script::scanner::{Parsed, Scanner};
use crate::search::Verdict;
use strum::{Display, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum ClaimSubject {
    Tick,
    Leaders,
    Violations,
    InFlight,
    Count,
    Read,
    Reads,
    Said,
    Operation,
    Linearizable,
    Electable,
    Logs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum EntryFacet {
    Is,
    Index,
    Term,
    Holders,
    Synced,
    Applied,
    Copies,
}

/// What can be checked of a node, besides its [`Field`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum NodeFacet {
    Is,
    Holds,
    Value,
    Match,
    Next,
    Progress,
    Logged,
}

const MOST_CLAIMS: usize = 32;

/// The kind of value that a probe is compared with.
#[derive(Clone, Copy)]
enum ValueKind {
    Number,
    Nodes,
    Terms,
    Text,
    Words(fn() -> Vec<&'static str>),
}

impl Expectation {
    pub(in crate::script) fn parse(scanner: &mut Scanner) -> Parsed<Self> {
        let (mut alternatives, mut claims) = (Vec::new(), Vec::new());
        for _ in 0..MOST_CLAIMS {
            let negated = scanner.eat_word("not");
            let claim = claim(scanner)?;
            claims.push(Claim { negated: negated != claim.negated, ..claim });
            if scanner.eat_word("and") {
                continue;
            }
            alternatives.push(std::mem::take(&mut claims));
            if !scanner.eat_word("or") {
                return Ok(Self { alternatives });
            }
        }
        Err(scanner.error(
            format!("this is past the limit of {MOST_CLAIMS} claims in one `expect`"),
            "split it into several lines",
        ))
    }
}

fn claim(scanner: &mut Scanner) -> Parsed<Claim> {
    let mut ahead = scanner.clone();
    // `tick=5` reads as an entry too; the word after an entry's name tells them apart.
    if let Ok(name) = entry_name(&mut ahead)
        && (scanner.clone().eat_keyword::<ClaimSubject>().is_none()
            || ahead.clone().eat_keyword::<EntryFacet>().is_some())
    {
        *scanner = ahead;
        return entry_claim(name, scanner);
    }
    if scanner.at_node() {
        return node_claim(scanner.node()?, scanner);
    }
    let Some(subject) = scanner.eat_keyword() else {
        let examples = "write a claim such as `x=1 is committed`, `n1 is leader` or `n2 term = 3`";
        return Err(scanner.expected("a claim", scanner.suggestion(&ClaimSubject::words()).unwrap_or(examples.into())));
    };
    let (probe, kind) = match subject {
        ClaimSubject::Tick => (Probe::Tick, ValueKind::Number),
        ClaimSubject::Leaders => (Probe::Leaders, ValueKind::Nodes),
        ClaimSubject::Electable => (Probe::Electable, ValueKind::Nodes),
        ClaimSubject::Logs => {
            scanner.keyword_among("`are`", &["are"])?;
            return described(Probe::Logs, &["possible"], scanner);
        }
        ClaimSubject::Violations => (Probe::Violations, ValueKind::Words(Property::words)),
        ClaimSubject::InFlight => (Probe::InFlight(scanner.message_filter()?), ValueKind::Number),
        ClaimSubject::Count => (Probe::Count(scanner.keyword("a kind of event")?), ValueKind::Number),
        ClaimSubject::Read => (Probe::Read(scanner.number("a read's number", 1..=u32::MAX)?), ValueKind::Text),
        ClaimSubject::Reads => {
            scanner.keyword_among("`include`", &["include"])?;
            return Ok(includes(Probe::Reads, Value::words([scanner.text("a value", None)?])));
        }
        ClaimSubject::Linearizable => return Ok(includes(Probe::Linearizable, Value::words(["linearizable"]))),
        ClaimSubject::Operation => {
            let nth = scanner.number("an operation's number", 1..=u32::MAX)?;
            match scanner.keyword("something to check of the operation")? {
                OperationFacet::Is => {
                    return described(Probe::Operation(nth, OperationFacet::Is), &OperationStatus::words(), scanner);
                }
                facet @ OperationFacet::Value => (Probe::Operation(nth, facet), ValueKind::Text),
                facet @ (OperationFacet::Tries | OperationFacet::Took) => {
                    (Probe::Operation(nth, facet), ValueKind::Number)
                }
            }
        }
        ClaimSubject::Said => return Ok(at_least_once(Probe::Said(scanner.text("some text", None)?))),
    };
    compared(probe, kind, scanner)
}

fn entry_claim(name: EntryName, scanner: &mut Scanner) -> Parsed<Claim> {
    let (probe, kind) = match scanner.keyword("something to check of the entry")? {
        EntryFacet::Is => {
            let mut ahead = scanner.clone();
            ahead.eat_word("not");
            // `committed` is a verdict too, but needs no search.
            let verdicts = [Verdict::Open, Verdict::Safe, Verdict::Doomed, Verdict::Unknown].map(Verdict::word);
            let probe =
                if verdicts.iter().any(|word| ahead.at(word)) { EntryProbe::Verdict } else { EntryProbe::Description };
            let words = [Fate::words(), EntryTrait::words(), verdicts.into()].concat();
            return described(Probe::Entry(name, probe), &words, scanner);
        }
        EntryFacet::Index => (EntryProbe::Index, ValueKind::Number),
        EntryFacet::Term => (EntryProbe::Term, ValueKind::Number),
        EntryFacet::Holders => (EntryProbe::Holders, ValueKind::Nodes),
        EntryFacet::Synced => (EntryProbe::Synced, ValueKind::Nodes),
        EntryFacet::Applied => (EntryProbe::Applied, ValueKind::Nodes),
        EntryFacet::Copies => (EntryProbe::Copies, ValueKind::Number),
    };
    compared(Probe::Entry(name, probe), kind, scanner)
}

fn node_claim(node: NodeId, scanner: &mut Scanner) -> Parsed<Claim> {
    if let Some(field) = scanner.eat_keyword() {
        return compared(Probe::Node(node, NodeProbe::Field(field)), kind_of(field), scanner);
    }
    let Some(facet) = scanner.eat_keyword() else {
        return Err(
            scanner.unknown_word("something to check of the node", &[Field::words(), NodeFacet::words()].concat())
        );
    };
    let (probe, kind) = match facet {
        NodeFacet::Is => {
            let words = [Status::words(), Role::words(), NodeTrait::words()].concat();
            return described(Probe::Node(node, NodeProbe::Description), &words, scanner);
        }
        NodeFacet::Holds => {
            return Ok(includes(Probe::Entry(entry_name(scanner)?, EntryProbe::Holders), Value::nodes(node.into())));
        }
        NodeFacet::Logged => {
            return Ok(at_least_once(Probe::Node(node, NodeProbe::Logged(scanner.text("some text", None)?))));
        }
        NodeFacet::Value => (NodeProbe::Value(scanner.key()?), ValueKind::Text),
        NodeFacet::Match => (NodeProbe::Match(scanner.node()?), ValueKind::Number),
        NodeFacet::Next => (NodeProbe::Next(scanner.node()?), ValueKind::Number),
        NodeFacet::Progress => (NodeProbe::ProgressState(scanner.node()?), ValueKind::Words(ProgressState::words)),
    };
    compared(Probe::Node(node, probe), kind, scanner)
}

fn kind_of(field: Field) -> ValueKind {
    match field {
        Field::Term | Field::Commit | Field::Synced | Field::Applied | Field::Timeout => ValueKind::Number,
        Field::LastIndex | Field::SnapshotIndex => ValueKind::Number,
        Field::Vote | Field::Leader | Field::Voters | Field::Outgoing | Field::Learners => ValueKind::Nodes,
        Field::Terms => ValueKind::Terms,
        Field::Broken => ValueKind::Words(BreakableRule::words),
    }
}

fn includes(probe: Probe, value: Value) -> Claim {
    Claim { negated: false, probe, comparison: Comparison::Includes, value }
}

fn at_least_once(probe: Probe) -> Claim {
    Claim { negated: false, probe, comparison: Comparison::AtLeast, value: Value::Number(1) }
}

/// The rest of `... is [not] WORD`.
fn described(probe: Probe, words: &[&'static str], scanner: &mut Scanner) -> Parsed<Claim> {
    let negated = scanner.eat_word("not");
    Ok(Claim { negated, ..includes(probe, Value::words([scanner.keyword_among("a description", words)?])) })
}

fn compared(probe: Probe, kind: ValueKind, scanner: &mut Scanner) -> Parsed<Claim> {
    use Comparison::{Above, AtLeast, AtMost, Below, Equal, Includes, Unequal};
    const SYMBOLS: [(&str, Comparison); 10] = [
        ("==", Equal),
        ("=", Equal),
        ("!=", Unequal),
        ("≠", Unequal),
        (">=", AtLeast),
        ("≥", AtLeast),
        ("<=", AtMost),
        ("≤", AtMost),
        (">", Above),
        ("<", Below),
    ];
    let start = scanner.clone();
    let symbol = SYMBOLS.iter().find(|(symbol, _)| scanner.eat(symbol)).map(|(_, comparison)| *comparison);
    let comparison = match (
        symbol.or_else(|| (scanner.eat_word("include") || scanner.eat_word("includes")).then_some(Includes)),
        kind,
    ) {
        (Some(comparison @ (Equal | Unequal)), _) => comparison,
        (Some(Includes), ValueKind::Nodes | ValueKind::Terms | ValueKind::Words(_)) => Includes,
        (Some(comparison), ValueKind::Number) if comparison != Includes => comparison,
        (_, ValueKind::Number) => return Err(start.expected("a comparison", "use =, !=, <, <=, > or >=")),
        (_, ValueKind::Text) => return Err(start.expected("a comparison", "use = or !=")),
        _ => return Err(start.expected("a comparison", "use =, != or include")),
    };
    Ok(Claim { negated: false, probe, comparison, value: value(kind, scanner)? })
}

fn value(kind: ValueKind, scanner: &mut Scanner) -> Parsed<Value> {
    Ok(match kind {
        ValueKind::Number => Value::Number(scanner.number("a number", 0..=u32::MAX)?),
        ValueKind::Text if scanner.eat_word("none") => Value::Text(None),
        ValueKind::Text => Value::Text(Some(scanner.text("a value", None)?)),
        _ if scanner.eat_word("none") => Value::List(Vec::new()),
        ValueKind::Nodes => Value::nodes(scanner.nodes()?),
        ValueKind::Terms => Value::words(list(scanner, |scanner| scanner.number("a term", 1..=u32::MAX))?),
        ValueKind::Words(words) => {
            let given = list(scanner, |scanner| scanner.keyword_among("a name", &words()))?;
            Value::words(words().into_iter().filter(|word| given.contains(word)))
        }
    })
}

fn list<T>(scanner: &mut Scanner, item: impl Fn(&mut Scanner) -> Parsed<T>) -> Parsed<Vec<T>> {
    let mut items = vec![item(scanner)?];
    while scanner.eat(",") {
        items.push(item(scanner)?);
    }
    Ok(items)
}
