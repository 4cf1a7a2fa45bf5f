//! Plays scripts a slice at a time, so that a long one never freezes the tab.
//! The run on the screen stays as it is until the script has played to its end.

use super::Session;
use raftlens::Diagnostic;
use raftlens::script::{self, Player, Statement};
use raftlens::share::Moment;

/// A slice is a few hundredths of a second on a slow phone.
const SLICE_WORK: u64 = 20_000;
const SLICE_LINES: u32 = 2_000;

#[derive(Clone, Copy)]
pub enum Purpose {
    /// A whole run, to open at this cursor.
    Open(usize),
    /// The same, for a run that was stored earlier: a link or a saved run.
    Reopen(usize),
    /// A whole run, to play from its start.
    Watch,
    /// More lines for the current run.
    Append,
    /// One more line, from a form.
    Fill,
}

pub struct Loading {
    player: Player,
    script: String,
    purpose: Purpose,
    /// A request that came while this one was under way, such as a link after the saved run.
    queued: Option<(String, Purpose)>,
}

impl Loading {
    pub fn percent(&self) -> u32 {
        self.player.percent()
    }
}

impl Session {
    pub(super) fn type_lines(&mut self, lines: String) {
        let is_whole_run = script::parse_lines(&lines).is_ok_and(|lines| {
            let first = lines.iter().find(|line| line.statement != Statement::Nothing);
            first.is_some_and(|line| matches!(line.statement, Statement::Cluster(_)))
        });
        self.load(lines, if is_whole_run { Purpose::Open(usize::MAX) } else { Purpose::Append });
    }

    pub(super) fn load(&mut self, script: String, purpose: Purpose) {
        if let Some(loading) = &mut self.loading {
            loading.queued = Some((script, purpose));
            return;
        }
        let player = match purpose {
            Purpose::Append | Purpose::Fill => Player::continuing(self.fork_for_reader(), &script),
            Purpose::Open(_) | Purpose::Watch => Player::new(&script),
            Purpose::Reopen(_) => Player::new(&script).map(Player::forgiving_wording),
        };
        match player {
            Ok(player) => {
                self.loading = Some(Loading { player, script, purpose, queued: None });
                self.continue_loading();
            }
            Err(error) => self.fail(&error, script, purpose),
        }
    }

    pub(super) fn continue_loading(&mut self) {
        let Some(mut loading) = self.loading.take() else { return };
        let player = &mut loading.player;
        let enough = player.timeline().world().work() + SLICE_WORK;
        let played = (0..SLICE_LINES)
            .try_for_each(|_| if player.timeline().world().work() < enough { player.advance() } else { Ok(()) });
        if played.is_ok() && !player.is_done() {
            self.playback.stop();
            self.loading = Some(loading);
            return;
        }
        let Loading { player, script, purpose, queued } = loading;
        let reworded = player.reworded_lines().first().copied();
        match (played.and_then(|()| player.finish()), purpose) {
            (Err(error), _) => self.fail(&error, script, purpose),
            (Ok(timeline), Purpose::Append | Purpose::Fill) => {
                let (is_one_step, seen) =
                    (timeline.cursor() == self.timeline.cursor() + 1, self.timeline.past().event_count());
                self.branch_to(timeline);
                self.note_reader_acted();
                self.edited(is_one_step);
                self.follow_new_entry(seen..self.timeline.past().event_count());
                self.clear_console_if(&script);
            }
            (Ok(mut timeline), purpose) => {
                if self.revision > 0 && self.tour.is_none() {
                    self.left_behind = Some(Moment::of(self.real_timeline()));
                }
                if let Purpose::Open(cursor) | Purpose::Reopen(cursor) = purpose {
                    timeline.seek(cursor);
                }
                self.replace(timeline);
                self.note_reader_acted();
                self.clear_console_if(&script);
                (self.ui.draft, self.chaos) = (None, None);
                if let Some(line) = reworded {
                    self.notice = Some(format!(
                        "The `said` on line {line} does not match today's wording. The run itself is as it was stored."
                    ));
                }
                if let Purpose::Watch = purpose {
                    self.animate_from(0);
                }
            }
        }
        if let Some((script, purpose)) = queued {
            self.load(script, purpose);
        }
    }

    pub(super) fn cancel_loading(&mut self) {
        if let Some(loading) = self.loading.take() {
            self.notice = Some("Cancelled. The run is as it was.".into());
            self.keep_for_editing(loading.script, loading.purpose);
        }
    }

    fn fail(&mut self, error: &Diagnostic, script: String, purpose: Purpose) {
        let place = if let Purpose::Fill = purpose {
            "Not done".into()
        } else {
            format!("Line {}, column {}", error.line, error.column)
        };
        self.notice = Some(format!("{place}: {} ({}).", error.cause, error.fix));
        self.keep_for_editing(script, purpose);
    }

    fn keep_for_editing(&mut self, script: String, purpose: Purpose) {
        if matches!(purpose, Purpose::Open(_) | Purpose::Reopen(_) | Purpose::Watch) && script != self.ui.console {
            self.ui.draft = Some(script);
        }
    }

    fn clear_console_if(&mut self, script: &str) {
        if self.ui.console == script {
            self.ui.console.clear();
        }
    }
}
