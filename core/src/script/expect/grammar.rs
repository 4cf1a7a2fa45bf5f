//! Parses claims. docs/language.md lists their forms.

use super::probe::{EntryProbe, Field, NodeProbe, Probe, Value};
use super::{Claim, Comparison, Expectation, TAGS};
use crate::history::Property;
use crate::model::*;
use crate::script::parse::which;
use crate::script::scanner::{Parsed, Scanner};

const NODE_WORDS: &[&str] = &[
    "up",
    "down",
    "halted",
    "leader",
    "follower",
    "candidate",
    "pre-candidate",
    "voter",
    "learner",
    "joint",
    "rejecting",
];
const ENTRY_WORDS: &[&str] = &["uncommitted", "committed", "overwritten", "acknowledged", "ignored"];
const VERDICTS: &[&str] = &["open", "safe", "doomed", "unknown"];
const MOST_CLAIMS: usize = 32;

/// The kind of value that a probe is compared with.
#[derive(Clone, Copy)]
enum Shape {
    Number,
    Nodes,
    Terms,
    Text,
    Words(&'static [&'static str]),
}

impl Expectation {
    pub(in crate::script) fn parse(scanner: &mut Scanner) -> Parsed<Self> {
        let (mut alternatives, mut claims) = (Vec::new(), Vec::new());
        for _ in 0..MOST_CLAIMS {
            let negated = scanner.eat_keyword("not");
            let claim = claim(scanner)?;
            claims.push(Claim { negated: negated != claim.negated, ..claim });
            if scanner.eat_keyword("and") {
                continue;
            }
            alternatives.push(std::mem::take(&mut claims));
            if !scanner.eat_keyword("or") {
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
    const SUBJECTS: &[&str] = &["tick", "leaders", "violations", "in-flight", "count", "read", "reads", "said"];
    let mut ahead = scanner.clone();
    // `tick=5` reads as an entry too; the word after an entry's name tells them apart.
    if let Ok(name) = ahead.entry_name()
        && (scanner.clone().eat_one_of(SUBJECTS).is_none() || ahead.clone().eat_one_of(ENTRY_FACETS).is_some())
    {
        *scanner = ahead;
        return entry_claim(name, scanner);
    }
    if scanner.at_node() {
        return node_claim(scanner.node()?, scanner);
    }
    let subject = scanner.one_of("a claim", SUBJECTS).map_err(|error| {
        let examples = "write a claim such as `x=1 is committed`, `n1 is leader` or `n2 term = 3`";
        if error.fix.starts_with("did you") { error } else { scanner.expected("a claim", examples) }
    })?;
    let (probe, shape) = match SUBJECTS[subject] {
        "tick" => (Probe::Tick, Shape::Number),
        "leaders" => (Probe::Leaders, Shape::Nodes),
        "violations" => (Probe::Violations, Shape::Words(Property::WORDS)),
        "in-flight" => (Probe::InFlight(which(scanner)?), Shape::Number),
        "count" => (Probe::Count(TAGS[scanner.one_of("a kind of event", TAGS)?]), Shape::Number),
        "read" => (Probe::Read(scanner.number("a read's number", 1..=u32::MAX)?), Shape::Text),
        "reads" => {
            scanner.one_of("`include`", &["include"])?;
            let value = Value::words([scanner.text("a value", None)?]);
            return Ok(Claim { negated: false, probe: Probe::Reads, comparison: Comparison::Includes, value });
        }
        _ => return Ok(at_least_once(Probe::Said(scanner.text("some text", None)?))),
    };
    compared(probe, shape, scanner)
}

const ENTRY_FACETS: &[&str] = &["is", "index", "term", "holders", "copies"];

fn entry_claim(name: EntryName, scanner: &mut Scanner) -> Parsed<Claim> {
    let (probe, shape) = match ENTRY_FACETS[scanner.one_of("something to check of the entry", ENTRY_FACETS)?] {
        "is" => {
            let mut ahead = scanner.clone();
            ahead.eat_keyword("not");
            let probe = if ahead.eat_one_of(VERDICTS).is_some() { EntryProbe::Verdict } else { EntryProbe::Standing };
            return described(Probe::Entry(name, probe), &[ENTRY_WORDS, VERDICTS].concat(), scanner);
        }
        "index" => (EntryProbe::Index, Shape::Number),
        "term" => (EntryProbe::Term, Shape::Number),
        "holders" => (EntryProbe::Holders, Shape::Nodes),
        _ => (EntryProbe::Copies, Shape::Number),
    };
    compared(Probe::Entry(name, probe), shape, scanner)
}

fn node_claim(node: NodeId, scanner: &mut Scanner) -> Parsed<Claim> {
    let facets = [Field::WORDS, &["is", "holds", "value", "match", "next", "progress", "logged"]].concat();
    let facet = scanner.one_of("something to check of the node", &facets)?;
    let (probe, shape) = match facets[facet] {
        "is" => return described(Probe::Node(node, NodeProbe::Standing), NODE_WORDS, scanner),
        "holds" => {
            let probe = Probe::Entry(scanner.entry_name()?, EntryProbe::Holders);
            return Ok(Claim {
                negated: false,
                probe,
                comparison: Comparison::Includes,
                value: Value::nodes(node.into()),
            });
        }
        "logged" => return Ok(at_least_once(Probe::Node(node, NodeProbe::Logged(scanner.text("some text", None)?)))),
        "value" => (NodeProbe::Value(scanner.key()?), Shape::Text),
        "match" => (NodeProbe::Match(scanner.node()?), Shape::Number),
        "next" => (NodeProbe::Next(scanner.node()?), Shape::Number),
        "progress" => (NodeProbe::Flow(scanner.node()?), Shape::Words(Flow::WORDS)),
        _ => {
            let shape = match Field::ALL[facet] {
                Field::Term | Field::Commit | Field::LastIndex | Field::SnapshotIndex => Shape::Number,
                Field::Terms => Shape::Terms,
                _ => Shape::Nodes,
            };
            (NodeProbe::Field(Field::ALL[facet]), shape)
        }
    };
    compared(Probe::Node(node, probe), shape, scanner)
}

fn at_least_once(probe: Probe) -> Claim {
    Claim { negated: false, probe, comparison: Comparison::AtLeast, value: Value::Number(1) }
}

/// The rest of `... is [not] WORD`.
fn described(probe: Probe, words: &[&str], scanner: &mut Scanner) -> Parsed<Claim> {
    let negated = scanner.eat_keyword("not");
    let value = Value::words([words[scanner.one_of("a description", words)?]]);
    Ok(Claim { negated, probe, comparison: Comparison::Includes, value })
}

fn compared(probe: Probe, shape: Shape, scanner: &mut Scanner) -> Parsed<Claim> {
    use Comparison::*;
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
    let comparison = match (symbol.or_else(|| scanner.eat_one_of(&["include", "includes"]).map(|_| Includes)), shape) {
        (Some(comparison @ (Equal | Unequal)), _) => comparison,
        (Some(Includes), Shape::Nodes | Shape::Terms | Shape::Words(_)) => Includes,
        (Some(comparison), Shape::Number) if comparison != Includes => comparison,
        (_, Shape::Number) => return Err(start.expected("a comparison", "use =, !=, <, <=, > or >=")),
        (_, Shape::Text) => return Err(start.expected("a comparison", "use = or !=")),
        _ => return Err(start.expected("a comparison", "use =, != or include")),
    };
    Ok(Claim { negated: false, probe, comparison, value: value(shape, scanner)? })
}

fn value(shape: Shape, scanner: &mut Scanner) -> Parsed<Value> {
    Ok(match shape {
        Shape::Number => Value::Number(scanner.number("a number", 0..=u32::MAX)?),
        Shape::Text if scanner.eat_keyword("none") => Value::Text(None),
        Shape::Text => Value::Text(Some(scanner.text("a value", None)?)),
        _ if scanner.eat_keyword("none") => Value::List(Vec::new()),
        Shape::Nodes => Value::nodes(scanner.nodes()?),
        Shape::Terms => Value::words(list(scanner, &|scanner| scanner.number("a term", 1..=u32::MAX))?),
        Shape::Words(words) => {
            let given = list(scanner, &|scanner| Ok(scanner.one_of("a name", words)? as u32))?;
            Value::words(words.iter().zip(0..).filter(|(_, place)| given.contains(place)).map(|(word, _)| word))
        }
    })
}

fn list(scanner: &mut Scanner, item: &dyn Fn(&mut Scanner) -> Parsed<u32>) -> Parsed<Vec<u32>> {
    let mut items = vec![item(scanner)?];
    while scanner.eat(",") {
        items.push(item(scanner)?);
    }
    Ok(items)
}
