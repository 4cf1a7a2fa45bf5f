//! `raftlens preview`: a server on this machine for one lesson that is being written.

mod storyboard;

use raftlens::cli::Failure;
use raftlens::model::printable;
use std::io::{Cursor, Write};
use std::path::{Component, Path, PathBuf};
use std::{fs, path};
use storyboard::Storyboard;
use tiny_http::{Header, Request, Response, Server};

/// Where docs/embedding.md has people put the embed, and where `./dev build` does.
const EMBED_PLACES: [&str; 7] = [
    "raftlens",
    "src/raftlens",
    "docs/raftlens",
    "static/raftlens",
    "_static/raftlens",
    "node_modules/raftlens-embed",
    "dist",
];

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder with the unpacked embed, which makes the lesson playable. By default, one near the lesson
    #[arg(long, value_name = "FOLDER")]
    embed: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 takes any that is free
    #[arg(long, default_value_t = 8090)]
    port: u16,
    /// The lesson's Markdown
    file: PathBuf,
}

pub fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let bad_input =
        |cause: String, help: &str| Failure::BadInput(format!("error: {}\n  help: {help}", printable(&cause)));
    if !arguments.file.is_file() {
        return Err(bad_input(format!("{} is not a file", arguments.file.display()), "name the lesson's .md file"));
    }
    if let Some(folder) = arguments.embed.as_ref().filter(|folder| !is_the_embed(folder)) {
        return Err(bad_input(
            format!("{} does not hold the embed", folder.display()),
            "unpack raftlens-embed.tgz into it",
        ));
    }
    let embed = arguments.embed.clone().or_else(|| embed_near(&arguments.file));
    let server = Server::http(("127.0.0.1", arguments.port)).map_err(|error| {
        bad_input(format!("cannot use port {}: {error}", arguments.port), "choose another with --port")
    })?;
    writeln!(out, "The preview is at http://{}/ until you press Ctrl+C.", server.server_addr())?;
    out.flush()?;

    let mut storyboard = Storyboard::new(arguments.file.clone(), embed.is_some());
    for request in server.incoming_requests() {
        let response = answer(&request, &mut storyboard, embed.as_deref());
        // A tab that has closed is no reason to stop.
        let _ = request.respond(response);
    }
    Ok(())
}

fn is_the_embed(folder: &Path) -> bool {
    ["embed.js", "raftlens-web_bg.wasm"].iter().all(|file| folder.join(file).is_file())
}

fn embed_near(file: &Path) -> Option<PathBuf> {
    let file = path::absolute(file).ok()?;
    file.ancestors().flat_map(|folder| EMBED_PLACES.map(|place| folder.join(place))).find(|folder| is_the_embed(folder))
}

fn answer(request: &Request, storyboard: &mut Storyboard, embed: Option<&Path>) -> Response<Cursor<Vec<u8>>> {
    // Another site could otherwise read the lesson, by pointing its own name at this machine.
    let host = request.headers().iter().find(|header| header.field.equiv("Host")).map(|header| header.value.as_str());
    if !matches!(host.and_then(|host| host.split(':').next()), Some("127.0.0.1" | "localhost")) {
        return Response::from_string("Open this at 127.0.0.1.").with_status_code(403);
    }
    let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
    let path = if path == "/" { "/page.html" } else { path };
    let body = match path {
        "/page.html" => Some(include_bytes!("page.html").to_vec()),
        "/page.js" => Some(include_bytes!("page.js").to_vec()),
        "/storyboard.json" => Some(storyboard.news_since(query.parse().ok()).into_bytes()),
        "/lesson.json" => Some(storyboard.lesson().into_bytes()),
        _ => path.strip_prefix("/embed/").zip(embed).and_then(|(name, folder)| file_within(folder, name.as_ref())),
    };
    let Some(body) = body else { return Response::from_string("Not found.").with_status_code(404) };
    let media_type = mime_guess::from_path(path).first_or_text_plain();
    let headers = [("Content-Type", media_type.essence_str()), ("Cache-Control", "no-store")];
    let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    headers.fold(Response::from_data(body), Response::with_header)
}

fn file_within(folder: &Path, name: &Path) -> Option<Vec<u8>> {
    let stays_within = name.components().all(|part| matches!(part, Component::Normal(_)));
    stays_within.then(|| fs::read(folder.join(name)).ok()).flatten()
}
