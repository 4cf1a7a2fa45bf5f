//! What the lanes show of a run.

use crate::support::{led, led_in, play};
use raftlens::picture::{self, Room, Scene, Shape, term_class};
use raftlens::random::Generator;
use raftlens::timeline::Timeline;

const LAPTOP: Room = Room { width: 1240, height: Some(480) };
const PHONE: Room = Room { width: 360, height: Some(300) };

fn drawn(run: &Timeline, room: Room) -> Shape {
    picture::lanes(&Scene::new(&run.view(), run.past(), run.events_of(run.cursor())), room)
}

fn moving(run: &Timeline, room: Room) -> Shape {
    let (before, view) = (run.world_at(run.cursor() - 1).view(), run.view());
    picture::lanes(&Scene::new(&view, run.past(), run.events_of(run.cursor())).moving_from(Some(&before)), room)
}

fn attribute<'a>(shape: &'a Shape, wanted: &str) -> Option<&'a str> {
    shape.attributes.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.as_str())
}

fn all(shape: &Shape) -> Vec<&Shape> {
    [shape].into_iter().chain(shape.children.iter().flat_map(all)).collect()
}

/// The words inside each part that has all of these classes.
fn parts(shape: &Shape, classes: &str) -> Vec<String> {
    let has_them = |part: &&Shape| {
        classes.split(' ').all(|class| attribute(part, "class").is_some_and(|own| own.split(' ').any(|it| it == class)))
    };
    let words = |part| all(part).iter().filter_map(|it| it.text.as_deref()).collect::<Vec<_>>().join(" ").trim().into();
    all(shape).into_iter().filter(has_them).map(words).collect()
}

#[test]
fn an_entry_is_sent_refused_and_retried() {
    let sent = drawn(&led("reject 2,3; write x=1"), LAPTOP);
    assert_eq!(parts(&sent, "entry uncommitted"), ["x=1 term 2"]);
    assert_eq!(parts(&sent, "pill solid"), ["x=1 ↓", "x=1 ↓"]);
    assert_eq!(parts(&sent, "caption"), ["n1 counts 1, needs 2"]);
    assert_eq!(parts(&sent, "client"), ["client c1 x=1, waiting…"]);

    let refused = moving(&led("reject 2,3; write x=1; deliver"), LAPTOP);
    assert_eq!(parts(&refused, "pill refusal"), ["✕ no ↑", "✕ no ↑"]);
    assert_eq!((parts(&refused, "bouncing").len(), parts(&refused, "slash").len()), (2, 2));

    assert_eq!(parts(&drawn(&led("reject 2,3; write x=1; deliver; deliver"), LAPTOP), "aside"), ["try 2", "try 2"]);
    assert_eq!(parts(&drawn(&led("reject 2,3; write x=1; run 5"), LAPTOP), "aside"), ["try 3", "try 3"]);
}

#[test]
fn a_command_that_changed_nothing_says_so_once_it_is_applied() {
    let refused = "write x=1; settle; write x=2 if none; deliver; deliver";
    assert_eq!(parts(&drawn(&led(refused), LAPTOP), "outcome"), ["refused"]);
    assert_eq!(parts(&drawn(&led(&format!("{refused}; settle")), LAPTOP), "outcome").len(), 3);
}

#[test]
fn a_thin_cell_shows_its_command_unless_logs_conflict_and_then_nothing_is_folded() {
    let agreed = drawn(&led_in("7", "propose 1 x=1; propose 1 x=2; settle"), PHONE);
    assert_eq!(parts(&agreed, "entry").last().unwrap(), "x=2");
    let writes = "propose 1 x=1; ".repeat(9);
    let conflicting = drawn(&led_in("7", &format!("isolate 1; {writes} settle; campaign 2; settle")), PHONE);
    assert_eq!(parts(&conflicting, "entry")[..12], [["2"; 11].as_slice(), &["3"]].concat());
    assert!(parts(&conflicting, "count").is_empty());
}

#[test]
fn the_quorum_counts_acknowledgements_and_not_copies() {
    assert_eq!(parts(&drawn(&led("write x=1; deliver"), LAPTOP), "caption"), ["n1 counts 1, needs 2"]);
    let inherited = led("write x=1; deliver; drop; crash 1; campaign 2; deliver; deliver");
    assert_eq!(parts(&drawn(&inherited, LAPTOP), "caption"), ["n2 counts 1, but the entry is old"]);
    let joint = led("start 4,5; conf 1 add-voter 4,5 explicit; settle; write x=1; deliver 1->4; deliver 4->1");
    assert_eq!(parts(&drawn(&joint, LAPTOP), "caption"), ["new: 2, needs 3", "old: 1, needs 2"]);
}

#[test]
fn a_commit_slides_the_bar_and_moves_the_write_into_the_store() {
    let run = led("write x=1; deliver; deliver");
    let (still, moving) = (drawn(&run, LAPTOP), moving(&run, LAPTOP));
    assert_eq!(parts(&still, "store"), ["x=1", "nothing yet", "nothing yet"]);
    assert_eq!((parts(&still, "caption"), parts(&still, "ring good").len()), (vec!["✓ committed".into()], 1));
    assert_eq!((parts(&moving, "sliding").len(), parts(&moving, "applying")), (1, vec!["x=1".into()]));
    assert_eq!((parts(&still, "sliding").len(), parts(&moving, "weighty").len()), (0, 1));
}

