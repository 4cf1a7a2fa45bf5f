use crate::support::{action, led, led_in, play, scenario};
use raftlens::script::{Player, caption, play_more, print_script};
use raftlens::state::to_json;
use raftlens::timeline::Timeline;

#[track_caller]
fn assert_replays(run: &Timeline) {
    let replayed = play(&print_script(run));
    assert_eq!(replayed.view(), run.view());
    assert!(replayed.past().events().eq(run.past().events()));
}

#[test]
fn seeking_in_any_order_shows_what_playing_showed() {
    let mut run = led_in("5", "network loss=20 delay=0..2; autopilot on; crash 5");
    let start = run.end();
    let mut states = vec![(run.view(), to_json(&run))];
    for _ in 0..1500 {
        run.extend(action("run")).unwrap();
        states.push((run.view(), to_json(&run)));
    }
    assert!(run.world().work() > 6_000, "too short to pass several checkpoints");
    for step in (0..60).map(|nth| nth * 611 % states.len()) {
        run.seek(start + step);
        assert_eq!((run.view(), to_json(&run)), states[step]);
    }
    run.seek(usize::MAX);
    assert_eq!(run.cursor(), run.end());
}

#[test]
fn acting_in_the_past_drops_the_future() {
    let mut run = led("run 10; propose 1 x=1");
    run.seek(run.end() - 7);
    run.apply(action("crash 2")).unwrap();
    assert_eq!(print_script(&run), "cluster 3\ncampaign 1\nsettle\nrun 4\ncrash 2\n");
    assert_replays(&run);
}

#[test]
fn a_fork_inside_settle_becomes_deliveries() {
    let mut run = led("");
    run.seek(3);
    assert_eq!(print_script(&run.fork()), "cluster 3\ncampaign 1\ndeliver\ndeliver\n");
}

#[test]
fn a_fork_at_any_step_replays_from_its_script() {
    let mut run = scenario("replication/on-a-majority-yet-overwritten");
    for cursor in 0..=run.end() {
        run.seek(cursor);
        assert_replays(&run.fork());
    }
}

#[test]
fn extend_lengthens_only_a_like_line() {
    let mut run = play("run 2");
    for line in ["run", "run 3", "tick", "tick", "tick on 1", "tick on 1", "heal", "heal"] {
        run.extend(action(line)).unwrap();
    }
    assert_eq!(print_script(&run), "run 6\ntick 2\ntick 2 on 1\nheal\nheal\n");
    assert_eq!((run.cursor_after_line(0), run.current_line()), (6, Some(4)));
    assert_replays(&run);
}

#[test]
fn a_refusal_in_the_past_keeps_the_future() {
    let mut run = led("run 10");
    let end = run.end();
    run.seek(2);
    assert!(run.apply(action("restart 1")).is_err());
    assert_eq!((run.cursor(), run.end()), (2, end));
}

#[test]
fn a_limit_passed_midway_rolls_the_whole_line_back() {
    let mut run = led("propose 1 x=1");
    let before = (run.view(), run.end(), run.past().event_count());
    assert_eq!(run.apply(action("tick 20000 on 1")), Err(raftlens::model::Refusal::TooManyMessages));
    assert_eq!((run.view(), run.end(), run.past().event_count()), before);
    run.apply(action("settle")).unwrap();
    assert_replays(&run);
}

#[test]
fn more_lines_play_on_from_the_cursor() {
    let mut run = play("run 5");
    run.seek(2);
    assert_eq!(print_script(&play_more(&run, "heal\nexpect tick = 2").unwrap()), "run 2\nheal\nexpect tick = 2\n");
    assert!(play_more(&run, "cluster 5").is_err());
}

#[test]
fn a_long_line_is_played_in_slices_and_stays_one_line() {
    let mut player = Player::new("run 160").unwrap();
    player.advance().unwrap();
    assert_eq!((player.percent(), player.is_done()), (10, false));
    assert_eq!(print_script(&player.finish().unwrap()), "run 160\n");
}

#[test]
fn the_caption_is_the_latest_comment() {
    let mut run = play("# Title; ; tick; # Two; # lines; tick; tick; tick # Beside; tick; ; tick");
    let captions = [0, 1, 2, 3, 4, 5, 6].map(|cursor| {
        run.seek(cursor);
        caption(&run).unwrap_or_default()
    });
    assert_eq!(captions, ["Title", "", "Two lines", "Two lines", "Beside", "Beside", ""]);
}
