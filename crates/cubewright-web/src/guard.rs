//! Keeps other sites out. Any page that the user visits can send requests to 127.0.0.1, directly or under a name of its own.

use axum::extract::Request;
use axum::http::header::{CONTENT_SECURITY_POLICY, HOST, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::http::{StatusCode, uri::Authority};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::refusal::Refusal;

const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; \
    base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub async fn own_origin(request: Request, next: Next) -> Response {
    let headers = request.headers();
    // Any port will do, for a tunnel may have changed it.
    let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let host = host
        .filter(|host| ["127.0.0.1", "localhost"].iter().any(|own| host.host().eq_ignore_ascii_case(own)));
    let is_own = host
        .is_some_and(|host| headers.get_all(ORIGIN).iter().all(|origin| *origin == format!("http://{host}")));
    let response = match is_own {
        true => next.run(request).await,
        false => Refusal::new(
            StatusCode::FORBIDDEN,
            "forbidden",
            "this server answers only its own page, and programs on this computer",
        )
        .into_response(),
    };
    (
        [
            (CONTENT_SECURITY_POLICY, POLICY),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (REFERRER_POLICY, "same-origin"),
        ],
        response,
    )
        .into_response()
}
