//! How a random run begins.

use crate::model::{Action, Settings};
use crate::script::{Statement, parse_lines};

/// Ways into corners that random commands seldom find, of which every tenth run takes one.
const OPENINGS: &[&str] = &[
    include_str!("../../scenarios/stuck/every-disk-lost.raft"),
    include_str!("../../scenarios/stuck/promotion-nobody-heard-of.raft"),
    include_str!("../../scenarios/stuck/snapshot-omits-a-voter.raft"),
    include_str!("../../scenarios/stuck/wiped-majority-halts.raft"),
    include_str!("../../scenarios/faults/copied-read-goes-stale.raft"),
    include_str!("../../scenarios/faults/late-rejection-wastes-a-resend.raft"),
    include_str!("../../scenarios/membership/removal-unknown-to-survivors.raft"),
    "campaign 1; settle; isolate 3; conf 1 remove 3; settle; conf 1 add-learner 2; settle; heal; campaign 3; deliver 3->2; \
     wipe 3; drop; conf 1 add-voter 2",
    "isolate 3; campaign 1; settle; propose 1 x=1; settle; wipe 2; restart 2; partition 1 | 2,3; campaign 3; settle; propose 3 y=1",
    "cluster 5; campaign 1; campaign 2; hold 2->5; drop 1->5; drop 2->3; drop 2->4; deliver; deliver; drop append; \
     tick 3 on 1; deliver 1->5; release; deliver",
    "campaign 1; settle; isolate 1; propose 1 x=1; campaign 2; settle; propose 2 y=1; settle; compact 2; heal; run 9",
    "campaign 1; settle; isolate 3; propose 1 x=1; propose 1 x=2; propose 1 x=3; settle; wipe 2; restart 2; heal; \
     campaign 3; settle; wipe 1; restart 1; propose 3 y=1; deliver 3->1",
    "isolate 3; campaign 1; settle; transfer 2->2; hold transfer-leader; wipe 2; crash 1; restart 1,2; heal; \
     campaign 3; settle; release; deliver",
    "campaign 1; settle; conf 1 add-learner 4; deliver; deliver; drop; propose 1 x=1; drop; campaign 2; deliver 2->1; deliver",
    "campaign 1; settle; start 4; conf 1 add-learner 4; run 9; autopilot on every=2 stable-for=4; autopilot want 1,2,4 leader 2; run 12",
    "campaign 1; settle; start 4; conf 1 add-learner 4; run 9; crash 3; forget 2,4; autopilot on every=1 fail-after=0; run 3",
    "campaign 1; settle; wipe 2; recover 2; run 30",
    "campaign 1; settle; conf 1 remove 3 explicit; settle; member remove 2",
    "campaign 1; settle; isolate 2; transfer 1->2; transfer 1->2; transfer 1->1",
    "campaign 1; settle; crash 3; write x=1; settle; wipe 2; crash 1; restart 2,3; campaign 3; settle; get x; settle; get y; settle",
    "campaign 1; settle; propose 1 x=1; deliver; drop; campaign 2; deliver; deliver; drop; transfer 2->3; drop",
    "cluster 2; campaign 1; settle; conf 1 remove 1; deliver; stall 2 disk; propose 1 x=1; settle; campaign 2",
    "cluster 1; campaign 1; start 2; conf 1 add-learner 2; run 9; crash 1; restart 1; stall 1 disk; campaign 1; propose 1 x=1",
    "campaign 1; settle; stall 2 apply; conf 1 remove 2 implicit; settle; campaign 2; pause 2; campaign 2; resume 2",
    "campaign 1; settle; isolate 3; propose 1 x=1; settle; compact 1; heal; stall 3 disk; run 6; read 3 x; sync 3",
    "campaign 1; settle; isolate 1; propose 1 x=1; campaign 2; settle; stall 1 disk; heal; run 4; propose 2 y=1; settle",
    "campaign 1; settle; client c1 timeout=2 session=on; write x=1 at 2; hold propose; run 2; write x=2; settle; release; settle",
    "cluster 3 check-quorum=on reads=lease; campaign 1; settle; pause 1; run 150; write x=1; settle; resume 1; get x at 1",
    "campaign 1; settle; write x+=1 at 2; duplicate propose; settle; get x; settle; network loss=100",
    "campaign 1; settle; read 2 x; deliver; deliver; deliver; hold read-index-reply; campaign 2; release; deliver 1->2",
    "cluster 3 pre-vote=on; campaign 1; settle; read 2 x; deliver; deliver; deliver; campaign 2; deliver 1->2",
    "campaign 1; settle; write x=1 at 2; deliver; deliver; deliver; crash 2",
    "campaign 1; settle; run 3; hold heartbeat; propose 1 x=1; hold 1->2; wipe 2; recover 2; run 30",
    // An outdated leader overwrites a committed entry, and a wiped node wins on the vote for a log that it lost.
    "cluster 5; campaign 1; settle; partition 1,2 | 3,4,5; propose 1 x=1; settle; campaign 5; deliver; hold vote-reply; \
     crash 1; restart 1; partition 1,3,4 | 2,5; campaign 1; settle; campaign 1; settle; heal; release; deliver; deliver 5->2",
    "campaign 1; settle; propose 1 x=1; deliver; drop; campaign 2; deliver 2->3; hold vote-reply; drop 2->1; wipe 2; \
     restart 2; propose 1 y=1; settle; campaign 2; release; settle",
    "campaign 1; settle; isolate 1; read 1 x; campaign 2; settle",
    // A read of x is confirmed by an old reply, and misses only a write of y.
    "campaign 1; settle; propose 1 x=1; settle; read 2 x; duplicate read-index; hold m22; deliver m21; deliver heartbeat; \
     hold 3->1; settle; partition 1 | 2,3; campaign 2; settle; propose 2 y=1; settle; read 1 x; drop heartbeat; heal; \
     deliver m22; release; deliver 3->1",
    // A leader wins its term a second time, and counts what was acknowledged the first time.
    "break 1 sync-before-send; break 1 commit-own-term; stall 1 disk; campaign 1; deliver; hold 3->1; settle; \
     propose 1 x=1; deliver; hold append-reply; crash 1; restart 1; campaign 1; release; deliver",
    "campaign 1; settle; break 1 report-snapshots; isolate 3; write x=1; settle; compact 1; heal; tick 3 on 1; deliver; \
     deliver; deliver; deliver; drop; crash 2; write x=2; run 9",
    "campaign 1; settle; isolate 3; write x=1; settle; compact 1; heal; tick 3 on 1; deliver; deliver; deliver; deliver; \
     hold snapshot; crash 2; write x=2; run 9",
    // Verdicts: outranked, displaced by an entry that is only safe, and safe as in the paper's Figure 8.
    "cluster 5; campaign 1; settle; propose 1 x=1; drop; crash 1; campaign 2; deliver vote; deliver vote-reply; drop; \
     campaign 3; deliver vote; deliver vote-reply; deliver 3->4; drop",
    "campaign 1; settle; isolate 1; propose 1 x=1; campaign 2; deliver; deliver; deliver; drop",
    "campaign 1; settle; propose 1 x=1; drop; crash 1; campaign 2; deliver; deliver; drop; crash 2; restart 1; campaign 1; \
     campaign 1; deliver; deliver; deliver; deliver; deliver; drop",
    "campaign 1; settle; isolate 1; propose 1 x=1; campaign 2; deliver; deliver; drop; heal; stall 1 disk; tick 3 on 2; \
     settle 1,2; resume 1; stall 1 disk; tick 3 on 2; settle 1,2",
];

