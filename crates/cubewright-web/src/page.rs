//! The page's files, which are part of the program. No request reaches the file system.

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

use crate::refusal::Refusal;

static FILES: Dir<'_> = include_dir!("$OUT_DIR/page/dist");

/// The body is read, or the client would find its connection closed.
pub async fn file(uri: Uri, _body: Result<Bytes, BytesRejection>) -> Response {
    let name =
        Some(uri.path().trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or("index.html");
    match FILES.get_file(name) {
        Some(file) => {
            let kind = mime_guess::from_path(name).first_raw().unwrap_or("application/octet-stream");
            ([(CONTENT_TYPE, kind)], file.contents()).into_response()
        }
        None => Refusal::new(
            StatusCode::NOT_FOUND,
            "not-found",
            "there is nothing here; /api/openapi.json lists the API",
        )
        .into_response(),
    }
}
