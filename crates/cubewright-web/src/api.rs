//! The library's calls as routes, and their description in OpenAPI.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use cubewright::Error;
use cubewright::calls::{self, Call};
use futures_util::stream::unfold;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::jobs::{Job, Jobs};
use crate::page;
use crate::refusal::Refusal;

/// A facelet string of the largest cube fits.
const MOST_BYTES: usize = 512 << 10;
/// The most moves that one request for scrambles may make, and the most depths of an estimate.
const MOST_MOVES: usize = 1_000_000;
const MOST_DEPTHS: usize = 1000;
const LINES: &str = "application/x-ndjson";

/// What the server must know of a call before it starts it.
enum Load {
    Usual,
    Study,
    TooLarge(String),
}

fn usual<C>(_: &C) -> Load {
    Load::Usual
}

fn scrambles(call: &calls::Scramble) -> Load {
    let each = call.length.unwrap_or(call.size.unwrap_or(3).saturating_mul(20)).max(20);
    // Santa's and cayleyR's styles write each layer of a wide turn.
    let layers =
        if call.output.as_deref().is_none_or(|style| style == "sign") { 1 } else { call.size.unwrap_or(3) };
    match each.saturating_mul(layers).saturating_mul(call.count.unwrap_or(1)) {
        ..=MOST_MOVES => Load::Usual,
        _ => Load::TooLarge(format!("one request makes about {MOST_MOVES} moves at most")),
    }
}

fn estimates(call: &calls::Estimate) -> Load {
    if call.depth > Some(MOST_DEPTHS) {
        Load::TooLarge(format!("the depth is {MOST_DEPTHS} at most"))
    } else {
        Load::Usual
    }
}

pub fn routes(jobs: Jobs) -> Router {
    let settings = SchemaSettings::draft2020_12()
        .with(|settings| settings.definitions_path = "/components/schemas".into());
    let Api { router, paths, mut schemas } =
        Api { router: Router::new(), paths: Map::new(), schemas: settings.into_generator() }
            .with::<calls::Solve>(usual)
            .with::<calls::Check>(usual)
            .with(scrambles)
            .with::<calls::Apply>(usual)
            .with::<calls::Show>(usual)
            .with::<calls::Convert>(usual)
            .with::<calls::Measure>(usual)
            .with::<calls::Inspect>(usual)
            .with::<calls::Census>(|_| Load::Study)
            .with(estimates)
            .with::<calls::Timeline>(usual);
    let description = json!({
        "openapi": "3.1.0",
        "info": { "title": "cubewright", "version": env!("CARGO_PKG_VERSION") },
        "paths": paths,
        "components": { "schemas": schemas.take_definitions(true) },
    });
    router
        .route("/api/openapi.json", get(Json(description)))
        .fallback(page::file)
        .method_not_allowed_fallback(async |_body: Result<Bytes, BytesRejection>| {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "usage", "a call is a POST of a JSON object")
        })
        .layer(DefaultBodyLimit::max(MOST_BYTES))
        .with_state(jobs.into())
}

struct Api {
    router: Router<Arc<Jobs>>,
    paths: Map<String, Value>,
    schemas: SchemaGenerator,
}

impl Api {
    fn with<C: Call<Reply: JsonSchema> + JsonSchema + Send + 'static>(mut self, load: fn(&C) -> Load) -> Api {
        let (path, schemas) = (format!("/api/{}", C::NAME), &mut self.schemas);
        let content = |schema: Value| json!({ "application/json": { "schema": schema } });
        let error = content(
            json!({ "type": "object", "required": ["error"], "properties": { "error": schemas.subschema_for::<Error>() } }),
        );
        let refusal = |description| json!({ "description": description, "content": error });
        let mut replies = content(schemas.subschema_for::<C::Reply>().into());
        replies[LINES] = json!({ "schema": {
            "type": "string",
            "description": "If it is accepted: lines of {\"progress\": {\"step\", \"fraction\"}}, and then the reply or the error.",
        } });
        let operation = json!({ "post": {
            "operationId": C::NAME,
            "summary": C::json_schema(schemas).get("description"),
            "requestBody": { "required": true, "content": content(schemas.subschema_for::<C>().into()) },
            "responses": {
                "200": { "description": "The reply.", "content": replies },
                "400": refusal("Bad input or usage."),
                "403": refusal("Another site's Host or Origin."),
                "413": refusal("The request, or what it asks for, is too large."),
                "422": refusal("A valid request with no answer within its limits."),
                "429": refusal("Too many requests are under way."),
            },
        } });
        self.paths.insert(path.clone(), operation);
        self.router =
            self.router.route(&path, post(move |jobs, headers, body| answer(jobs, headers, body, load)));
        self
    }
}

async fn answer<C: Call + Send + 'static>(
    State(jobs): State<Arc<Jobs>>,
    headers: HeaderMap,
    body: Result<Bytes, BytesRejection>,
    load: fn(&C) -> Load,
) -> Result<Response, Refusal> {
    let call = C::read(&body.map_err(|fault| Refusal::new(fault.status(), "limit", fault.body_text()))?)?;
    let mut job = match load(&call) {
        Load::TooLarge(message) => return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "limit", message)),
        load => jobs.start(call, matches!(load, Load::Study)).await?,
    };
    if headers.get(ACCEPT).and_then(|kinds| kinds.to_str().ok()).is_some_and(|kinds| kinds.contains(LINES)) {
        return Ok(([(CONTENT_TYPE, LINES)], Body::from_stream(unfold(Some(job), next_line))).into_response());
    }
    Ok(([(CONTENT_TYPE, "application/json")], job.reply().await?).into_response())
}

async fn next_line(job: Option<Job>) -> Option<(Result<String, Infallible>, Option<Job>)> {
    let mut job = job?;
    let (line, rest) = match job.news().await {
        Ok(report) => (json!({ "progress": report }).to_string(), Some(job)),
        Err(reply) => (reply.unwrap_or_else(|refusal| refusal.body.to_string()), None),
    };
    Some((Ok(line + "\n"), rest))
}
