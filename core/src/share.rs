//! A moment of a run as text: for the browser's storage, and packed into a link.
//! docs/formats.md describes both.

use crate::explain::words::clipped;
use crate::migrations;
use crate::model::limits::MAX_SCRIPT_BYTES;
use crate::script::{print_change, print_script};
use crate::timeline::Timeline;
use crate::twin::{Change, Twin};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

/// A change to the text needs a new version, and a step in [`migrations`].
const VERSION: u32 = 3;
/// What comes between the page's address and a link's data.
pub const FRAGMENT_PREFIX: &str = "#/run/";
/// Two scripts, and room for the lines above them.
const MOST_BYTES: usize = 2 * MAX_SCRIPT_BYTES + 1024;
const NO_TWIN: &str = "no twin";
const BRANCH: &str = "branch ";
const LONGEST_NAME: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    pub script: String,
    /// How many steps of the script have been played.
    pub cursor: usize,
    pub twin: Option<StoredTwin>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredTwin {
    /// `mend`, `mend RULE`, settings, or `branch NAME`.
    pub change: String,
    pub script: String,
}

impl StoredTwin {
    pub fn of(twin: &Twin, original: &Timeline) -> Self {
        let change = print_change(&twin.change, original.settings());
        match twin.change {
            Change::Branch(_) => Self::branch(&change, print_script(twin.timeline())),
            _ => Self { change, script: print_script(twin.timeline()) },
        }
    }

    /// One that is yet to be made of its original's script.
    pub fn changed(change: &str) -> Self {
        Self { change: change.into(), script: String::new() }
    }

    pub fn branch(name: &str, script: String) -> Self {
        Self { change: format!("{BRANCH}{}", clipped(name, LONGEST_NAME)), script }
    }

    pub fn branch_name(&self) -> Option<&str> {
        self.change.strip_prefix(BRANCH)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("it is cut short or damaged")]
    Damaged,
    #[error("it is past the limit of 1 MiB of script")]
    TooLarge,
    #[error("it has format version {0}, and this raftlens reads only up to version {VERSION}")]
    Newer(u32),
}

fn check_version(version: &str) -> Result<u32, Unreadable> {
    match version.parse() {
        Ok(known @ 1..=VERSION) => Ok(known),
        Ok(newer) if newer > VERSION => Err(Unreadable::Newer(newer)),
        _ => Err(Unreadable::Damaged),
    }
}

impl Moment {
    pub fn new(script: String, cursor: usize) -> Self {
        Self { script, cursor, twin: None }
    }

    pub fn of(timeline: &Timeline) -> Self {
        Self::new(print_script(timeline), timeline.cursor())
    }

    pub fn to_saved(&self) -> String {
        let Self { script, cursor, twin } = self;
        let twin_line =
            twin.as_ref().map_or(NO_TWIN.into(), |twin| format!("twin {} {}", twin.script.len(), twin.change));
        let twin_script = twin.as_ref().map_or("", |twin| &twin.script);
        format!("raftlens {VERSION} {cursor}\n{twin_line}\n{twin_script}{script}")
    }

    pub fn from_saved(text: &str) -> Result<Self, Unreadable> {
        let (header, rest) =
            text.strip_prefix("raftlens ").and_then(|rest| rest.split_once('\n')).ok_or(Unreadable::Damaged)?;
        let (version, cursor) = header.split_once(' ').unwrap_or((header, ""));
        let version = check_version(version)?;
        let body = migrations::moment(rest, version);
        let (twin, script) = split_twin(&body).ok_or(Unreadable::Damaged)?;
        if script.len().max(twin.as_ref().map_or(0, |twin| twin.script.len())) > MAX_SCRIPT_BYTES {
            return Err(Unreadable::TooLarge);
        }
        let twin = twin.map(|twin| StoredTwin { script: migrations::script(&twin.script, version), ..twin });
        Ok(Self {
            script: migrations::script(script, version),
            cursor: cursor.parse().map_err(|_| Unreadable::Damaged)?,
            twin,
        })
    }

    /// The part of a link from `#` on. zlib's checksum is what exposes a link cut short.
    pub fn to_fragment(&self) -> String {
        let packed = compress_to_vec_zlib(self.to_saved().as_bytes(), 9);
        format!("{FRAGMENT_PREFIX}{VERSION}.{}", URL_SAFE_NO_PAD.encode(packed))
    }

    pub fn from_fragment(fragment: &str) -> Result<Self, Unreadable> {
        let (version, data) =
            fragment.strip_prefix(FRAGMENT_PREFIX).and_then(|rest| rest.split_once('.')).ok_or(Unreadable::Damaged)?;
        check_version(version)?;
        // What follows a slash is for the page: the view and the selection.
        let data = data.split('/').next().unwrap_or_default();
        if data.len() > 2 * MOST_BYTES {
            return Err(Unreadable::TooLarge);
        }
        // A link at the end of a sentence picks up its punctuation.
        let packed =
            URL_SAFE_NO_PAD.decode(data.trim_end_matches(['.', ',', ')', '='])).map_err(|_| Unreadable::Damaged)?;
        let bytes = decompress_to_vec_zlib_with_limit(&packed, MOST_BYTES).map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => Unreadable::TooLarge,
            _ => Unreadable::Damaged,
        })?;
        Self::from_saved(std::str::from_utf8(&bytes).map_err(|_| Unreadable::Damaged)?)
    }
}

/// The twin, if there is one, and the run's own script after it.
fn split_twin(text: &str) -> Option<(Option<StoredTwin>, &str)> {
    let (line, scripts) = text.split_once('\n')?;
    if line == NO_TWIN {
        return Some((None, scripts));
    }
    let (length, change) = line.strip_prefix("twin ")?.split_once(' ')?;
    let (script, original) = scripts.split_at_checked(length.parse().ok()?)?;
    Some((Some(StoredTwin { change: change.into(), script: script.into() }), original))
}

/// The part from `#` on, if `text` is a share link and nothing else.
pub fn fragment_of(text: &str) -> Option<&str> {
    let link = text.trim();
    link.find(FRAGMENT_PREFIX).filter(|_| !link.contains(char::is_whitespace)).map(|start| &link[start..])
}

/// Chat tools, mail and some browsers cut or refuse longer addresses.
const LONGEST_SAFE_LINK: usize = 2_000;

pub fn warning_about(link: &str) -> Option<String> {
    (link.len() > LONGEST_SAFE_LINK).then(|| {
        format!(
            "This link has {} characters, and chat tools or mail may cut it. Send the script as a file too.",
            link.len()
        )
    })
}
