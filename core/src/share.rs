//! A moment of a run as text: for the browser's storage, and packed into a link.
//! docs/formats.md describes both. Every released version must stay readable.

use crate::model::limits::MAX_SCRIPT_BYTES;
use crate::script::print_script;
use crate::timeline::Timeline;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

const VERSION: u32 = 1;
/// What comes between the page's address and a link's data.
pub const FRAGMENT_PREFIX: &str = "#/run/";
/// Room for the line that holds the version and the cursor.
const HEADER_BYTES: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    pub script: String,
    /// How many steps of the script have been played.
    pub cursor: usize,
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

fn check_version(version: &str) -> Result<(), Unreadable> {
    match version.parse() {
        Ok(VERSION) => Ok(()),
        Ok(newer) if newer > VERSION => Err(Unreadable::Newer(newer)),
        _ => Err(Unreadable::Damaged),
    }
}

impl Moment {
    pub fn of(timeline: &Timeline) -> Self {
        Self { script: print_script(timeline), cursor: timeline.cursor() }
    }

    pub fn to_saved(&self) -> String {
        format!("raftlens {VERSION} {}\n{}", self.cursor, self.script)
    }

    pub fn from_saved(text: &str) -> Result<Self, Unreadable> {
        let (header, script) =
            text.strip_prefix("raftlens ").and_then(|rest| rest.split_once('\n')).ok_or(Unreadable::Damaged)?;
        let (version, cursor) = header.split_once(' ').unwrap_or((header, ""));
        check_version(version)?;
        if script.len() > MAX_SCRIPT_BYTES {
            return Err(Unreadable::TooLarge);
        }
        Ok(Self { script: script.into(), cursor: cursor.parse().map_err(|_| Unreadable::Damaged)? })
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
        if data.len() > 2 * MAX_SCRIPT_BYTES {
            return Err(Unreadable::TooLarge);
        }
        // A link at the end of a sentence picks up its punctuation.
        let packed =
            URL_SAFE_NO_PAD.decode(data.trim_end_matches(['.', ',', ')', '='])).map_err(|_| Unreadable::Damaged)?;
        let bytes =
            decompress_to_vec_zlib_with_limit(&packed, MAX_SCRIPT_BYTES + HEADER_BYTES).map_err(|error| match error
                .status
            {
                TINFLStatus::HasMoreOutput => Unreadable::TooLarge,
                _ => Unreadable::Damaged,
            })?;
        Self::from_saved(std::str::from_utf8(&bytes).map_err(|_| Unreadable::Damaged)?)
    }
}