#[test]
fn a_refused_write_does_not_move_into_the_store() {
    assert!(parts(&moving(&led("write x=2 if 0; deliver; deliver"), LAPTOP), "applying").is_empty());
}

#[test]
fn an_overwritten_entry_is_pushed_out_and_stays_as_a_ghost() {
    let script = "isolate 1; write x=1; campaign 2; settle; heal; tick 3 on 2; deliver; deliver; deliver";
    assert_eq!(parts(&moving(&led(script), LAPTOP), "pushed").len(), 1);
    let later = drawn(&led(&format!("{script}; run 9")), LAPTOP);
    assert_eq!((parts(&later, "remains"), parts(&later, "loss")), (vec!["x=1".into()], vec!["pushed out of 3".into()]));
}

#[test]
fn a_mismatch_lights_both_cells() {
    let shape = drawn(&led("write x=1; drop 1->3; settle 1,2; drop; write x=2; deliver 1->3"), LAPTOP);
    assert_eq!((parts(&shape, "ring bad").len(), parts(&shape, "pill refusal")[0].as_str()), (2, "≠"));
}

#[test]
fn an_entry_is_hatched_until_it_is_synced() {
    let hatched =
        |more| parts(&drawn(&led(&format!("stall 2 disk; write x=1; deliver{more}")), LAPTOP), "hatching").len();
    assert_eq!((hatched(""), hatched("; sync 2")), (1, 0));
}

#[test]
fn only_groups_with_no_link_between_them_get_a_wall() {
    let walls = |script| parts(&drawn(&led_in("5", script), LAPTOP), "wall").len();
    assert_eq!([walls("partition 1,4 | 2,3,5"), walls("isolate 1; isolate 2"), walls("partition 1 | 2")], [1, 2, 0]);
    assert_eq!(parts(&drawn(&led("cut 2->1"), LAPTOP), "severed"), ["n2 → n1 cut"]);
}

#[test]
fn a_long_log_folds_what_is_settled_and_keeps_where_logs_end() {
    let writes = |range: std::ops::Range<u32>| range.map(|nth| format!("write x={nth}; settle; ")).collect::<String>();
    let ruler = parts(&drawn(&led(&format!("{}crash 3; {}", writes(0..20), writes(20..60))), PHONE), "ruler");
    assert_eq!(ruler, ["log store … 22 … 62"]);
}

#[test]
fn neighbouring_terms_never_share_a_colour() {
    let idle_terms = "campaign 1; drop; ".repeat(5);
    let again = format!("crash 1; restart 1; {idle_terms}campaign 1; settle; ");
    let run = play(&format!("campaign 1; settle; {again}{again}expect n1 terms = 2,8,14"));
    let [first, second, third] = [2, 8, 14].map(|term| term_class(run.past(), term));
    assert!(first != second && second != third, "{first} {second} {third}");
}

#[test]
fn random_runs_stay_inside_the_picture_with_a_handle_for_every_node() {
    for seed in 0..60 {
        let mut generator = Generator::new(seed);
        let mut run = Timeline::new(generator.settings());
        for _ in 0..60 {
            generator.actions(&run.view()).into_iter().for_each(|action| drop(run.apply(action)));
            for room in [LAPTOP, PHONE].into_iter().filter(|_| run.cursor() > 0) {
                let shape = moving(&run, room);
                let width: i32 = attribute(&shape, "viewBox").unwrap().split(' ').nth(2).unwrap().parse().unwrap();
                let handles = &shape.children[1].children;
                for handle in handles {
                    let [x, own] = ["x", "width"].map(|name| attribute(handle, name).unwrap().parse::<i32>().unwrap());
                    assert!(own > 0 && x >= -12 && x + own <= width + 12, "seed {seed}: {handle:?}");
                }
                let has_handle = |name: String| handles.iter().any(|it| attribute(it, "data-subject") == Some(&name));
                assert!(run.view().nodes.iter().all(|node| has_handle(node.id.to_string())), "seed {seed}");
                for siblings in all(&shape).iter().map(|part| &part.children) {
                    let keys: Vec<_> = siblings.iter().filter_map(|child| child.key.as_ref()).collect();
                    let is_unique = |key| keys.iter().filter(|other| *other == key).count() == 1;
                    assert!(keys.len() < siblings.len() || keys.iter().all(is_unique), "seed {seed}: {keys:?}");
                }
            }
        }
    }
}

#[test]
fn a_wide_character_takes_the_room_of_two_letters() {
    use raftlens::explain::words::clipped;
    assert_eq!(
        [clipped("x=日本語です", 8), clipped("x=日本語", 8), clipped("x=🙂🙂🙂", 6)],
        ["x=日本…", "x=日本語", "x=🙂…"]
    );
}
