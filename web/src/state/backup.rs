//! All that the browser keeps, as one file. docs/formats.md describes it.

use serde_json::{Value, json};

const VERSION: u64 = 1;

#[derive(Debug, PartialEq)]
pub struct Backup {
    /// Each item of the shelf, as it is stored.
    pub shelf: Vec<String>,
    pub progress: String,
}

impl Backup {
    /// Several times what a browser's storage can hold.
    pub const MOST_BYTES: usize = 32 << 20;

    pub fn print(&self) -> String {
        json!({ "raftlens-backup": VERSION, "shelf": self.shelf, "progress": self.progress }).to_string()
    }

    /// No script begins this way.
    pub fn is_meant_by(text: &str) -> bool {
        text.trim_start().starts_with('{')
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        const DAMAGED: &str = "it is damaged, or was not made by Export everything";
        let mut json: Value = serde_json::from_str(text).map_err(|_| DAMAGED)?;
        match json["raftlens-backup"].as_u64().ok_or(DAMAGED)? {
            VERSION => Ok(Self {
                shelf: serde_json::from_value(json["shelf"].take()).map_err(|_| DAMAGED)?,
                progress: json["progress"].as_str().ok_or(DAMAGED)?.into(),
            }),
            other => Err(format!("it has format version {other}, and this raftlens reads only version {VERSION}")),
        }
    }
}
