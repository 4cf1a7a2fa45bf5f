use crate::state::Session;

/// The classes that set how long the latest step's motion takes, if it has any.
pub fn pace(session: &Session) -> Option<&'static str> {
    session
        .run
        .before()
        .or(session.run.twin().and_then(|shown| shown.before.as_ref()))
        .filter(|_| !session.playback.is_rushing())?;
    Some(match session.playback.step_millis() {
        2400.. => "moving slowly",
        1200.. => "moving",
        600.. => "moving briskly",
        _ => "moving quickly",
    })
}