pub struct Opening {
    pub settings: Settings,
    pub actions: Vec<Action>,
    /// How many commands to draw after it.
    pub draws: usize,
}

impl Opening {
    /// A staged opening has its own settings, and takes only the seed from those that were `drawn`.
    pub fn of(seed: u64, drawn: Settings) -> Self {
        let (is_staged, turn) = (seed.is_multiple_of(10), (seed / 10 % (2 * OPENINGS.len() as u64)) as usize);
        let script = if is_staged { OPENINGS[turn / 2] } else { "campaign 1; deliver" };
        // In a scenario, a comment after a claim begins the cure, which is left out.
        let script = script
            .rsplit_once("\n# ")
            .filter(|(stuck, _)| stuck.contains("\nexpect "))
            .map_or(script, |(stuck, _)| stuck);
        let mut settings = if is_staged { Settings::default() } else { drawn };
        let mut actions = Vec::new();
        for line in parse_lines(script).expect("openings are valid") {
            match line.statement {
                Statement::Cluster(given) => settings = given,
                Statement::Act(action) => actions.push(action),
                Statement::Expect(_) | Statement::Nothing => {}
            }
        }
        let draws = if is_staged && turn.is_multiple_of(2) { 0 } else { 200 };
        Self { settings: Settings { seed: drawn.seed, ..settings }, actions, draws }
    }
}
