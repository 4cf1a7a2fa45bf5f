//! The commands to draw from, with `;` between them. One that is listed twice is twice as likely,
//! and `+` joins those that are played together. `Generator::fill` says what each `{name}` is.

pub const ALWAYS: &str = "run 1; run 2; run {digit}; tick; deliver; deliver; deliver {which}; deliver {which}; settle; \
    campaign {node}; propose {leader} x={digit}; propose {node} {text}={text}";

/// A run uses about half of these groups, and of the next: leaving faults out lets others go deeper.
pub const FAULTS: &[&str] = &[
    "tick {digit} on {nodes}; settle {nodes}; run 1{digit}",
    "drop {which}; drop {which}; drop",
    "duplicate {which}; hold {which}; hold {which}; release; release {which}",
    "isolate {node}; isolate {leader}; cut {node}->{node}; partition {node} | {nodes}; \
     partition {nodes} | {node} | {node}; heal; heal; heal",
    "network loss={digit}0 delay=0..{digit}; network delay=1..3; network loss={digit}; network; \
     network loss={digit}0 on {node}->*; network delay={digit} on {node}->{node}",
    "read {node} {text}; read {leader} x; read {node} x local",
    "reject {nodes}; reject {node} stored; reject {id}; reject {id} stored; accept {nodes}; accept {nodes}",
    "crash {node}; crash {leader}; crash {nodes}; restart {node}; restart {down}; restart {down}; restart {nodes}",
    "compact {leader}; compact {nodes}; compact {node} to {digit}",
    "transfer {leader}->{node}; transfer {node}->{node}",
    "start {node}; start {nodes}; conf {leader} add-voter {node}; conf {node} add-learner {node}; conf {leader} remove {node}",
    "start {node}; conf {leader} add-voter {nodes} remove {nodes}; conf {node} add-voter {node} add-learner {nodes} explicit; \
     conf {leader} remove {node} explicit; conf {leader} add-voter {node} implicit; conf {node} leave-joint",
    "stall {nodes} disk; slow {nodes} disk {digit}; slow {leader} disk 1{digit}; sync {node} 1; sync {nodes}; sync {nodes}; \
     resume {nodes}; resume {resumable}",
    "stall {nodes} apply; slow {nodes} apply {digit}; apply {node} 1; apply {nodes}; resume {nodes}; resume {resumable}",
    "pause {node}; pause {leader}; resume {resumable}; resume {resumable}; resume {nodes}",
    "write x={digit}; write x+={digit}; write x={digit} if {digit}; write {text}={text} if none at {node}; write x+=1 by {client} at {node}; \
     get x; get x; get x at {node}; client {client} timeout=1{digit}; client {client} timeout={digit} retries=2 session=on; \
     client {client} timeout={digit} retries=2 session=on; isolate {client}; heal",
    "write x+=1; get x local at {node}; get x by {client}; client {client} timeout={digit} retries={digit}",
    "timeout {node} {timeout}; timeout {node} random; unreachable {leader}->{node}; unreachable {node}->{node}",
];

pub const OPERATORS: &[&str] = &[
    "start {node}; member add-learner {node}; member promote {node}; member remove {node}",
    "run 1{digit}; start {node}; conf {leader} add-learner {node}; \
     autopilot on every=3 stable-for={digit} fail-after={digit} min-quorum={digit}; autopilot off; \
     autopilot on every=2 cleanup=off contact={digit} max-lag=0 fail-after={digit}; \
     autopilot on every=1 stable-for=0 fail-after={digit}; autopilot want {nodes} leader {node}; \
     autopilot want {nodes}; forget {node}",
];

pub const LOST_DISKS: &str =
    "wipe {node}; restart {node}; restart {down}; restart {down}; recover {node}; recover {nodes} attempts=2";

pub const DISASTERS: &str = "backup {nodes}; backup {node}; crash {up}; restore {down}; restore {down}; restart {down}; \
    restart {down}; force {down} voters {nodes}; force {down} voters {node}; crash 1 + force 1 voters 1 + restart 1; \
    network delay={digit} between {node} | {nodes}; run 0..{digit}";

/// Writes, and elections cut short anywhere up to their first commit, which leave entries undecided.
pub const CONTESTED: &str = "propose {leader} x={digit}{digit}; propose {leader} x={digit}{digit}; \
    propose {leader} x={digit}{digit}; campaign {node} + deliver + deliver; campaign {node} + deliver + deliver + deliver; \
    campaign {node} + deliver + deliver + deliver + deliver; campaign {node} + settle; \
    isolate {leader} + propose {leader} x={digit}{digit}; drop {leader}->*; deliver *->{node}";

/// Faults that are mended often enough for the cluster to get somewhere while someone watches.
pub const GENTLE: &str = "propose {up} c={tick}; propose {up} c={tick}; propose {up} c={tick}; propose {up} c={tick}; \
    propose {up} c={tick}; propose {up} c={tick}; propose {up} c={tick}; propose {up} c={tick}; drop {id}; drop {id}; \
    crash {up}; isolate {leader}; isolate {up}; reject {up}; restart {down}; restart {down}; restart {down}; \
    heal{if-cut}; heal{if-cut}; accept {rejecting}; accept {rejecting}; accept {rejecting}";

pub const TEXTS: &[&str] = &["x", "x", "y", "1", "2", "\"a #b=\"", "ключ", "\"\\u{1b}\\\"<\""];

pub const BROKEN_RULES: &str = "break {nodes} {rule}; break {leader} {rule}; mend {nodes} {rule}; mend {node}";
