use crate::state::{Curve, Trials};
use raftlens::model::Role;
use raftlens::script;
use raftlens::trials::Outage;

fn after_slices(trials: &mut Trials, slices: usize) -> Vec<usize> {
    (0..slices).for_each(|_| assert!(trials.advance()));
    trials.series().iter().map(|series| series.ticks.len()).collect()
}

#[test]
fn a_pinned_curve_keeps_its_results_and_the_new_one_catches_up() {
    let [narrow, wide] = [200, 300].map(|longest| Curve::from(Outage::figure_16(150, longest)));
    let mut trials = Trials::default();
    trials.set(std::slice::from_ref(&wide));
    let before = after_slices(&mut trials, 30)[0];
    trials.set(&[narrow, wide.clone()]);
    assert!(matches!(after_slices(&mut trials, 8)[..], [new, pinned] if new > 0 && pinned == before));
    let whole: Vec<_> = (1..=before as u64).map(|seed| wide.experiment.trial(seed).unwrap()).collect();
    assert_eq!(trials.series()[1].ticks, whole);
}

#[test]
fn a_trial_opens_at_the_first_campaign_after_the_crash() {
    let mut trials = Trials::default();
    trials.set(&[Outage::figure_16(150, 300).into()]);
    after_slices(&mut trials, 10);
    let moment = trials.moment(0, 2).unwrap();
    let mut run = script::play(&moment.script).unwrap();
    run.seek(moment.cursor);
    assert!(run.view().leader().is_none() && run.view().nodes.iter().any(|node| node.role == Role::Candidate));
    assert!(trials.moment(0, 0).is_none() && trials.moment(1, 1).is_none());
}
