use crate::model::limits::MAX_SETTLE_WAVES;
use crate::model::{Action, Beginning, Call, Cause, Event, Refusal, Settings, View};
use crate::operators::{Effect, Operators};
use crate::sim::{self, Cluster};

/// A cluster and its operators: all the state that decides what happens next.
#[derive(Clone)]
pub struct World {
    cluster: Cluster,
    operators: Operators,
}

impl World {
    pub fn new(beginning: impl Into<Beginning>) -> Self {
        Self { cluster: Cluster::new(&beginning.into()), operators: Operators::default() }
    }

    pub fn view(&self) -> View {
        self.cluster.view()
    }

    pub fn settings(&self) -> &Settings {
        self.cluster.settings()
    }

    /// Whether no message is in flight.
    pub fn is_quiet(&self) -> bool {
        self.cluster.is_quiet()
    }

    pub fn work(&self) -> u64 {
        self.cluster.work()
    }

    /// Roughly the memory that a clone comes to own, in units of 64 bytes.
    pub fn bulk(&self) -> u64 {
        self.cluster.bulk()
    }

    /// A view that leaves out the messages, which is cheap however many are in flight.
    pub fn view_of_nodes(&self) -> View {
        self.cluster.view_of_nodes()
    }

    pub fn views_are_faithful(&self) -> bool {
        self.cluster.views_are_faithful()
    }

    pub fn stores_follow_from_disks(&self) -> bool {
        self.cluster.stores_follow_from_disks()
    }

    /// Whether no operator would act by itself as time passes.
    pub fn operators_are_idle(&self) -> bool {
        self.operators.is_idle()
    }

    pub fn waiting_call(&self) -> Option<Call> {
        self.operators.waiting_call()
    }

    pub fn check(&self, action: &Action) -> Result<(), Refusal> {
        sim::check(&self.cluster, action)
    }

    /// The events since the last call.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.cluster.drain_events()
    }

    /// Does the whole action, calling `after_step` after each of its steps.
    /// A refusal for passing a limit leaves the world part of the way there.
    pub fn perform(&mut self, action: &Action, mut after_step: impl FnMut(&mut Self)) -> Result<(), Refusal> {
        self.check(action)?;
        if let Action::RunBetween(least, most) = *action {
            return self.perform(&Action::Run(self.cluster.draw_rounds(least, most)), after_step);
        }
        if let Action::Tick { count: 0, .. } | Action::Run(0) = action {
            return Ok(());
        }
        for done in 1.. {
            self.step(action)?;
            after_step(self);
            let has_more = match action {
                Action::Tick { count, .. } | Action::Run(count) => done < *count,
                Action::Settle(None) => self.cluster.is_unsettled(None),
                _ => false,
            };
            if !has_more {
                break;
            }
            if matches!(action, Action::Settle(_)) {
                within_wave_limit(done)?;
            }
        }
        Ok(())
    }

    /// One stop on the timeline: a tick, a round of `run`, a wave of plain `settle`, or any other command.
    pub(super) fn step(&mut self, action: &Action) -> Result<(), Refusal> {
        self.cluster.step(action, Cause::Command)?;
        let effects = match action {
            // No other command stands for a part of this one, so it cannot be forked midway.
            Action::Settle(recipients @ Some(_)) => {
                let mut waves = 1;
                while self.cluster.is_unsettled(*recipients) {
                    within_wave_limit(waves)?;
                    self.cluster.step(action, Cause::Command)?;
                    waves += 1;
                }
                return Ok(());
            }
            Action::Operate(command) => self.operators.obey(command, &self.cluster.view_of_nodes()),
            Action::Tick { .. } | Action::Run(_) | Action::RunBetween(..) if !self.operators.is_idle() => {
                self.operators.on_tick(&self.cluster.view_of_nodes())
            }
            _ => return Ok(()),
        };
        effects.into_iter().try_for_each(|effect| self.carry_out(effect))
    }

    fn carry_out(&mut self, effect: Effect) -> Result<(), Refusal> {
        match effect {
            Effect::Report(event) => self.cluster.record_operator(event),
            Effect::Purge(node) => self.cluster.purge(node),
            Effect::ForgetFounders(node) => self.cluster.forget_founders(node),
            // Such as restarting a node that the user has already restarted.
            Effect::Do(action) if self.check(&action).is_err() => {}
            Effect::Do(action) => self.cluster.step(&action, Cause::Operator)?,
        }
        Ok(())
    }
}

fn within_wave_limit(waves: u32) -> Result<(), Refusal> {
    if waves < MAX_SETTLE_WAVES {
        return Ok(());
    }
    Err(Refusal::TooManyWaves)
}
