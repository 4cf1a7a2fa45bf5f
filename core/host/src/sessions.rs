//! Makes a command take effect once, however often its client retries.

use crate::Outcome;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A client gets its session from [`Node::open_session`](crate::Node::open_session). It gives every
/// try of one command the same `sequence`, and the next command a higher one.
///
/// A session has one command out at a time. If a later command is applied first, the earlier
/// command never runs. For commands in parallel, open several sessions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Session {
    pub client: u64,
    pub sequence: u64,
}

/// A snapshot must carry the sessions. Otherwise a restored node would run a retry that the others skip.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sessions<Reply> {
    /// Every node must forget the same sessions. So this limit is replicated state, which the
    /// founders choose, and not a setting of one node.
    pub capacity: u64,
    /// By client: its latest command, and the reply.
    latest: BTreeMap<u64, Latest<Reply>>,
    /// The highest client id that was forgotten. A session that is opened later has a higher id.
    forgotten: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Latest<Reply> {
    sequence: u64,
    reply: Reply,
    index: u64,
}

impl<Reply> Default for Sessions<Reply> {
    fn default() -> Self {
        Self { capacity: 4096, latest: BTreeMap::new(), forgotten: None }
    }
}

impl<Reply: Clone> Sessions<Reply> {
    /// A retry can be recognised only here, as its entry is applied. A leader that checked before
    /// proposing would miss a first try that is in the log and not yet applied.
    pub(crate) fn run_once(&mut self, session: Session, index: u64, run: impl FnOnce() -> Reply) -> Outcome<Reply> {
        let Session { client, sequence } = session;
        match self.latest.get(&client) {
            Some(latest) if latest.sequence == sequence => Outcome::Repeated(latest.reply.clone()),
            Some(latest) if latest.sequence > sequence => Outcome::Superseded,
            None if Some(client) <= self.forgotten => Outcome::SessionExpired,
            _ => {
                let reply = run();
                self.latest.insert(client, Latest { sequence, reply: reply.clone(), index });
                self.forget_oldest_if_full();
                Outcome::Ran(reply)
            }
        }
    }

    fn forget_oldest_if_full(&mut self) {
        if self.latest.len() as u64 > self.capacity
            && let Some((&client, _)) = self.latest.iter().min_by_key(|(_, latest)| latest.index)
        {
            self.latest.remove(&client);
            self.forgotten = self.forgotten.max(Some(client));
        }
    }
}
