//! JSON schemas of the types that write their own JSON.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::calls::{Noted, Rows};
use crate::{Checked, Error};

macro_rules! schema {
    ($type:ty $([$parameter:ident])?, $name:literal, $schema:tt) => {
        impl$(<$parameter>)? JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                $name.into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

schema!(Error, "Error", {
    "type": "object",
    "required": ["kind", "message"],
    "properties": {
        "kind": { "type": "string", "description": "A stable name, such as `twisted-corner` or `time-up`." },
        "message": { "type": "string" },
        "span": { "type": "array", "items": { "type": "integer" }, "description": "The faulty token's first byte, and the one after its last." },
        "facelets": { "type": "string", "description": "An unsolvable cube's stickers, as they were read." },
        "stickers": { "type": "array", "items": { "type": "integer" }, "description": "The suspect ones, by their places in `facelets`." },
        "bytes": { "type": "string", "description": "How much memory would do." },
        "phase": { "type": "string", "description": "Where a 4x4x4's search stopped." },
        "lower_bound": { "type": "integer", "description": "It is proved that no solution is shorter." },
    },
});

schema!(Checked, "Checked", {
    "type": "object",
    "required": ["size", "solved", "facelets"],
    "properties": {
        "size": { "type": "integer" },
        "solved": { "type": "boolean" },
        "reduced": { "type": "boolean", "description": "From size 4: whether it turns as a 3x3x3." },
        "facelets": { "type": "string" },
        "notes": { "type": "array", "items": { "type": "string" } },
    },
});

schema!(Noted<T> [T], "Findings", { "type": "object", "description": "The fields that the command prints with `--json`." });

schema!(Rows<T> [T], "Rows", {
    "type": "object",
    "required": ["rows"],
    "properties": {
        "rows": { "type": "array", "items": { "type": "object" }, "description": "The lines that the command prints with `--json`." },
        "svg": { "type": "string", "description": "Their plot." },
    },
});
