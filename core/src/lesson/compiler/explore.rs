//! Looks for other ways to meet a task's goal, and holds the claims of its Done text to each.

use super::file::Compiled;
use super::located::{Checked, untrue};
use crate::lesson::{Challenge, Lesson};
use crate::model::{Action, Control, NodeId, Role};
use crate::offers;
use crate::random::Generator;
use crate::script;
use crate::search::Shrinker;
use crate::timeline::Timeline;

/// What it costs to look at a moment, in units of a run's work.
const LOOK: u64 = 8;
const LONGEST_DETOUR: usize = 8;

/// Returns how many routes met a goal. `budget` is the work for each task that states claims.
pub fn explore(compiled: &Compiled, budget: u64) -> Checked<usize> {
    let (lesson, mut found) = (&compiled.lesson, 0);
    for &(nth, line) in &compiled.done_claims {
        let Some(mut explorer) = Explorer::new(lesson, nth, budget) else { continue };
        while let Some((route, run)) = explorer.next_route() {
            found += 1;
            if explorer.challenge.check_claim(&run).is_err() {
                let (route, finding) = explorer.shrink(route);
                let cause = format!("another way meets the goal, and this does not hold of it: {finding}");
                let fix =
                    format!("say less in the Done text, or ask for more in the goal. The way: {}", route.join("; "));
                return Err(untrue(line, cause, fix));
            }
        }
    }
    Ok(found)
}

/// Acts at random as a reader could: mostly along the solution with a detour or two, and sometimes far from it.
pub struct Explorer {
    pub challenge: Challenge,
    pub start: Timeline,
    tries: u64,
    work_left: u64,
}

/// One try at the task.
struct Walk<'a> {
    challenge: &'a Challenge,
    dice: Generator,
    run: Timeline,
    route: Vec<Action>,
    is_met: bool,
}

impl Explorer {
    pub fn new(lesson: &Lesson, nth: usize, budget: u64) -> Option<Self> {
        let step = &lesson.steps[nth];
        let start = script::play(&(lesson.script_before(nth) + &step.play)).ok()?;
        Some(Self { challenge: Challenge::of(lesson, nth)?, start, tries: 0, work_left: budget })
    }

    /// The next commands that meet the goal, and the run at the moment when they do. None once the budget is spent.
    pub fn next_route(&mut self) -> Option<(Vec<Action>, Timeline)> {
        while self.work_left > 0 {
            let mut walk = Walk::new(&self.challenge, &self.start, self.tries);
            walk.go(self.tries == 0);
            let looks = (walk.run.end() - self.start.end() + walk.route.len()) as u64;
            let work = walk.run.world().work() - self.start.world().work() + looks * LOOK + LOOK;
            (self.tries, self.work_left) = (self.tries + 1, self.work_left.saturating_sub(work));
            if walk.is_met {
                return Some((walk.route, walk.run));
            }
        }
        None
    }

    /// The shortest such route that still belies the claims, as lines, and what its run has instead.
    fn shrink(&self, route: Vec<Action>) -> (Vec<String>, String) {
        let belied = |route: &[Action]| {
            let mut run = self.start.fork();
            let finding = self.challenge.follow(&mut run, route).then(|| self.challenge.check_claim(&run).err())??;
            Some((script::print_script(&run), finding))
        };
        let mut shrinker = Shrinker::new(route);
        while shrinker.advance(|route| belied(route).is_some()) {}
        let (whole, finding) = belied(&shrinker.best).unwrap_or_default();
        let before = script::print_script(&self.start).lines().count();
        (whole.lines().skip(before).filter(|line| !line.is_empty()).map(String::from).collect(), finding)
    }
}

impl<'a> Walk<'a> {
    fn new(challenge: &'a Challenge, start: &Timeline, seed: u64) -> Self {
        let (mut dice, mut run) = (Generator::new(seed), start.fork());
        if challenge.has(Control::Rules) {
            dice.add_broken_rules(start.settings().size);
        }
        // It keeps the reader's first `run` from lengthening the lesson's last.
        run.note(String::new());
        Self { challenge, dice, run, route: Vec::new(), is_met: false }
    }

    fn go(&mut self, is_faithful: bool) {
        let solution = &self.challenge.solution;
        let detours = if is_faithful { 0 } else { [1, 1, 1, 2, 2, 3, LONGEST_DETOUR][self.dice.below(7)] };
        let places: Vec<usize> = (0..detours).map(|_| self.dice.below(solution.len() + 1)).collect();
        for place in 0..=solution.len() {
            let strays = places.iter().filter(|&&other| other == place).count();
            (0..strays).for_each(|_| self.stray());
            if let Some(action) = solution.get(place).filter(|_| strays == 0 || self.dice.below(2) == 0) {
                self.act(action.clone());
            }
        }
        self.is_met = self.is_met || self.challenge.follow(&mut self.run, &[]);
    }

    fn act(&mut self, action: Action) {
        if !self.is_met {
            self.is_met = self.challenge.attempt(&mut self.run, &action);
            self.route.push(action);
        }
    }

    /// Presses a button or fills in a form, and may then let time pass.
    fn stray(&mut self) {
        let is_possible =
            |run: &Timeline, action: &Action| self.challenge.allows(action) && run.world().check(action).is_ok();
        let mut actions = buttons(&self.run, self.challenge.has(Control::Clients));
        if self.dice.below(3) == 0 {
            let view = self.run.view();
            actions = (0..8).flat_map(|_| self.dice.actions(&view)).collect();
        }
        actions.retain(|action| is_possible(&self.run, action));
        if !actions.is_empty() {
            let nth = self.dice.below(actions.len());
            self.act(actions.swap_remove(nth));
        }
        let wait = [0, 0, 0, 1, 2, 5, 25][self.dice.below(7)];
        if wait > 0 {
            self.act(Action::Run(wait));
        }
    }
}

/// What the page offers at this moment, with each form as it is first filled in.
fn buttons(run: &Timeline, has_clients: bool) -> Vec<Action> {
    let (view, write) = (run.view(), offers::next_write(run.past(), true));
    let mut all = [offers::faults(&view, run.past()), offers::for_all_messages(&view)].concat();
    let mut actions: Vec<Action> = offers::write_button(&view, write.clone(), has_clients).1.into_iter().collect();
    let unused = (1..).map(NodeId).find(|&id| view.node(id).is_none());
    for id in view.named_nodes().iter().chain(unused) {
        all.extend([offers::for_node(&view, id), offers::for_member(&view, id)].concat());
    }
    for node in &view.nodes {
        all.extend(offers::for_queues(node));
        actions.extend([false, true].map(|local| Action::Read { node: node.id, key: "x".into(), local }));
        actions.extend((node.role == Role::Leader).then(|| Action::Propose(node.id, write.clone().into())));
    }
    all.extend(view.messages.iter().take(4).flat_map(offers::for_message));
    all.extend(view.clients.keys().flat_map(|&client| offers::for_client(&view, client)));
    actions.extend(all.into_iter().map(|offer| offer.action));
    actions
}
