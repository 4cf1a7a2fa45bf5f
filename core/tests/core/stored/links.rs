use crate::support::{fragment_of, led, play};
use raftlens::share::{Moment, Unreadable};

fn moment() -> Moment {
    let mut run = led("propose 1 ключ=\"a b\" # <b>; run 9");
    run.seek(7);
    Moment::of(&run)
}

#[test]
fn a_moment_survives_a_link_and_storage() {
    let moment = moment();
    assert_eq!((moment.cursor, play(&moment.script).view().tick), (7, 9));
    assert_eq!(Moment::from_saved(&moment.to_saved()).as_ref(), Ok(&moment));
    for ending in ["", ".", ")."] {
        assert_eq!(Moment::from_fragment(&(moment.to_fragment() + ending)).as_ref(), Ok(&moment));
    }
}

#[test]
fn a_link_cut_short_anywhere_is_damaged() {
    let fragment = moment().to_fragment();
    for length in 0..fragment.len() {
        assert_eq!(Moment::from_fragment(&fragment[..length]), Err(Unreadable::Damaged), "{length}");
    }
}

#[test]
fn the_limit_is_exactly_one_mebibyte_of_script() {
    for (size, wanted) in [(1 << 20, Ok(1 << 20)), ((1 << 20) + 1, Err(Unreadable::TooLarge))] {
        let moment = Moment { script: "#".repeat(size), cursor: usize::MAX, twin: None };
        assert_eq!(Moment::from_saved(&moment.to_saved()).map(|read| read.script.len()), wanted);
        assert_eq!(Moment::from_fragment(&moment.to_fragment()).map(|read| read.script.len()), wanted);
    }
}

#[test]
fn a_zip_bomb_and_an_endless_link_are_too_large() {
    let bomb = fragment_of(format!("raftlens 1 0\n{}", "#".repeat(16 << 20)).as_bytes());
    assert!(bomb.len() < 1 << 18);
    assert_eq!(Moment::from_fragment(&bomb), Err(Unreadable::TooLarge));
    assert_eq!(Moment::from_fragment(&format!("#/run/1.{}", "A".repeat(5 << 20))), Err(Unreadable::TooLarge));
}

#[test]
fn a_newer_version_is_named_whatever_follows_it() {
    assert_eq!(Moment::from_fragment("#/run/4.!"), Err(Unreadable::Newer(4)));
    assert_eq!(Moment::from_saved("raftlens 7 {}\n"), Err(Unreadable::Newer(7)));
    assert!(Unreadable::Newer(7).to_string().contains("version 7"));
}
