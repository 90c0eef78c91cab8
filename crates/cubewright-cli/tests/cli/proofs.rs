use serde_json::json;

use crate::{printed, run};

#[test]
fn a_bound_has_its_stages_and_assumes_nothing() {
    let found = &run(&["bound", "thistlethwaite", "--json"], "").json()[0];
    assert_eq!((&found["bound"], &found["assumed"]), (&json!(45), &json!([])));
    assert_eq!(
        found["stages"][0],
        json!({"name": "orient edges", "distribution": [1, 2, 25, 202, 620, 900, 285, 13]})
    );
    assert!(printed(&["bound", "Thistlethwaite"]).ends_with("God's number is at most 45 in htm."));
    assert_eq!(run(&["bound", "winter", "--metric", "qtm"], "").status, 2);
}

#[test]
fn the_timeline_labels_its_numbers_as_published() {
    let rows = run(&["bound", "--json"], "").json();
    assert_eq!(
        (&rows[0]["published"], &rows[12]["published"], rows[0].get("bound")),
        (&json!(52), &json!(20), None)
    );
}

#[test]
fn a_campaign_starts_from_nothing_and_replaces_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("27.campaign");
    let path = path.to_str().unwrap();
    assert_eq!(run(&["campaign", "status", path], "").status, 2);
    let new = &run(&["campaign", "new", path, "--target", "27", "--json"], "").json()[0];
    assert_eq!([&new["bound"], &new["target"], &new["cosets_solved"]], [&json!(null), &json!(27), &json!(0)]);
    assert_eq!(run(&["campaign", "new", path], "").status, 2);
}
