//! Why a request gets no reply, as a status and the command line's JSON.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use cubewright::Error;
use serde_json::{Value, json};

pub struct Refusal {
    status: StatusCode,
    pub body: Value,
}

impl Refusal {
    pub fn new(status: StatusCode, kind: &str, message: impl ToString) -> Refusal {
        Refusal { status, body: json!({ "error": { "kind": kind, "message": message.to_string() } }) }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        let status = match error {
            Error::FailedReplay | Error::Io { .. } => StatusCode::INTERNAL_SERVER_ERROR,
            _ if error.is_beyond_limits() => StatusCode::UNPROCESSABLE_ENTITY,
            _ => StatusCode::BAD_REQUEST,
        };
        Refusal { status, body: json!({ "error": error }) }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self.body)).into_response()
    }
}
