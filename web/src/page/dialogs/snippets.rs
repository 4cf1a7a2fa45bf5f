//! A moment as text to paste into another page.

use crate::state::ViewKind;
use raftlens::model::Keyword;
use raftlens::picture::escape;
use raftlens::share::Moment;

/// The element, and the script that defines it. `page` is the playground's address.
pub fn element(page: &str, moment: &Moment, view: ViewKind) -> String {
    let folder = &page[..page.split('?').next().unwrap_or_default().rfind('/').map_or(0, |slash| slash + 1)];
    let (options, script) = parts(moment, view, |_| true);
    let attributes: String = options.iter().map(|(name, value)| format!(" {name}=\"{}\"", escape(value))).collect();
    // Markdown leaves the inside of a <div> alone up to an empty line, but expands tabs. Templates act on braces.
    let script = escape(script).replace('{', "&#123;").replace('\t', "&#9;");
    let script: String =
        script.lines().flat_map(|line| [if line.trim().is_empty() { "&#32;" } else { line }, "\n"]).collect();
    let loader = format!("<script type=\"module\" src=\"{}embed.js\"></script>", escape(folder));
    // Vue and HTML minifiers keep line ends only inside a <pre>.
    let script = if script.is_empty() { script } else { format!("<pre>\n{script}</pre>") };
    format!("{loader}\n<div><raft-lens{attributes}>{script}</raft-lens></div>")
}

/// For a site that loads fences.js.
pub fn fence(moment: &Moment, view: ViewKind) -> String {
    // A fence has no escapes for what looks like an option or a template.
    let (options, script) =
        parts(moment, view, |script| !["#|", "{{", "{%", "\t"].iter().any(|sign| script.contains(sign)));
    let options: String = options.iter().map(|(name, value)| format!("#| {name}: {value}\n")).collect();
    format!("```raft\n{options}{script}```")
}

/// The options and the script, or just a link where the script will not do.
fn parts(
    moment: &Moment,
    view: ViewKind,
    can_be_written: impl Fn(&str) -> bool,
) -> (Vec<(&'static str, String)>, &str) {
    let panels = (view != ViewKind::default())
        .then(|| ("panels", format!("{} sentence controls inspector", view.panel().word())));
    let has_two_scripts = moment.twin.as_ref().is_some_and(|twin| twin.branch_name().is_some());
    if has_two_scripts || !can_be_written(&moment.script) {
        return ([("link", moment.to_fragment())].into_iter().chain(panels).collect(), "");
    }
    let twin = moment.twin.as_ref().map(|twin| ("twin", twin.change.clone()));
    ([("start", moment.cursor.to_string())].into_iter().chain(twin).chain(panels).collect(), &moment.script)
}
