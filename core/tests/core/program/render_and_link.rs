use crate::support::{Outcome, raftlens};
use raftlens::model::Keyword;
use raftlens::picture::{Figure, Theme};
use raftlens::share::Moment;

const SCRIPT: &str = "campaign 1\nsettle\npropose 1 <b>=&\nsettle\npropose 1 \"]]>\"=\"\\u{1}\\\"\\u{ffff}\"\n";

#[test]
fn every_figure_is_well_formed_and_markup_stays_text() {
    for (figure, theme) in
        Figure::words().into_iter().flat_map(|figure| Theme::words().into_iter().map(move |theme| (figure, theme)))
    {
        let Outcome { status, out, .. } = raftlens(&["render", "--figure", figure, "--theme", theme, "-"], SCRIPT);
        let svg = roxmltree::Document::parse(&out).unwrap();
        assert!(status == 0 && svg.root_element().has_tag_name(("http://www.w3.org/2000/svg", "svg")));
        assert!(!svg.descendants().any(|node| node.tag_name().name() == "b") && !out.contains("var("), "{figure}");
        // The cluster shows only what is in flight.
        let value = if figure == "cluster" { "]]>" } else { "<b>=&" };
        assert!(svg.descendants().any(|node| node.text().is_some_and(|text| text.contains(value))), "{figure}: {out}");
    }
}

#[test]
fn a_link_opens_the_script_at_its_end() {
    let Outcome { status, out, .. } = raftlens(&["link", "--base", "https://example.org/lens/#old", "-"], SCRIPT);
    let moment = Moment::from_fragment(out.trim_end().strip_prefix("https://example.org/lens/").unwrap());
    let cursor = raftlens::script::play(SCRIPT).unwrap().end();
    assert_eq!((status, moment), (0, Ok(Moment { script: SCRIPT.into(), cursor, twin: None })));
}

#[test]
fn a_link_can_open_at_a_chapter() {
    let script =
        "# Title\ncluster 3\n# An election\ncampaign 1\nsettle\n# A write\n# of x\nwrite x=1\nsettle\n# The end\n";
    let caption = |number| {
        let link = raftlens(&["link", "--base", "", "--chapter", number, "-"], script).out;
        let Moment { script, cursor, .. } = Moment::from_fragment(link.trim_end()).unwrap();
        let mut run = raftlens::script::play(&script).unwrap();
        run.seek(cursor);
        raftlens::script::caption(&run).unwrap()
    };
    assert_eq!(["1", "2", "3"].map(caption), ["An election", "A write of x", "The end"]);
    for number in ["0", "4", "two"] {
        let Outcome { status, out, err } = raftlens(&["link", "--chapter", number, "-"], script);
        assert_eq!((status, out.as_str(), err.contains("This run has 3 chapters")), (2, "", true), "{err}");
    }
}

#[test]
fn a_bad_script_gives_no_picture_and_no_link() {
    for command in ["render", "link"] {
        let Outcome { status, out, err } = raftlens(&[command, "-"], "run\ncrash 9");
        assert_eq!((status, out.as_str(), err.contains("line 2")), (2, "", true));
    }
}

#[test]
fn the_readme_shows_what_its_script_animates_today() {
    let read = |name| std::fs::read_to_string(crate::support::in_package("../docs").join(name)).unwrap();
    let Outcome { status, out, .. } = raftlens(&["render", "--animate", "-"], &read("retry-and-overwrite.raft"));
    assert!(status == 0 && out == read("retry-and-overwrite.svg"), "draw it again, as its script says");
    let svg = roxmltree::Document::parse(&out).unwrap();
    let says = |words| svg.descendants().any(|node| node.text() == Some(words));
    assert!(
        says("n1→n2 x=1, 2nd try: n2 said no")
            && says("Both followers reject x=1, and the leader sends it again.")
            && !out.contains("<script")
    );
}

#[test]
fn only_the_lanes_of_a_run_of_bearable_length_are_animated() {
    let refusal = |arguments: &[&str], script: &str| {
        let Outcome { status, out, err } = raftlens(&[&["render", "--animate", "-"], arguments].concat(), script);
        assert_eq!((status, out.as_str()), (2, ""));
        err
    };
    assert!(refusal(&["--figure", "logs"], SCRIPT).contains("only the lanes can be animated"));
    assert!(refusal(&[], &"crash 1\nrestart 1\n".repeat(251)).contains("502 steps worth showing"));
}

#[test]
fn a_link_that_is_too_long_to_travel_comes_with_a_warning() {
    let long: String = (0..900u64).map(|nth| format!("# {}\n", nth.pow(5))).collect();
    assert!(raftlens(&["link", "-"], &long).err.contains("may cut it"));
    assert_eq!(raftlens(&["link", "-"], "tick").err, "");
}

#[test]
fn a_link_is_read_wherever_a_scenario_file_is() {
    let link = raftlens(&["link", "-"], SCRIPT).out;
    for command in ["run", "stalls", "render", "link"] {
        let from_file = raftlens(&[command, "-"], SCRIPT).out;
        assert_eq!(raftlens(&[command, link.trim()], "").out, from_file, "{command}");
        assert_eq!(raftlens(&[command, "-"], &link).out, from_file, "{command}");
    }
    let Outcome { status, err, .. } = raftlens(&["run", &link[..link.len() - 9]], "");
    assert_eq!((status, err.as_str()), (2, "error: cannot read the link: it is cut short or damaged\n"));
}
