//! The server as its clients see it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use ureq::http::Response;
use ureq::{Agent, Body};

const SUPERFLIP: &str = "R L U2 F U' D F2 R2 B2 L U2 F' B' U R2 D F2 U R2 U";

struct Server {
    process: Child,
    address: String,
    agent: Agent,
}

impl Server {
    fn start(options: &[&str]) -> Server {
        let mut process = Command::new(env!("CARGO_BIN_EXE_cubewright-web"))
            .args(["--port", "0", "--tables", "cached"])
            .args(options)
            .env("CUBEWRIGHT_TABLES", Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables"))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let agent = Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        Server { process, address, agent }
    }

    fn send(&self, call: &str, headers: &[(&str, &str)], body: &str) -> Response<Body> {
        let request = self.agent.post(format!("{}/api/{call}", self.address));
        headers
            .iter()
            .fold(request, |request, &(name, value)| request.header(name, value))
            .send(body)
            .unwrap()
    }

    fn call(&self, call: &str, options: Value) -> (u16, Value) {
        parsed(self.send(call, &[], &options.to_string()))
    }

    fn get(&self, path: &str) -> Response<Body> {
        self.agent.get(format!("{}{path}", self.address)).call().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

fn parsed(mut response: Response<Body>) -> (u16, Value) {
    (response.status().as_u16(), serde_json::from_reader(response.body_mut().as_reader()).unwrap())
}

fn endless() -> Value {
    json!({ "cube": SUPERFLIP, "max_length": 18 })
}

#[test]
fn calls_are_answered_as_openapi_describes() {
    let server = Server::start(&[]);
    let (_, description) = parsed(server.get("/api/openapi.json"));
    let schema = |holder: &Value| {
        let name = holder["content"]["application/json"]["schema"]["$ref"].as_str().unwrap();
        description.pointer(&name[1..]).unwrap().clone()
    };
    assert_eq!(description["paths"].as_object().unwrap().len(), 11);
    for (path, item) in description["paths"].as_object().unwrap() {
        let takes = schema(&item["post"]["requestBody"]);
        let options = [("cube", json!("R U")), ("depth", json!(3))]
            .into_iter()
            .filter(|(name, _)| takes["properties"].get(name).is_some());
        let (status, reply) = server.call(&path["/api/".len()..], options.collect());
        assert_eq!(status, 200, "{path}: {reply}");
        let gives = schema(&item["post"]["responses"]["200"]);
        assert!(
            gives["required"]
                .as_array()
                .into_iter()
                .flatten()
                .all(|name| reply.get(name.as_str().unwrap()).is_some()),
            "{path}"
        );
    }
    assert_eq!(server.call("solve", json!({ "cube": "R U" })).1["solution"], "U' R'");
}

#[test]
fn bad_requests_get_their_status_and_reason() {
    let server = Server::start(&["--time", "1"]);
    let misread = "gboywgyoworbyrobywowbyggwbrroyryowoorbgworrbgywygbggwb";
    assert_eq!(server.call("check", json!({ "cube": misread })).1["error"]["stickers"], json!([7]));
    for (call, options, status, reason) in [
        ("solve", json!({ "cube": "R Q" }), 400, "bad-move"),
        ("solve", json!({}), 400, "no cube"),
        ("solve", json!({ "cube": "R", "time": "soon" }), 400, "time: invalid type"),
        ("solve", json!({ "cube": "R", "method": "magic" }), 400, "two-phase, optimal"),
        ("census", json!({ "plot": "census.svg" }), 400, "unknown field"),
        ("santa-score", json!({}), 404, "not-found"),
        ("solve", json!({ "cube": "R U", "max_length": 1 }), 422, "no-solution"),
        ("solve", endless(), 422, "time-up"),
        ("scramble", json!({ "count": 1_u64 << 40 }), 413, "limit"),
    ] {
        let (found, reply) = server.call(call, options);
        assert!(found == status && reply.to_string().contains(reason), "{found} {reply}");
    }
    assert_eq!(server.call("solve", json!({ "cube": "R ".repeat(262_144) })).0, 413);
    assert_eq!(server.send("solve", &[], "{").status(), 400);
    assert_eq!(server.get("/Cargo.toml").status(), 404);
}

#[test]
fn only_its_own_host_and_origin_are_served() {
    let server = Server::start(&[]);
    let status = |header| server.send("timeline", &[header], "{}").status();
    assert_eq!(status(("Origin", &server.address)), 200);
    assert_eq!(status(("Host", "localhost:1234")), 200);
    for header in [
        ("Origin", "http://other.example"),
        ("Origin", "null"),
        ("Origin", "http://127.0.0.1:1"),
        ("Host", "localhost.example"),
    ] {
        assert_eq!(status(header), 403);
    }
    assert!(
        server.get("/").headers()["content-security-policy"]
            .to_str()
            .unwrap()
            .starts_with("default-src 'self'")
    );
}

#[test]
fn a_search_reports_holds_its_place_and_stops_when_its_client_goes() {
    let server = Server::start(&["--requests", "1", "--time", "600"]);
    let is_free = || {
        (0..600).any(|_| {
            std::thread::sleep(Duration::from_millis(50));
            server.call("timeline", json!({})).0 == 200
        })
    };
    let stream = server.send("solve", &[("Accept", "application/x-ndjson")], &endless().to_string());
    let mut lines = BufReader::new(stream.into_body().into_reader()).lines();
    assert!(lines.next().unwrap().unwrap().starts_with(r#"{"progress""#));
    assert_eq!(server.call("timeline", json!({})).0, 429);
    drop(lines);
    assert!(is_free());

    let impatient = server
        .agent
        .post(format!("{}/api/solve", server.address))
        .config()
        .timeout_global(Some(Duration::from_millis(300)));
    assert!(impatient.build().send(endless().to_string()).is_err());
    assert!(is_free());
}

#[test]
fn users_text_stays_text_in_svg() {
    let server = Server::start(&[]);
    let (status, reply) = server.call("show", json!({ "cube": "<<<<&&&&>>>>aaaabbbbcccc", "view": "net" }));
    assert!(status == 200 && !reply["picture"].as_str().unwrap().contains("<<"), "{reply}");
    let (_, reply) = server.call("census", json!({ "group": "<U,R>", "depth": 2 }));
    assert!(reply["svg"].as_str().unwrap().contains("&lt;U,R&gt;"));
}
