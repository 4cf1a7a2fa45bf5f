/// An error from code that you supply.
pub type AnyError = Box<dyn std::error::Error + Send + Sync>;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    // The node did not take one input. The node is unchanged, and can go on.
    #[error(transparent)]
    Raft(#[from] raft::Error),
    #[error("this node is saving a snapshot from the leader")]
    Restoring,
    #[error("this node is not a voter")]
    NotAVoter,
    #[error("the only voter cannot campaign until its disk has synced its log")]
    LogIsUnsynced,
    #[error("too many requests are waiting")]
    TooManyRequests,
    #[error("the command has {bytes} bytes, and the limit is {limit}")]
    CommandTooLarge { bytes: usize, limit: usize },
    #[error("postcard cannot encode this command and decode it again: {0}")]
    CommandEncoding(postcard::Error),

    // The node must stop.
    #[error("this node has lost entries that it once had on disk. Remove it, and join a new node with a new id")]
    LostEntries,
    #[error("the disk failed: {0}")]
    Disk(AnyError),
    #[error("the entry at index {0} cannot be decoded. Was it written by another version of the program?")]
    UnreadableEntry(u64),
    #[error("a snapshot cannot be restored: {0}")]
    UnreadableSnapshot(AnyError),
    #[error("this node has already failed. Start it again from its disk")]
    AlreadyFailed,
}
