//! The page's addresses. They live in the fragment, so any static host and sub-path will do.

use raftlens::share::FRAGMENT_PREFIX;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    Door,
    Playground,
    /// A share link, as its whole fragment.
    Shared(String),
    Course,
    /// A lesson's id, and a step from 0.
    Lesson(String, usize),
    Messages,
    /// The anchor of a term, or nothing.
    Glossary(String),
    Practice,
    Embedding,
    Rules,
    /// "Could these logs exist?", with a `/` between the logs.
    Logs(String),
    /// The chart of timeouts, with a `/` between the settings of its curves.
    Timeouts(String),
    /// The same, for a frame in another site.
    BareTimeouts(String),
    /// A run over many seeds: a share link's data, a claim, and settings to compare with.
    Seeds(String, String, String),
}

impl Route {
    pub fn parse(fragment: &str) -> Self {
        if fragment.starts_with(FRAGMENT_PREFIX.trim_end_matches('/')) {
            return Self::Shared(fragment.into());
        }
        let parts: Vec<&str> = fragment.trim_start_matches('#').split('/').filter(|part| !part.is_empty()).collect();
        let unescaped = |parts: &[&str]| parts.join("/").replace("%2C", ",").replace("%20", " ").replace("%3D", "=");
        match parts.as_slice() {
            [] if fragment.is_empty() => Self::Door,
            ["start"] => Self::Door,
            ["lessons"] => Self::Course,
            ["lessons", id, step @ ..] => Self::Lesson(
                id.to_string(),
                step.first().and_then(|step| step.parse::<usize>().ok()).unwrap_or(1).saturating_sub(1),
            ),
            ["messages"] => Self::Messages,
            ["glossary", term @ ..] => Self::Glossary(term.concat()),
            ["practice"] => Self::Practice,
            ["embedding"] => Self::Embedding,
            ["rules"] => Self::Rules,
            ["logs", logs @ ..] => Self::Logs(unescaped(logs)),
            ["timeouts", curves @ ..] => Self::Timeouts(unescaped(curves)),
            ["chart", curves @ ..] => Self::BareTimeouts(unescaped(curves)),
            ["seeds", run, claim, change @ ..] => Self::Seeds(run.to_string(), claim.to_string(), change.concat()),
            _ => Self::Playground,
        }
    }

    pub fn address(&self) -> String {
        let address = match self {
            Self::Door => "#/start".into(),
            Self::Playground => "#/play".into(),
            Self::Shared(fragment) => fragment.clone(),
            Self::Course => "#/lessons".into(),
            Self::Lesson(id, step) => format!("#/lessons/{id}/{}", step + 1),
            Self::Messages => "#/messages".into(),
            Self::Glossary(term) => format!("#/glossary/{term}"),
            Self::Practice => "#/practice".into(),
            Self::Embedding => "#/embedding".into(),
            Self::Rules => "#/rules".into(),
            Self::Logs(logs) => format!("#/logs/{logs}"),
            Self::Timeouts(curves) => format!("#/timeouts/{curves}"),
            Self::BareTimeouts(curves) => format!("#/chart/{curves}"),
            Self::Seeds(run, claim, change) => format!("#/seeds/{run}/{claim}/{change}"),
        };
        address.trim_end_matches('/').into()
    }
}

#[cfg(test)]
mod tests {
    use super::Route;

    #[test]
    fn every_address_reads_back() {
        let lesson = Route::Lesson("who-leads".into(), 2);
        assert_eq!(lesson.address(), "#/lessons/who-leads/3");
        for route in [
            Route::Door,
            Route::Playground,
            Route::Course,
            lesson,
            Route::Messages,
            Route::Glossary("quorum".into()),
            Route::Practice,
            Route::Rules,
            Route::Logs("1,2/none".into()),
            Route::Timeouts("timeouts=1..2,loss=0/nodes=3".into()),
            Route::BareTimeouts(String::new()),
            Route::Seeds("3.abc".into(), "tick%3E3".into(), String::new()),
            Route::Shared("#/run/1.abc".into()),
        ] {
            assert_eq!(Route::parse(&route.address()), route);
        }
    }

    #[test]
    fn loose_addresses_go_somewhere_sensible() {
        assert_eq!(Route::parse(""), Route::Door);
        assert_eq!(Route::parse("#/nowhere"), Route::Playground);
        assert_eq!(Route::parse("#/lessons/"), Route::Course);
        assert_eq!(Route::parse("#/lessons/who-leads/0"), Route::Lesson("who-leads".into(), 0));
        assert_eq!(Route::parse("#/lessons/who-leads/x"), Route::Lesson("who-leads".into(), 0));
    }
}
